/// The decoder through which a ``TypeProbe`` answers one attempt at one type. It is its own single-value container.
struct ProbeDecoder: Decoder, SingleValueDecodingContainer {
  let probe: TypeProbe
  let path: [String]
  let attempt: Int
  let caution: Caution?

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Keyed(decoder: self))
  }

  func unkeyedContainer() -> any UnkeyedDecodingContainer {
    probe.findings.markOpaque(path)
    return Unkeyed(decoder: self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool {
    probe.findings.optionalPaths.insert(path)
    return probe.style == .minimal
  }

  func decode(_ type: Int128.Type) throws -> Int128 { try make(type) }
  func decode(_ type: UInt128.Type) throws -> UInt128 { try make(type) }
  func decode<T: Decodable>(_ type: T.Type) throws -> T { try make(type) }

  private func make<T>(_ type: T.Type) throws -> T {
    caution?.allow(type, for: path.last)
    return try probe.make(type, at: path, attempt: attempt)
  }

  /// Picks an enum's case or an array's length.
  private var choice: Int { probe.variant(at: path) + attempt }

  private subscript(key: some CodingKey) -> ProbeDecoder {
    ProbeDecoder(probe: probe, path: path + [key.stringValue], attempt: attempt, caution: caution)
  }

  private struct Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let decoder: ProbeDecoder

    var codingPath: [any CodingKey] { [] }

    /// A single key, which is what the synthesised initialiser of an enum expects.
    var allKeys: [Key] {
      decoder.probe.findings.markOpaque(decoder.path)
      let keys: [Key] = EnumCases.plain(of: Key.self)
      return keys.isEmpty ? [] : [keys[decoder.choice % keys.count]]
    }

    func contains(_ key: Key) -> Bool { !decoder[key].decodeNil() }
    func decodeNil(forKey key: Key) -> Bool { decoder[key].decodeNil() }
    func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 { try decoder[key].make(type) }
    func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 { try decoder[key].make(type) }
    func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T { try decoder[key].make(type) }
    func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T? { try decoder[key].make(T?.self) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedDecodingContainer<
      Nested
    > {
      decoder[key].container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedDecodingContainer { decoder[key].unkeyedContainer() }
    func superDecoder() throws -> any Decoder { try decoder[CodingPlace.Key.superclass].bounded() }
    func superDecoder(forKey key: Key) throws -> any Decoder { try decoder[key].bounded() }
  }

  /// Gives elements past its end too, for types that read a fixed number without asking.
  private struct Unkeyed: UnkeyedDecodingContainer {
    let decoder: ProbeDecoder
    var currentIndex: Int = 0

    var codingPath: [any CodingKey] { [] }
    var count: Int? { decoder.choice }
    var isAtEnd: Bool { currentIndex >= decoder.choice }

    func decodeNil() -> Bool { false }
    mutating func decode(_ type: Int128.Type) throws -> Int128 { try next().make(type) }
    mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try next().make(type) }
    mutating func decode<T: Decodable>(_ type: T.Type) throws -> T { try next().make(type) }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested>
    {
      try next().container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer { try next().unkeyedContainer() }
    mutating func superDecoder() throws -> any Decoder { try next() }

    private mutating func next() throws -> ProbeDecoder {
      currentIndex += 1
      guard currentIndex <= Limits.nesting else { throw TypeProbe.DeadEnd() }
      return try decoder[CodingPlace.Key.index(currentIndex)].bounded()
    }
  }

  /// Stops a type that recurses by calling `init(from:)` itself, which the probe does not see.
  private func bounded() throws -> ProbeDecoder {
    guard path.count >= Limits.nesting else { return self }
    probe.findings.markOpaque([])
    throw TypeProbe.DeadEnd()
  }
}
