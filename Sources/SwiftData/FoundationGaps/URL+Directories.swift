import Foundation
import RoostSQLite

#if !canImport(Darwin)
  extension URL {
    /// The directory for this program's data: `$XDG_DATA_HOME/<program>`, or else `~/.local/share/<program>`.
    ///
    /// The program's name stands in for the sandbox that keeps apps apart on Apple's platforms. The directory may not
    /// exist yet; opening a store in it creates it.
    public static var applicationSupportDirectory: URL {
      UserFolders.data(of: ProcessInfo.processInfo.processName)
    }

    /// The directory for this program's caches: `$XDG_CACHE_HOME/<program>`, or else `~/.cache/<program>`.
    ///
    /// The directory may not exist yet.
    public static var cachesDirectory: URL {
      UserFolders.caches(of: ProcessInfo.processInfo.processName)
    }

    /// The user's documents directory, usually `~/Documents`, which all programs share.
    ///
    /// The directory may not exist yet.
    public static var documentsDirectory: URL {
      UserFolders.shared("DOCUMENTS", or: "Documents", as: .documentDirectory)
    }

    /// The user's downloads directory, usually `~/Downloads`. It may not exist yet.
    public static var downloadsDirectory: URL {
      UserFolders.shared("DOWNLOAD", or: "Downloads", as: .downloadsDirectory)
    }

    /// The user's desktop directory, usually `~/Desktop`. It may not exist yet.
    public static var desktopDirectory: URL {
      UserFolders.shared("DESKTOP", or: "Desktop", as: .desktopDirectory)
    }

    /// The same as ``applicationSupportDirectory``, since Linux has no other place for a program's own files.
    public static var libraryDirectory: URL { applicationSupportDirectory }
  }

  extension FileManager {
    /// The directory that the programs of an app group share: `$XDG_DATA_HOME/<group>`, or else
    /// `~/.local/share/<group>`. It is created if need be, for the user alone.
    ///
    /// - Returns: Nil if the identifier cannot name a directory, or the directory cannot be created.
    public func containerURL(forSecurityApplicationGroupIdentifier groupIdentifier: String) -> URL? {
      guard !["", ".", ".."].contains(groupIdentifier),
        !groupIdentifier.unicodeScalars.contains(where: { $0 == "/" || $0 == "\0" })
      else { return nil }
      let url: URL = UserFolders.data(of: groupIdentifier)
      return (try? SQLiteDriver.createFolder(atPath: url.path)) == nil ? nil : url
    }
  }
#endif
