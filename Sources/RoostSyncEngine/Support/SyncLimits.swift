#if Sync || SyncServer
  /// What a server takes from one account. It refuses more by name, and changes nothing.
  public struct SyncLimits: Sendable {
    /// The bytes of one account's store.
    public var accountBytes: Int = 10 << 30
    /// The bytes of one value, as JSON.
    public var valueBytes: Int = 256 << 20
    /// The bytes of one exchange's changes, without its large values.
    public var changeBytes: Int = 2 << 30
    /// The models, links and deletions in one exchange.
    public var changeCount: Int = 5_000_000
    /// The connections that are open at once, for all accounts together.
    public var connections: Int = 4_096
    /// The requests of one account that are under way, those of waiting devices included.
    public var requestsPerAccount: Int = 1_024
    /// The stores that are kept open. Each takes a few descriptors, or on PostgreSQL up to three connections.
    public var openStores: Int = 24

    /// About how many changes go in one page of an answer.
    package var pageEntries: Int = 8_000

    /// The default limits.
    public init() {}
  }

  /// The bounds that the protocol itself sets.
  package enum WireLimits {
    /// A request's body, and any one line of changes.
    package static let bodyBytes: Int = 4 << 20
    /// A device sends this much in one request, and anything longer as a blob in parts.
    static let partBytes: Int = 1 << 20
    /// A value with longer JSON travels as a blob.
    static let inlineValueBytes: Int = 64 << 10
    /// The same for a value that is nested more deeply, since a line has levels of its own.
    static let inlineNesting: Int = 100
    /// The elements of the arrays and objects in one large value, each of which takes memory when it is read.
    static let valueElements: Int = 16_000_000
    /// The longest answer that a device takes.
    package static let answerBytes: Int = 1 << 30
  }
#endif
