import Foundation

/// The user's folders, as the XDG Base Directory Specification and xdg-user-dirs place them.
///
/// Foundation's answers are wrong in two cases: it takes a line of `user-dirs.dirs` with its quotes and its `$HOME`, and
/// without `HOME` it takes `/home` for the home. A folder that has been made in such a place may hold a store, so it
/// stays in use for as long as it is there.
enum UserFolders {
  /// The folder of a program or an app group.
  static func data(of name: String) -> URL {
    let proper: URL = base("XDG_DATA_HOME", or: ".local/share").appending(component: name, directoryHint: .isDirectory)
    guard path(in: "HOME") == nil, path(in: "XDG_DATA_HOME") == nil else { return proper }
    let misplaced: URL? = foundations(.applicationSupportDirectory)?
      .appending(component: name, directoryHint: .isDirectory)
    return misplaced.flatMap(ifPresent) ?? proper
  }

  static func caches(of name: String) -> URL {
    base("XDG_CACHE_HOME", or: ".cache").appending(component: name, directoryHint: .isDirectory)
  }

  /// - Parameter key: Such as `DOCUMENTS`, for the line `XDG_DOCUMENTS_DIR="$HOME/Documents"`.
  static func shared(_ key: String, or usual: String, as kind: FileManager.SearchPathDirectory) -> URL {
    if let misplaced = foundations(kind), misplaced.path.contains("\""), let url = ifPresent(misplaced) { return url }
    let file: URL = base("XDG_CONFIG_HOME", or: ".config").appending(component: "user-dirs.dirs")
    let lines = String(decoding: (try? Data(contentsOf: file)) ?? Data(), as: UTF8.self)
    let setting: Regex<(Substring, Substring, Substring?, Substring)> =
      #/\s*XDG_(\w+)_DIR\s*=\s*"(\$HOME)?((?:\/(?:[^"\\]|\\.)*)?)"/#.matchingSemantics(.unicodeScalar)
    for line in lines.split(whereSeparator: \.isNewline).reversed() {
      guard let (_, name, start, rest) = line.prefixMatch(of: setting)?.output, name == key,
        start != nil || !rest.isEmpty
      else { continue }
      // The file is written for a shell, in which a backslash protects the next character.
      let path: String = String(rest).replacing(#/\\(.)/#) { $0.output.1 }
      return URL(filePath: (start == nil ? "" : home.path) + path, directoryHint: .isDirectory)
    }
    // Foundation looks in the account's home, whatever `HOME` says.
    let proper: URL = home.appending(component: usual, directoryHint: .isDirectory)
    return ifPresent(proper) ?? foundations(kind).flatMap(ifPresent) ?? proper
  }

  private static var home: URL {
    path(in: "HOME") ?? FileManager.default.homeDirectory(forUser: NSUserName()) ?? URL.homeDirectory
  }

  private static func base(_ variable: String, or usual: String) -> URL {
    path(in: variable) ?? home.appending(path: usual, directoryHint: .isDirectory)
  }

  /// A value that is empty or relative counts as none.
  private static func path(in variable: String) -> URL? {
    guard let value = getenv(variable), value.pointee == UInt8(ascii: "/") else { return nil }
    return URL(filePath: String(cString: value), directoryHint: .isDirectory)
  }

  private static func foundations(_ kind: FileManager.SearchPathDirectory) -> URL? {
    FileManager.default.urls(for: kind, in: .userDomainMask).first.map {
      URL(filePath: $0.path(percentEncoded: false), directoryHint: .isDirectory)
    }
  }

  private static func ifPresent(_ folder: URL) -> URL? {
    access(folder.path, R_OK | X_OK) == 0 ? folder : nil
  }
}
