#if Sync
  import Foundation

  /// How a device's syncing stands.
  public struct SyncStatus: Sendable {
    /// What it is doing, or why it is not.
    public enum State: Sendable {
      /// Nothing is under way, and the last exchange, if any, has succeeded.
      case idle
      /// An exchange is under way.
      case syncing
      /// The server does not answer. Changes are kept, and sent once it does.
      case offline
      /// The last exchange was refused. ``SyncStatus/error`` says why.
      case failed
    }

    /// What it is doing.
    public package(set) var state: State = .idle
    /// How many changed models and many-to-many links the server has yet to take. `run()` counts them after each save,
    /// and otherwise they are counted at the start and after each `once()`.
    public package(set) var unsentCount: Int = 0
    /// When the device last had all that the server had. Nil before the first time.
    public package(set) var lastSynced: Date?
    /// Why the last exchange failed. Nil once one has succeeded.
    public package(set) var error: (any Error)?
  }
#endif
