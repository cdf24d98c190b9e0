#if Sync || SyncServer
  import RoostStore

  /// The first line of an exchange's request.
  struct RequestHeader: Codable {
    /// Where the next page of an answer starts.
    struct Page: Codable {
      let after: Version
      /// What has this version is just as the device sent it, and is left out.
      let own: Version?
    }

    /// The identifier of the server's store.
    let store: String
    var cursor: Cursor?
    /// The device wants what has changed after this version, which is its cursor's or zero.
    var since: Version
    /// Whether the device has never applied an answer.
    var joining: Bool?
    /// No position that the changes offer is higher.
    var highestPosition: Int64?
    var page: Page?
    /// The blob that has the lines of changes, if they do not follow.
    var changes: String?
  }

  /// The first line of an answer.
  struct AnswerHeader: Codable {
    var time: Stamp
    /// Set if the server does not know what the device takes it to know.
    var rejoin: Bool?
    var cursor: Cursor?
    var head: String?
    var next: RequestHeader.Page?
    /// Each is an id that the request has used, and the id that the server has for the same row.
    var aliases: [[String]]?
    var blobs: [BlobOffer]?
  }

  /// A large value that an answer refers to.
  struct BlobOffer: Codable {
    let hash: String
    let size: Int
    /// Tells the server where to find it.
    let at: String
    /// The attribute that has it, which the device may have already.
    var row: String?
    var property: String?
  }

  /// The answer to a wait.
  package struct Greeting: Codable, Sendable {
    package let store: String
    package let head: String
    package let time: Stamp
    package let readOnly: Bool

    package init(store: String, head: String, time: Stamp, readOnly: Bool) {
      (self.store, self.head, self.time, self.readOnly) = (store, head, time, readOnly)
    }
  }

  /// The answer to a part of a blob.
  struct UploadReceipt: Codable {
    let received: Int
  }

  private struct Refusal: Codable {
    let error: String
    let message: String
  }

  extension [UInt8] {
    package init(line message: some Encodable) throws {
      self = []
      try CodedValue(encoding: message).appendJSON(to: &self)
      append(10)
    }

    package func message<Message: Decodable>(as type: Message.Type = Message.self) throws -> Message {
      guard let message = try? withUnsafeBufferPointer({ try CodedValue(json: $0).decode(type) }) else {
        throw SyncError.malformed("its first line is not the JSON that it should be")
      }
      return message
    }
  }

  /// An HTTP request, without its token.
  package struct SyncRequest: Sendable {
    package let method: String
    package let path: String
    package let query: [String: String]
    package var body: [UInt8]

    package init(_ method: String, _ path: String, query: [String: String] = [:], body: [UInt8] = []) {
      (self.method, self.path, self.query, self.body) = (method, path, query, body)
    }
  }

  package struct SyncResponse: Sendable {
    package let status: Int
    package let body: [UInt8]

    package init(status: Int = 200, body: [UInt8]) {
      (self.status, self.body) = (status, body)
    }

    package init(refusing error: SyncError) {
      status =
        switch error.code {
        case .malformed: 400
        case .unauthorized: 401
        case .readOnly: 403
        case .notFound: 404
        case .otherAccount, .serverIsOlder, .deviceIsOlder: 409
        case .tooLarge: 413
        case .busy: 503
        case .accountFull: 507
        case .serverFailure, .unreachable, .untrustedServer, .misconfigured: 500
        }
      body = (try? [UInt8](line: Refusal(error: error.code.rawValue, message: error.description))) ?? []
    }

    /// Nil for a success.
    package var refusal: SyncError? {
      guard status != 200 else { return nil }
      if let refusal: Refusal = try? body.message(), let code = SyncError.Code(rawValue: refusal.error) {
        return SyncError(code, description: refusal.message.shown(upTo: 2_000))
      }
      return SyncError(
        status >= 500 ? .unreachable : .misconfigured,
        "The address answers with the status \(status), and not as a sync server.",
        remedy: "Check the address, and any proxy in front of the server.")
    }
  }

  extension String {
    /// Text from the other side, made fit for a message or a log.
    func shown(upTo length: Int = 80) -> String {
      String(
        String.UnicodeScalarView(
          unicodeScalars.prefix(length).map { $0.properties.generalCategory == .control ? " " : $0 }))
    }
  }
#endif
