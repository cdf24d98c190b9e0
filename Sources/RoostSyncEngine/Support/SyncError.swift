#if Sync || SyncServer
  import Foundation

  /// Why an exchange did not happen. Nothing is lost by one: unsent changes stay in the store.
  ///
  /// ```swift
  /// do {
  ///   try await sync.once()
  /// } catch let error as SyncError where error.code == .unauthorized {
  ///   // Ask the person to sign in again.
  /// }
  /// ```
  ///
  /// Its text names the cause and the remedy, and holds no token and no stored value.
  public struct SyncError: Error, Hashable, CustomStringConvertible, LocalizedError {
    /// The kinds of failure. The raw values are those of the protocol.
    public enum Code: String, Sendable {
      /// The token is wrong, or has been revoked.
      case unauthorized
      /// The token may only read, and the device has changes to send.
      case readOnly
      /// The token leads to another store than the one that this device syncs with.
      case otherAccount
      /// The device has newer models than the server.
      case serverIsOlder
      /// The device's models are too old for the server's.
      case deviceIsOlder
      /// A request is past one of the server's limits.
      case tooLarge
      /// The account has no room.
      case accountFull
      /// A message does not follow the protocol.
      case malformed
      /// The server has no such path or large value.
      case notFound
      /// Other work kept the exchange from ending.
      case busy
      /// The server could not do its work. Its own log has the cause.
      case serverFailure
      /// No answer came.
      case unreachable
      /// The server's certificate could not be verified.
      case untrustedServer
      /// An address, a file or a store cannot be used as it was given.
      case misconfigured
    }

    /// What kind of failure it is.
    public let code: Code
    public let description: String

    package init(_ code: Code, _ cause: String, remedy: String) {
      self.init(code, description: "\(cause) \(remedy)")
    }

    package init(_ code: Code, description: String) {
      (self.code, self.description) = (code, description)
    }

    public var errorDescription: String? { description }

    package static func malformed(_ problem: String) -> SyncError {
      SyncError(.malformed, "A message is malformed: \(problem).", remedy: "Check that both sides follow the protocol.")
    }

    static func needsNewerApp(_ cause: String) -> SyncError {
      SyncError(.deviceIsOlder, cause, remedy: "Upgrade the app. Its unsent changes are kept.")
    }

    package static func pastLimit(_ limit: String, of amount: Int) -> SyncError {
      SyncError(
        .tooLarge, "The request is past the server's limit on \(limit), which is \(amount).",
        remedy: "Delete or shrink what is too large, or raise the limit.")
    }
  }
#endif
