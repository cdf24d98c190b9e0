#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Carries requests to the server. It blocks, and throws ``SyncError/Code/unreachable`` if no whole answer comes.
  package protocol SyncTransport {
    /// - Parameter spool: Takes the body of a success, also the part that came before a failure. Without it, the result does.
    func send(_ request: SyncRequest, into spool: Spool?) throws -> SyncResponse
  }

  extension SyncTransport {
    /// Throws the server's refusal.
    @discardableResult func call(_ request: SyncRequest, into spool: Spool? = nil) throws -> [UInt8] {
      let response: SyncResponse = try send(request, into: spool)
      if let refusal = response.refusal { throw refusal }
      return response.body
    }

    /// Answers once the server's store has another head than this, or after a while. Without a head it answers at once.
    package func wait(after head: String?) throws -> Greeting {
      try call(SyncRequest("GET", "/v1/wait", query: head.map { ["head": $0] } ?? [:])).message()
    }
  }

  /// Makes a device's exchanges with its server. One thread uses it at a time.
  package final class Exchanger {
    package enum Outcome {
      /// With the head that the server's store had.
      case applied(head: String)
      /// Nothing was applied, and another exchange is needed.
      case putOff
    }

    /// An answer whose request the server has judged, and of which some pages or values are still to come.
    private struct Download {
      let ticket: Ticket
      let answer: StagedAnswer
      var last: AnswerHeader
      var offers: [BlobOffer] = []
      /// Where the first of those begins among the bytes that have come.
      var offerStart: Int = 0
    }

    private static let mostTries: Int = 12

    private let device: Device
    private var greeting: Greeting?
    private var offset: Stamp?
    private var download: Download?

    package init(_ device: Device) {
      self.device = device
    }

    /// For when the token has changed, and may lead to another account.
    package func forgetServer() {
      (greeting, download) = (nil, nil)
    }

    /// Exchanges until an answer is applied, and returns the head that the server's store then had.
    @discardableResult package func sync(over transport: some SyncTransport) throws -> String {
      for _ in 0..<Self.mostTries {
        let isResumed: Bool = download != nil
        let outcome: Outcome
        do {
          outcome = try exchange(over: transport)
        } catch let error as SyncError where error.code == .tooLarge || error.code == .accountFull {
          // A device that cannot send still receives.
          guard case .putOff? = try? exchange(over: transport, sending: false) else { throw error }
          throw error.holdingUpAnswers
        }
        guard case .applied(let head) = outcome, !isResumed else { continue }
        if greeting?.readOnly == true, try device.report().unsentCount > 0 { throw readOnly }
        return head
      }
      guard greeting?.readOnly != true else { throw readOnly.holdingUpAnswers }
      throw SyncError(.busy, "Each answer met a newer change that it did not fit.", remedy: "Sync again.")
    }

    private var readOnly: SyncError {
      SyncError(
        .readOnly, "The token may only read, so this device's changes stay unsent.",
        remedy: "Use a token that may write.")
    }

    package func exchange(over transport: some SyncTransport, sending: Bool = true) throws -> Outcome {
      let wasGreeted: Bool = greeting != nil
      do {
        if download == nil { try begin(over: transport, sending: sending) }
        while let current = download, current.last.rejoin != true, !current.offers.isEmpty || current.last.next != nil {
          try current.offers.isEmpty ? fetchPage(over: transport) : fetchBlob(over: transport)
        }
      } catch let error as SyncError where error.code == .unreachable {
        // What has come stays, and the next try goes on from there.
        throw error
      } catch {
        // A blob has changed since it was offered, or the token no longer leads to the store that it once did.
        let isStale: Bool =
          download != nil
          ? (error as? SyncError)?.code == .notFound : wasGreeted && (error as? SyncError)?.code == .otherAccount
        forgetServer()
        guard isStale else { throw error }
        return .putOff
      }
      guard let whole = download.take() else { return .putOff }
      guard whole.last.rejoin != true else {
        try device.rejoin(after: whole.ticket)
        return .putOff
      }
      return try device.apply(whole.answer, to: whole.ticket, offset: offset)
        ? .applied(head: whole.last.head ?? "") : .putOff
    }

    // MARK: - The request

    private func begin(over transport: some SyncTransport, sending: Bool) throws {
      // It learns whose store this is before it sends any of its own.
      let isFresh: Bool = greeting == nil
      let server: Greeting = try greeting ?? timing(\.time) { try transport.wait(after: nil) }
      greeting = server
      let ticket: Ticket = try device.makeRequest(
        to: server.store, mayJoin: isFresh, offset: offset, sendsChanges: sending && !server.readOnly)
      for (hash, range) in ticket.blobs { try upload(range, of: ticket.blobBytes, as: hash, over: transport) }
      var changes: Range<Int> = 0..<ticket.changes.count
      if changes.count > WireLimits.partBytes {
        let hash: String = try ticket.changes.digest(of: changes).text
        try upload(changes, of: ticket.changes, as: hash, over: transport)
        (ticket.header.changes, changes) = (hash, 0..<0)
      }
      let answer = StagedAnswer(store: device.store)
      let header: AnswerHeader = try post(
        ticket.header, of: ticket, with: ticket.changes.bytes(changes), into: answer, over: transport)
      download = Download(ticket: ticket, answer: answer, last: header, offers: try wanted(header.blobs))
    }

    private func upload(_ range: Range<Int>, of spool: Spool, as hash: String, over transport: some SyncTransport)
      throws
    {
      var (sent, stalls): (Int, Int) = (0, 0)
      while sent < range.count {
        let request = SyncRequest(
          "PUT", "/v1/blobs/\(hash)", query: ["size": "\(range.count)", "from": "\(sent)"],
          body: try spool.bytes(range.dropFirst(sent).prefix(WireLimits.partBytes)))
        let receipt: UploadReceipt = try transport.call(request).message()
        stalls += receipt.received > sent ? 0 : 1
        guard receipt.received >= 0, stalls < 4 else { throw SyncError.malformed("the server keeps no part of a blob") }
        sent = receipt.received
      }
    }

    private func post(
      _ header: RequestHeader, of ticket: Ticket, with changes: [UInt8], into answer: StagedAnswer,
      over transport: some SyncTransport
    ) throws -> AnswerHeader {
      let request = SyncRequest("POST", "/v1/sync", body: try [UInt8](line: header) + ticket.shape + [10] + changes)
      let start: Int = answer.pages.count
      var body: Range<Int> = start..<start
      let page: AnswerHeader = try timing(\.time) {
        do { try transport.call(request, into: answer.pages) } catch {
          answer.pages.truncate(to: start)
          throw error
        }
        var first: [UInt8] = []
        try answer.pages.forEachLine(in: start..<answer.pages.count, limit: WireLimits.answerBytes) { bytes, place in
          (first, body) = (Array(bytes), place.upperBound..<answer.pages.count)
          return false
        }
        return try first.message()
      }
      guard page.rejoin == true || page.cursor != nil, page.next?.after ?? .max > header.page?.after ?? .min else {
        throw SyncError.malformed("an answer has no cursor, or does not move on")
      }
      answer.lines.append(body)
      answer.cursor = page.cursor
      answer.aliases += try (page.aliases ?? []).map {
        (try CodedValue.string($0.first ?? "").id(), try CodedValue.string($0.last ?? "").id())
      }
      return page
    }

    /// The server read its clock between the asking and the answer. The offset moves no further than that demands, so two
    /// clocks that agree are left alone.
    private func timing<Answer>(_ time: KeyPath<Answer, Stamp>, of call: () throws -> Answer) rethrows -> Answer {
      let asked = Stamp(Date())
      let answer: Answer = try call()
      let server: Stamp = min(max(answer[keyPath: time], 0), 1 << 52)
      offset = min(max(offset ?? 0, server - Stamp(Date())), server - asked)
      return answer
    }

    // MARK: - The rest of the answer

    private func fetchPage(over transport: some SyncTransport) throws {
      guard let current = download else { return }
      var header: RequestHeader = current.ticket.header
      (header.cursor, header.page, header.changes) = (current.last.cursor, current.last.next, nil)
      let page: AnswerHeader = try post(header, of: current.ticket, with: [], into: current.answer, over: transport)
      let offers: [BlobOffer] = try wanted(page.blobs)
      download?.last = page
      download?.offers = offers
    }

    private func wanted(_ offers: [BlobOffer]?) throws -> [BlobOffer] {
      // Rows that have the same value share a blob, which is fetched if any of them lacks it.
      try (offers ?? []).grouped(by: \.hash).compactMap { try $0.elements.first { try !device.has($0) } }.reversed()
    }

    private func fetchBlob(over transport: some SyncTransport) throws {
      guard let current = download, let offer = current.offers.last else { return }
      let bytes: Spool = current.answer.blobBytes
      if current.answer.blobs[offer.hash] == nil {
        guard Digest.isSpelling(offer.hash) else { throw SyncError.malformed("an answer names no blob") }
        let query: [String: String] = ["at": offer.at, "from": "\(bytes.count - current.offerStart)"]
        try transport.call(SyncRequest("GET", "/v1/blobs/\(offer.hash)", query: query), into: bytes)
        guard try bytes.digest(of: current.offerStart..<bytes.count).text == offer.hash else {
          throw SyncError.malformed("a blob is not what its hash says")
        }
        current.answer.blobs[offer.hash] = current.offerStart..<bytes.count
      }
      download?.offers.removeLast()
      download?.offerStart = bytes.count
    }
  }

  extension SyncError {
    fileprivate var holdingUpAnswers: SyncError {
      SyncError(
        code,
        description: description
          + " Until then nothing arrives either, since an unsent change breaks a rule together with what would.")
    }
  }
#endif
