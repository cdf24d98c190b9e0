#if SyncServer
  import CMicroHTTPD
  import Foundation
  import RoostStore
  import RoostSyncEngine

  /// What becomes of a request, once its token has been looked at.
  enum Admission: Sendable {
    typealias Handler = @Sendable (SyncRequest, _ reply: @escaping @Sendable (SyncResponse) -> Void) -> Void

    case refused(SyncResponse)
    case admitted(Handler)
  }

  /// Serves HTTP through libmicrohttpd. Its one thread only moves bytes: a connection is suspended while others work on it.
  final class HTTPDaemon: @unchecked Sendable {
    typealias Admit = @Sendable (_ token: String?, _ bodyLength: Int) async -> Admission

    /// One request. The daemon's thread has it, except while it is suspended.
    private final class Call: @unchecked Sendable {
      let connection: OpaquePointer?
      var request: SyncRequest
      var handler: Admission.Handler?
      var response: SyncResponse?
      /// After it is admitted, the daemon calls once more before it reads the body.
      var hasBegunBody: Bool = false
      var isTooLong: Bool = false

      init(connection: OpaquePointer?, request: SyncRequest) {
        (self.connection, self.request) = (connection, request)
      }
    }

    private struct State {
      var suspended: [ObjectIdentifier: Call] = [:]
      var isStopping: Bool = false
    }

    private static let tooLong: SyncResponse = SyncResponse(
      refusing: .pastLimit("the bytes of a request", of: WireLimits.bodyBytes))
    private static let stopping: SyncResponse = SyncResponse(
      refusing: SyncError(.unreachable, "The server is stopping.", remedy: "Sync again later."))

    private var connections: Connections
    private let admit: Admit
    private let state: Locked<State> = Locked(State())
    /// The daemon keeps these pointers.
    private let pem: [UnsafeMutablePointer<CChar>?]
    private var daemon: OpaquePointer?

    /// It must be stopped before it is released.
    init(on socket: ListeningSocket, as identity: TLSIdentity?, connectionLimit: Int, admit: @escaping Admit) throws {
      (connections, self.admit) = (Connections(limit: connectionLimit), admit)
      pem = [identity?.certificate, identity?.key].map { $0.flatMap { strdup($0) } }
      let accepted = UInt32(clamping: min(connections.limit, Int(Int32.max)) + Connections.spareCount)
      Self.makeRoom(forDescriptors: rlim_t(accepted) + 1_024)
      daemon = roost_mhd_start(
        socket.descriptor, accepted, 30, pem[0], pem[1],
        { context, connection, path, method, _, bytes, count, slot in
          guard let context, let slot, let count, let path, let method else { return roost_mhd_no }
          let daemon: HTTPDaemon = Unmanaged.fromOpaque(context).takeUnretainedValue()
          guard let known = slot.pointee else {
            let call: Call = daemon.makeCall(
              on: connection, method: String(cString: method), path: String(cString: path))
            slot.pointee = Unmanaged.passRetained(call).toOpaque()
            return daemon.begin(call)
          }
          defer { count.pointee = 0 }
          return daemon.proceed(
            Unmanaged.fromOpaque(known).takeUnretainedValue(),
            with: UnsafeRawBufferPointer(start: bytes, count: count.pointee))
        },
        { _, _, slot, _ in
          if let known = slot?.pointee.take() { Unmanaged<Call>.fromOpaque(known).release() }
        },
        { context, connection, _, event in
          guard let daemon = context.map({ Unmanaged<HTTPDaemon>.fromOpaque($0).takeUnretainedValue() }) else { return }
          event == roost_mhd_opened ? daemon.connections.didOpen(connection) : daemon.connections.didClose(connection)
        }, Unmanaged.passUnretained(self).toOpaque())
      guard daemon == nil else { return }
      throw SyncError(
        .misconfigured, identity == nil ? "The server could not start." : "The certificate and the key cannot be used.",
        remedy: identity == nil
          ? "Raise the process's limit on open files."
          : "Give two PEM files that belong together, the key without a password.")
    }

    deinit {
      for text in pem { free(text) }
    }

    /// The daemon must not be stopped while a connection is suspended.
    func stop() {
      let calls: [Call] = state.withLock {
        $0.isStopping = true
        return Array($0.suspended.values)
      }
      for call in calls { resume(call) { $0.response = Self.stopping } }
      MHD_stop_daemon(daemon.take())
    }

    /// Most systems start a process with room for 1,024, and let it raise that.
    private static func makeRoom(forDescriptors count: rlim_t) {
      var limit = rlimit()
      guard getrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit) == 0, limit.rlim_cur < count else { return }
      limit.rlim_cur = min(count, limit.rlim_max)
      setrlimit(__rlimit_resource_t(RLIMIT_NOFILE.rawValue), &limit)
    }

    private func header(_ name: String, on connection: OpaquePointer?) -> String? {
      roost_mhd_header(connection, name).map { String(cString: $0) }
    }

    private func makeCall(on connection: OpaquePointer?, method: String, path: String) -> Call {
      var query: [String: String] = [:]
      for name in ["head", "size", "from", "at"] {
        query[name] = roost_mhd_argument(connection, name).map { String(cString: $0) }
      }
      return Call(connection: connection, request: SyncRequest(method, path, query: query))
    }

    private func begin(_ call: Call) -> MHD_Result {
      let isChunked: Bool = header("Transfer-Encoding", on: call.connection) != nil
      let length: Int? = isChunked ? WireLimits.bodyBytes : Int(header("Content-Length", on: call.connection) ?? "0")
      guard let length, (0...WireLimits.bodyBytes).contains(length) else { return send(Self.tooLong, for: call) }
      let words: [Substring] = (header("Authorization", on: call.connection) ?? "").split(separator: " ")
      let token: String? = words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
      return suspend(call) { [self] in
        Task {
          let admission: Admission = await admit(token, length)
          resume(call) {
            switch admission {
            case .refused(let response): $0.response = response
            case .admitted(let handler): $0.handler = handler
            }
          }
        }
      }
    }

    private func proceed(_ call: Call, with bytes: UnsafeRawBufferPointer) -> MHD_Result {
      if let response = call.response.take() { return send(response, for: call) }
      guard connections.admit(call.connection) else {
        let error = SyncError(
          .busy, "The server is at its limit on connections, which is \(connections.limit).",
          remedy: "Sync again later.")
        return send(SyncResponse(refusing: error), for: call)
      }
      guard exchange(&call.hasBegunBody, with: true) else { return roost_mhd_yes }
      guard bytes.isEmpty else {
        // No answer can be sent in the middle of a body, so one without a stated length is read a little further.
        call.request.body += bytes
        guard call.request.body.count > WireLimits.bodyBytes else { return roost_mhd_yes }
        call.request.body = []
        return exchange(&call.isTooLong, with: true) ? roost_mhd_no : roost_mhd_yes
      }
      guard !call.isTooLong else { return send(Self.tooLong, for: call) }
      guard let handler = call.handler.take() else { return roost_mhd_no }
      let request: SyncRequest = call.request
      call.request.body = []
      return suspend(call) { [self] in
        handler(request) { response in self.resume(call) { $0.response = response } }
      }
    }

    private func suspend(_ call: Call, during work: () -> Void) -> MHD_Result {
      let isSuspended: Bool = state.withLock { state in
        guard !state.isStopping else { return false }
        state.suspended[ObjectIdentifier(call)] = call
        MHD_suspend_connection(call.connection)
        return true
      }
      guard isSuspended else { return roost_mhd_no }
      work()
      return roost_mhd_yes
    }

    /// Does nothing if the call has been resumed already, as all are when the server stops.
    private func resume(_ call: Call, after change: (Call) -> Void) {
      state.withLock { state in
        guard state.suspended.removeValue(forKey: ObjectIdentifier(call)) != nil else { return }
        change(call)
        MHD_resume_connection(call.connection)
      }
    }

    private func send(_ response: SyncResponse, for call: Call) -> MHD_Result {
      let made: OpaquePointer? = roost_mhd_response(response.body, response.body.count)
      guard let made else { return roost_mhd_no }
      defer { MHD_destroy_response(made) }
      MHD_add_response_header(made, "Content-Type", response.status == 200 ? "application/jsonl" : "application/json")
      MHD_add_response_header(made, "Cache-Control", "no-store")
      if response.status == 401 { MHD_add_response_header(made, "WWW-Authenticate", "Bearer") }
      return MHD_queue_response(call.connection, UInt32(response.status), made)
    }
  }
#endif
