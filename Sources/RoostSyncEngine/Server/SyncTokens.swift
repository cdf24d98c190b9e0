#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// The tokens in a server's folder. A token is 256 random bits, of which only a hash is kept.
  ///
  /// ```swift
  /// let token = try SyncTokens(in: folder).add(account: "ann")
  /// ```
  ///
  /// A running server sees each change with its next request. The command `roost token` does the same.
  public struct SyncTokens: Sendable {
    /// What is known of one token, which is not the token itself.
    public struct Record: Codable, Hashable, Identifiable, Sendable {
      /// Names it for ``SyncTokens/revoke(_:)``.
      public let id: String
      /// The account that it opens.
      public let account: String
      /// Whether it may only receive.
      public let isReadOnly: Bool
      /// When it was made.
      public let created: Date
    }

    private static let idLength: Int = 12

    private let folder: URL

    /// The tokens of the server whose accounts are in a folder.
    public init(in folder: URL) {
      self.folder = folder.appending(path: "tokens")
    }

    /// Makes a token, which is returned only this once. An account's store is made when a device first uses one.
    public func add(account: String, readOnly: Bool = false) throws -> String {
      let token: String = "roost_" + [UInt8](randomCount: 32).hexadecimal
      let hash: String = Digest(of: token).text
      let record = Record(
        id: String(hash.prefix(Self.idLength)), account: try Self.normalized(account), isReadOnly: readOnly,
        created: Date())
      try usingFolder {
        for made in [folder.deletingLastPathComponent(), folder] {
          try FileManager.default.createDirectory(
            at: made, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        }
        let file: URL = folder.appending(path: hash)
        try Data([UInt8](line: record)).write(to: file, options: .atomic)
        try FileManager.default.setAttributes([.posixPermissions: 0o600], ofItemAtPath: file.path)
      }
      return token
    }

    /// Every token that has not been revoked, oldest first.
    public func list() throws -> [Record] {
      try hashes().compactMap(record(hashed:)).sorted { $0.created < $1.created }
    }

    /// Ends the token with an id from ``list()``. The account's store stays.
    public func revoke(_ id: String) throws {
      let wanted: String = id.trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
      let matches: [String] = try hashes().filter { $0.prefix(Self.idLength) == wanted }
      // What was given may be a token, so it is not repeated.
      guard !matches.isEmpty else {
        throw SyncError(
          .notFound, "No token in \(folder.path) has that id.", remedy: "List the tokens to see their ids.")
      }
      try usingFolder {
        for hash in matches { try FileManager.default.removeItem(at: folder.appending(path: hash)) }
      }
    }

    /// Nil for a token that is not known. It is found by its hash, so the time that this takes tells nothing of any token.
    package func record(of token: String) throws -> Record? { try record(hashed: Digest(of: token).text) }

    /// What stands for an account in a path or in SQL.
    package static func storeName(for account: String) throws -> String {
      "account_" + Digest(of: try normalized(account)).text.prefix(32)
    }

    private static func normalized(_ account: String) throws -> String {
      let name: String = account.trimmingCharacters(in: .whitespacesAndNewlines).precomposedStringWithCanonicalMapping
      guard (1...1_000).contains(name.utf8.count) else {
        throw SyncError(
          .misconfigured, "An account's name is empty, or has more than 1,000 bytes.", remedy: "Choose another.")
      }
      return name
    }

    private func hashes() throws -> [String] {
      guard FileManager.default.fileExists(atPath: folder.path) else { return [] }
      return try usingFolder {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).filter(Digest.isSpelling)
      }
    }

    private func record(hashed hash: String) throws -> Record? {
      try usingFolder {
        do {
          return try [UInt8](Data(contentsOf: folder.appending(path: hash))).message()
        } catch CocoaError.fileReadNoSuchFile {
          return nil
        }
      }
    }

    private func usingFolder<Result>(_ body: () throws -> Result) throws -> Result {
      do {
        return try body()
      } catch {
        let cause: String = error is SyncError ? "One of its files is damaged." : error.localizedDescription
        throw SyncError(
          .misconfigured, "The tokens in \(folder.path) cannot be used. \(cause)",
          remedy: "Check the folder and its permissions.")
      }
    }
  }
#endif
