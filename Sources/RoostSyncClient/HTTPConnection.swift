#if Sync
  import CCurl
  import Foundation
  import RoostStore
  import RoostSyncEngine

  /// One connection to a server through libcurl.
  ///
  /// FoundationNetworking cannot be told to trust a private authority.
  final class HTTPConnection: @unchecked Sendable {
    /// The connection, for the length of one piece of work.
    struct Transport: SyncTransport {
      fileprivate let connection: HTTPConnection
      fileprivate let token: Token
      fileprivate let isCancelled: Locked<Bool>

      func send(_ request: SyncRequest, into spool: Spool?) throws -> SyncResponse {
        try connection.send(request, into: spool, as: self)
      }
    }

    /// Takes the body of an answer.
    private final class Receiver {
      let handle: UnsafeMutableRawPointer?
      let spool: Spool?
      var body: [UInt8] = []
      var count: Int = 0
      var failure: (any Error)?

      init(handle: UnsafeMutableRawPointer?, spool: Spool?) {
        (self.handle, self.spool) = (handle, spool)
      }

      func take(_ bytes: UnsafeRawBufferPointer) throws {
        count += bytes.count
        let spool: Spool? = roost_curl_status(handle) == 200 ? spool : nil
        guard count <= (spool == nil ? WireLimits.bodyBytes : WireLimits.answerBytes) else {
          throw SyncError.malformed("an answer is too long")
        }
        if let spool { try spool.append(bytes) } else { body += bytes }
      }
    }

    private static let isReady: Bool = curl_global_init(Int(CURL_GLOBAL_DEFAULT)) == CURLE_OK

    private let address: ServerAddress
    /// How many seconds the server may stay silent.
    private let patience: Int
    /// It keeps the connection between requests.
    private let multi: UnsafeMutableRawPointer?
    private let turn: NSLock = NSLock()

    init(to address: ServerAddress, patience: Int) {
      (self.address, self.patience, multi) = (address, patience, Self.isReady ? curl_multi_init() : nil)
    }

    deinit {
      nonisolated(unsafe) let multi: UnsafeMutableRawPointer? = multi
      Self.startThread { curl_multi_cleanup(multi) }
    }

    /// A wait for news blocks for long, and Dispatch has only some hundreds of threads for the whole process.
    private static func startThread(_ work: @escaping @Sendable () -> Void) {
      Thread.detachNewThread {
        // So that a write to a closed socket ends no process.
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGPIPE)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        work()
      }
    }

    /// Runs work that blocks, one piece at a time.
    func perform<Result: Sendable>(_ work: @escaping @Sendable () throws -> Result) async throws -> Result {
      try await withCheckedThrowingContinuation { continuation in
        Self.startThread { continuation.resume(with: self.turn.withLock { Swift.Result(catching: work) }) }
      }
    }

    /// The same for work that makes requests. Cancelling the task ends the one that is under way.
    func perform<Result: Sendable>(with token: Token, _ work: @escaping @Sendable (Transport) throws -> Result)
      async throws -> Result
    {
      let isCancelled = Locked<Bool>(false)
      return try await withTaskCancellationHandler {
        try await perform { try work(Transport(connection: self, token: token, isCancelled: isCancelled)) }
      } onCancel: {
        isCancelled.withLock { $0 = true }
        curl_multi_wakeup(multi)
      }
    }

    private func send(_ request: SyncRequest, into spool: Spool?, as transport: Transport) throws -> SyncResponse {
      guard let multi, let handle = curl_easy_init() else { throw failure(CURLE_FAILED_INIT) }
      var headers: UnsafeMutablePointer<curl_slist>?
      // An empty Expect saves a round trip before each long body.
      for header in [transport.token.header, "Expect:", "Content-Type: application/octet-stream"] {
        headers = curl_slist_append(headers, header)
      }
      let receiver = Receiver(handle: handle, spool: spool)
      defer {
        curl_multi_remove_handle(multi, handle)
        curl_easy_cleanup(handle)
        curl_slist_free_all(headers)
        withExtendedLifetime(receiver) {}
      }
      try configure(handle, for: request)
      roost_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
      roost_curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(receiver).toOpaque())
      roost_curl_set_writer(handle) { bytes, _, count, context in
        guard let receiver = context.map({ Unmanaged<Receiver>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
        do { try receiver.take(UnsafeRawBufferPointer(start: bytes, count: count)) } catch { receiver.failure = error }
        return receiver.failure == nil ? count : 0
      }
      curl_multi_add_handle(multi, handle)
      var (running, left): (Int32, Int32) = (1, 0)
      while running > 0 {
        guard !transport.isCancelled.withLock({ $0 }) else { throw CancellationError() }
        guard curl_multi_perform(multi, &running) == CURLM_OK,
          running == 0 || curl_multi_poll(multi, nil, 0, 5_000, nil) == CURLM_OK
        else { throw failure(CURLE_OUT_OF_MEMORY) }
      }
      let code: CURLcode = curl_multi_info_read(multi, &left)?.pointee.data.result ?? CURLE_GOT_NOTHING
      let response = SyncResponse(status: roost_curl_status(handle), body: receiver.body)
      if let failure = receiver.failure { throw failure }
      // A server that refuses a request may close the connection before it has read all of it.
      guard code == CURLE_OK || (400..<600).contains(response.status) else { throw failure(code) }
      return response
    }

    private func configure(_ handle: UnsafeMutableRawPointer, for request: SyncRequest) throws {
      var results: [CURLcode] = [
        roost_curl_set_pointer(handle, CURLOPT_URL, address.url(for: request)),
        roost_curl_set_pointer(handle, CURLOPT_CUSTOMREQUEST, request.method),
        roost_curl_set_number(handle, CURLOPT_NOSIGNAL, 1), roost_curl_set_number(handle, CURLOPT_TCP_KEEPALIVE, 1),
        roost_curl_set_number(handle, CURLOPT_SSLVERSION, Int(CURL_SSLVERSION_TLSv1_2)),
        roost_curl_set_number(handle, CURLOPT_CONNECTTIMEOUT, 15),
        roost_curl_set_number(handle, CURLOPT_LOW_SPEED_LIMIT, 1),
        roost_curl_set_number(handle, CURLOPT_LOW_SPEED_TIME, patience),
      ]
      // A proxy from the environment would get plain HTTP off this machine.
      if address.isLoopback { results.append(roost_curl_set_pointer(handle, CURLOPT_PROXY, "")) }
      if let authority = address.authority {
        results.append(roost_curl_set_pointer(handle, CURLOPT_CAINFO, authority))
        // Not every TLS library has such a folder.
        roost_curl_set_pointer(handle, CURLOPT_CAPATH, nil)
      }
      if request.method != "GET" {
        results.append(roost_curl_set_number(handle, CURLOPT_POSTFIELDSIZE, request.body.count))
        results.append(roost_curl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, request.body))
      }
      if let code = results.first(where: { $0 != CURLE_OK }) { throw failure(code) }
    }

    private func failure(_ code: CURLcode) -> SyncError {
      let reason: String = String(cString: curl_easy_strerror(code))
      switch code {
      case CURLE_PEER_FAILED_VERIFICATION:
        return SyncError(
          .untrustedServer, "The certificate of \(address.base) is not trusted, has expired, or is another host's.",
          remedy: "Check the address and the certificate. For an authority of your own, give its certificate.")
      case CURLE_SSL_CACERT_BADFILE:
        return SyncError(
          .misconfigured, "\(address.authority ?? "The system's store") holds no certificate.",
          remedy: "Give a PEM file.")
      default:
        return SyncError(
          .unreachable, "\(address.base) does not answer: \(reason).",
          remedy: "Check the address and the network, and sync again.")
      }
    }
  }
#endif
