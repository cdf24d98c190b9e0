import Foundation
import SwiftData
import Testing

/// Each changes the environment, and so runs in a process of its own.
@Suite struct UserFolderTests {
  private static func makeHome(settings: String) throws -> String {
    let home = TestStore().folder.appending(path: "my home")
    try FileManager.default.createDirectory(at: home.appending(path: ".config"), withIntermediateDirectories: true)
    try Data(settings.utf8).write(to: home.appending(path: ".config/user-dirs.dirs"))
    // The second is Foundation's idea of the home.
    for name in ["HOME", "CFFIXED_USER_HOME"] { setenv(name, home.path, 1) }
    for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] { unsetenv(name) }
    return home.path
  }

  @Test(arguments: ["\n", "\r\n"]) func theSettingsAreReadAsAShellWould(lineEnd: String) async {
    await #expect(processExitsWith: .success) { [lineEnd = lineEnd as String] in
      let lines = [
        #"XDG_DOCUMENTS_DIR="$HOME/Old""#, #"XDG_DOCUMENTS_DIR="$HOME/Meine Entwürfe""#,
        #"# XDG_DOCUMENTS_DIR="$HOME/No""#, #"  XDG_DOWNLOAD_DIR="/srv/\$5 \"bin\"" # shared"#,
        #"XDG_DESKTOP_DIR="relative""#,
      ]
      let home = try UserFolderTests.makeHome(settings: lines.joined(separator: lineEnd))
      #expect(URL.documentsDirectory.path == home + "/Meine Entwürfe")
      #expect(URL.downloadsDirectory.path == #"/srv/$5 "bin""#)
      #expect(URL.desktopDirectory.path == home + "/Desktop")
    }
  }

  @Test func aFolderThatWasMadeInFoundationsWrongPlaceStaysInUse() async {
    await #expect(processExitsWith: .success) {
      let home = try UserFolderTests.makeHome(settings: #"XDG_DOCUMENTS_DIR="$HOME/Dokumente""#)
      let misplaced = FileManager.default.urls(for: .documentDirectory, in: .userDomainMask)[0]
      try #require(misplaced.path.hasPrefix(home))
      try FileManager.default.createDirectory(at: misplaced, withIntermediateDirectories: true)
      #expect(URL.documentsDirectory.path == misplaced.path)
    }
  }

  @Test func withoutAHomeTheAccountsOwnIsTaken() async {
    await #expect(processExitsWith: .success) {
      for name in ["HOME", "XDG_CACHE_HOME"] { unsetenv(name) }
      setenv("XDG_DATA_HOME", "relative", 1)
      let (home, program) = (String(cString: getpwuid(geteuid()).pointee.pw_dir), ProcessInfo.processInfo.processName)
      #expect(URL.applicationSupportDirectory.path == "\(home)/.local/share/\(program)")
      #expect(URL.cachesDirectory.path == "\(home)/.cache/\(program)")
    }
  }

  @Test func anAppGroupsFolderIsPrivate() async {
    await #expect(processExitsWith: .success) {
      umask(0)
      let home = try UserFolderTests.makeHome(settings: "")
      _ = FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: "group.birds")
      for path in ["/.local", "/.local/share", "/.local/share/group.birds"] {
        #expect(try FileManager.default.attributesOfItem(atPath: home + path)[.posixPermissions] as? Int == 0o700)
      }
    }
  }
}
