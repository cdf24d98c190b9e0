#if Sync || SyncServer
  import CSodium

  /// SHA-256.
  package struct Digest {
    /// libsodium chooses its implementations once, and must have done so before any other call.
    fileprivate static let isReady: Bool = sodium_init() >= 0

    private var state: crypto_hash_sha256_state = crypto_hash_sha256_state()

    package init() {
      precondition(Self.isReady, "libsodium could not start.")
      crypto_hash_sha256_init(&state)
    }

    package init(of bytes: [UInt8]) {
      self.init()
      bytes.withUnsafeBufferPointer { add($0) }
    }

    package init(of text: String) {
      self.init(of: Array(text.utf8))
    }

    package mutating func add(_ bytes: UnsafeBufferPointer<UInt8>) {
      crypto_hash_sha256_update(&state, bytes.baseAddress, UInt64(bytes.count))
    }

    package var bytes: [UInt8] {
      var (ended, bytes): (crypto_hash_sha256_state, [UInt8]) = (state, Array(repeating: 0, count: 32))
      crypto_hash_sha256_final(&ended, &bytes)
      return bytes
    }

    package var text: String { bytes.hexadecimal }

    /// Whether it could be the ``text`` of some digest.
    package static func isSpelling(_ text: String) -> Bool {
      text.utf8.count == 64 && text.utf8.allSatisfy([UInt8].hexadecimalDigits.contains)
    }
  }

  extension [UInt8] {
    static let hexadecimalDigits: [UInt8] = Array("0123456789abcdef".utf8)

    package init(randomCount count: Int) {
      precondition(Digest.isReady, "libsodium could not start.")
      self.init(repeating: 0, count: count)
      withUnsafeMutableBytes { if let start = $0.baseAddress { randombytes_buf(start, $0.count) } }
    }

    package var hexadecimal: String {
      String(decoding: flatMap { [$0 >> 4, $0 & 15] }.map { Self.hexadecimalDigits[Int($0)] }, as: UTF8.self)
    }
  }
#endif
