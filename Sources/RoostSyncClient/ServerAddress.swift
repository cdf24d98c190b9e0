#if Sync
  import Foundation
  import RoostSyncEngine

  /// Where a server is, once it is certain that a token may be sent there.
  package struct ServerAddress: Sendable {
    /// Without a slash at its end.
    let base: String
    let isLoopback: Bool
    /// The path of the certificates to trust in place of the system's.
    let authority: String?

    package init(_ url: URL, authority: URL?) throws {
      func refusal(_ cause: String, remedy: String) -> SyncError { SyncError(.misconfigured, cause, remedy: remedy) }
      guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: true), let scheme = parts.scheme?.lowercased(),
        ["http", "https"].contains(scheme), let host = parts.encodedHost?.lowercased(), !host.isEmpty
      else {
        throw refusal("The server's address is no web address.", remedy: "Give one such as https://sync.example.com.")
      }
      guard parts.user == nil, parts.password == nil, parts.query == nil else {
        throw refusal("The server's address has a user, a password or a query.", remedy: "Give the token by itself.")
      }
      var number = in_addr()
      isLoopback =
        host == "localhost" || host == "[::1]"
        || (inet_pton(AF_INET, host, &number) == 1 && number.s_addr.bigEndian >> 24 == 127)
      guard scheme == "https" || isLoopback else {
        throw refusal(
          "Plain HTTP to \(host) would show the token and the data to the network.", remedy: "Use https://.")
      }
      if let authority, !FileManager.default.isReadableFile(atPath: authority.path) {
        throw refusal(
          "The authority's certificate at \(authority.path) cannot be read.", remedy: "Give the URL of a PEM file.")
      }
      let path: String = parts.percentEncodedPath.split(separator: "/").map { "/" + $0 }.joined()
      (base, self.authority) = ("\(scheme)://\(host)\(parts.port.map { ":\($0)" } ?? "")\(path)", authority?.path)
    }

    func url(for request: SyncRequest) -> String {
      let query: [String] = request.query.sorted(by: <).map {
        "\($0)=\($1.addingPercentEncoding(withAllowedCharacters: .alphanumerics.union(["-", "."])) ?? "")"
      }
      return base + request.path + (query.isEmpty ? "" : "?" + query.joined(separator: "&"))
    }
  }

  /// A bearer token that fits in a header. No description shows it.
  struct Token: Equatable, Sendable, CustomReflectable {
    let header: String

    /// A token from a file or a text field often has a line break, a space or a byte-order mark round it.
    init(_ text: String) throws {
      let token: String = text.trimmingCharacters(in: .whitespacesAndNewlines.union(["\u{FEFF}"]))
      guard (1...8_192).contains(token.utf8.count), token.utf8.allSatisfy({ $0 > 32 && $0 < 127 }) else {
        throw SyncError(
          .unauthorized, "The token is empty, is too long, or has a space or a character outside ASCII.",
          remedy: "Copy it again from where it was made.")
      }
      header = "Authorization: Bearer \(token)"
    }

    var customMirror: Mirror { Mirror(self, children: []) }
  }
#endif
