import Foundation
import SwiftData

#if SyncServer
  import RoostSyncServer

  /// Serves the Library app on this machine: `libraryserver FOLDER PORT`. The first run writes a token to `FOLDER/token`.
  @main struct LibraryServer {
    static func main() async throws {
      let arguments: [String] = CommandLine.arguments
      guard arguments.count == 3, let port = Int(arguments[2]) else { return print("Usage: libraryserver FOLDER PORT") }
      let folder = URL(filePath: arguments[1])
      let tokens = SyncTokens(in: folder)
      if try tokens.list().isEmpty {
        try tokens.add(account: "reader").write(to: folder.appending(path: "token"), atomically: true, encoding: .utf8)
      }
      try await SyncServer(for: Schema([Author.self]), accounts: .folder(folder)).run(port: port)
    }
  }
#else
  @main struct LibraryServer {
    static func main() { print("Build with --traits SyncServer.") }
  }
#endif
