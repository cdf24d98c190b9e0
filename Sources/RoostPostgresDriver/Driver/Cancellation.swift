#if Postgres
  import CPostgres
  import RoostStore

  /// Has the server stop one statement, once its task has been cancelled.
  final class Cancellation {
    private var watch: CancellationWatch = CancellationWatch()
    private(set) var hasStopped: Bool = false

    /// If the request does not get through, the statement merely runs to its end.
    @discardableResult func stopIfWanted(on link: ServerLink) -> Bool {
      guard !hasStopped, watch.shouldStop() else { return hasStopped }
      hasStopped = true
      let request: OpaquePointer? = PQgetCancel(link.pointer)
      defer { PQfreeCancel(request) }
      var message: [CChar] = Array(repeating: 0, count: 256)
      PQcancel(request, &message, Int32(message.count))
      return true
    }
  }
#endif
