import Foundation

#if !canImport(Darwin)
  extension URL {
    /// The directory for this program's data: `$XDG_DATA_HOME/<program>`, or else `~/.local/share/<program>`.
    ///
    /// The program's name stands in for the sandbox that keeps apps apart on Apple's platforms. The directory may not
    /// exist yet; opening a store in it creates it.
    public static var applicationSupportDirectory: URL {
      programDirectory(in: userDirectory(.applicationSupportDirectory, fallback: ".local/share"))
    }

    /// The directory for this program's caches: `$XDG_CACHE_HOME/<program>`, or else `~/.cache/<program>`.
    ///
    /// The directory may not exist yet.
    public static var cachesDirectory: URL {
      programDirectory(in: userDirectory(.cachesDirectory, fallback: ".cache"))
    }

    /// The user's documents directory, usually `~/Documents`, which all programs share.
    ///
    /// The directory may not exist yet.
    public static var documentsDirectory: URL {
      userDirectory(.documentDirectory, fallback: "Documents")
    }

    private static func userDirectory(_ directory: FileManager.SearchPathDirectory, fallback: String) -> URL {
      let url: URL =
        FileManager.default.urls(for: directory, in: .userDomainMask).first ?? homeDirectory.appending(path: fallback)
      return URL(filePath: url.path(percentEncoded: false), directoryHint: .isDirectory)
    }

    private static func programDirectory(in parent: URL) -> URL {
      parent.appending(component: ProcessInfo.processInfo.processName, directoryHint: .isDirectory)
    }
  }
#endif
