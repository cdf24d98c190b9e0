#if SyncServer
  import CMicroHTTPD

  /// A daemon's open connections. Only its own thread uses this.
  ///
  /// The limit counts those that have shown a token. The others share what room is left, where each newcomer cuts off the
  /// oldest, so a client that sends slowly keeps no device out.
  struct Connections {
    /// How many more than the limit the daemon accepts.
    static let spareCount: Int = 64

    let limit: Int
    private var admitted: Set<OpaquePointer?> = []
    /// Oldest first.
    private var strangers: [OpaquePointer?] = []

    init(limit: Int) {
      self.limit = max(limit, 1)
    }

    mutating func didOpen(_ connection: OpaquePointer?) {
      strangers.append(connection)
      // One that is cut off takes a moment to close.
      if admitted.count + strangers.count - limit > Self.spareCount / 2 { roost_mhd_cut(strangers.removeFirst()) }
    }

    mutating func didClose(_ connection: OpaquePointer?) {
      if admitted.remove(connection) == nil { strangers.removeAll { $0 == connection } }
    }

    /// Returns false if there is no room for it.
    mutating func admit(_ connection: OpaquePointer?) -> Bool {
      guard !admitted.contains(connection) else { return true }
      guard admitted.count < limit else { return false }
      strangers.removeAll { $0 == connection }
      admitted.insert(connection)
      return true
    }
  }
#endif
