#if SyncServer
  import Foundation
  import RoostSyncEngine

  /// A socket that listens, for a daemon to take over. Making it here gives an error that says what is wrong.
  struct ListeningSocket {
    let descriptor: Int32
    let port: Int

    init(host: String, port: Int, isEncrypted: Bool) throws {
      var hints = addrinfo()
      (hints.ai_socktype, hints.ai_flags) = (Int32(SOCK_STREAM.rawValue), AI_PASSIVE | AI_NUMERICSERV)
      // Devices try both of its addresses, and every machine has this one.
      let name: String = host == "localhost" ? "127.0.0.1" : host.trimmingCharacters(in: ["[", "]"])
      var found: UnsafeMutablePointer<addrinfo>?
      guard (0...65_535).contains(port), getaddrinfo(name, String(port), &hints, &found) == 0,
        let address = found?.pointee
      else {
        throw SyncError(
          .misconfigured, "\(host), port \(port), is no address.",
          remedy: "Give one of this machine's, and a port up to 65535.")
      }
      defer { freeaddrinfo(found) }
      guard isEncrypted || Self.isLoopback(address) else {
        throw SyncError(
          .misconfigured, "Plain HTTP on \(host) would show tokens and data to the network.",
          remedy: "Give a certificate and its key, or listen on 127.0.0.1 behind a proxy that has them.")
      }
      descriptor = socket(
        address.ai_family, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0)
      var (yes, length): (Int32, socklen_t) = (1, address.ai_addrlen)
      guard descriptor >= 0, setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, 4) == 0,
        bind(descriptor, address.ai_addr, length) == 0, listen(descriptor, SOMAXCONN) == 0,
        getsockname(descriptor, address.ai_addr, &length) == 0
      else {
        let reason: String = String(cString: strerror(errno))
        close(descriptor)
        throw SyncError(
          .misconfigured, "The server cannot listen on \(host), port \(port): \(reason).",
          remedy: "Choose another port or address.")
      }
      // Both families have the port in the same place.
      self.port = Int(UnsafeRawPointer(address.ai_addr).loadUnaligned(as: sockaddr_in.self).sin_port.bigEndian)
    }

    private static func isLoopback(_ address: addrinfo) -> Bool {
      let bytes = UnsafeRawPointer(address.ai_addr).unsafelyUnwrapped
      guard address.ai_family == AF_INET6 else {
        return bytes.loadUnaligned(as: sockaddr_in.self).sin_addr.s_addr.bigEndian >> 24 == 127
      }
      return withUnsafeBytes(of: bytes.loadUnaligned(as: sockaddr_in6.self).sin6_addr) {
        $0.elementsEqual(Array(repeating: 0, count: 15) + [1])
      }
    }
  }

  /// A certificate and its key, as PEM.
  struct TLSIdentity {
    let (certificate, key): (String, String)

    /// Nil if neither is given.
    init?(certificate: URL?, key: URL?) throws {
      guard certificate != nil || key != nil else { return nil }
      guard let certificate, let key else {
        throw SyncError(.misconfigured, "A certificate needs its key, and a key its certificate.", remedy: "Give both.")
      }
      (self.certificate, self.key) = (try Self.text(of: certificate), try Self.text(of: key))
    }

    private static func text(of file: URL) throws -> String {
      do {
        return String(decoding: try Data(contentsOf: URL(filePath: file.path)), as: UTF8.self)
      } catch {
        throw SyncError(
          .misconfigured, "\(file.path) cannot be read. \(error.localizedDescription)",
          remedy: "Give the URL of a PEM file.")
      }
    }
  }
#endif
