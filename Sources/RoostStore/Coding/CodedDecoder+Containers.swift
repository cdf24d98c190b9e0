// The primitive types that have methods of their own are those that ``CodedEncoder`` has them for.
extension CodedDecoder {
  struct Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let members: [String: CodedValue]
    let place: CodingPlace

    var codingPath: [any CodingKey] { place.codingPath }
    var allKeys: [Key] { members.keys.sorted().compactMap(Key.init(stringValue:)) }

    func contains(_ key: Key) -> Bool { members[key.stringValue] != nil }
    func decodeNil(forKey key: Key) throws -> Bool { try member(key, for: Any?.self) == .null }
    func decode(_ type: String.Type, forKey key: Key) throws -> String { try leaf(type, key) }
    func decode(_ type: Int.Type, forKey key: Key) throws -> Int { try leaf(type, key) }
    func decode(_ type: Double.Type, forKey key: Key) throws -> Double { try leaf(type, key) }
    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try leaf(type, key) }
    func decode(_ type: Int128.Type, forKey key: Key) throws -> Int128 { try decoded(type, key) }
    func decode(_ type: UInt128.Type, forKey key: Key) throws -> UInt128 { try decoded(type, key) }
    func decode<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T { try decoded(type, key) }

    /// A null is the inner nil of a nested optional, since the outer one leaves its key out.
    func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: Key) throws -> T? {
      guard let member = members[key.stringValue] else { return nil }
      if case .null = member, !(type is any OptionalValue.Type) { return nil }
      return try CodedDecoder.decoded(type, from: member, at: place.entering(key))
    }

    func nestedContainer<Nested: CodingKey>(
      keyedBy type: Nested.Type, forKey key: Key
    ) throws -> KeyedDecodingContainer<Nested> {
      try CodedDecoder(value: member(key, for: [String: Any].self), place: place.entering(key)).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
      try CodedDecoder(value: member(key, for: [Any].self), place: place.entering(key)).unkeyedContainer()
    }

    func superDecoder() -> any Decoder { decoder(for: CodingPlace.Key.superclass) }
    func superDecoder(forKey key: Key) -> any Decoder { decoder(for: key) }

    /// A missing key reads as null, as `Decodable` documents for super decoders.
    private func decoder(for key: some CodingKey) -> CodedDecoder {
      CodedDecoder(value: members[key.stringValue] ?? .null, place: place.entering(key))
    }

    @inline(__always) private func leaf<T: CodedLeaf & Decodable>(_ type: T.Type, _ key: Key) throws -> T {
      try members[key.stringValue].flatMap(T.init(coded:)) ?? decoded(type, key)
    }

    private func decoded<T: Decodable>(_ type: T.Type, _ key: Key) throws -> T {
      try CodedDecoder.decoded(type, from: member(key, for: type), at: place.entering(key))
    }

    private func member(_ key: Key, for type: Any.Type) throws -> CodedValue {
      if let member = members[key.stringValue] { return member }
      throw place.entering(key).failing(type, with: .keyNotFound(key, place.context(expecting: type)))
    }
  }

  struct Unkeyed: UnkeyedDecodingContainer {
    let elements: [CodedValue]
    let place: CodingPlace
    var currentIndex: Int = 0

    var codingPath: [any CodingKey] { place.codingPath }
    var count: Int? { elements.count }
    var isAtEnd: Bool { currentIndex >= elements.count }

    mutating func decodeNil() throws -> Bool {
      guard try element(for: Any?.self) == .null else { return false }
      currentIndex += 1
      return true
    }

    mutating func decode(_ type: Int128.Type) throws -> Int128 { try decoded(type) }
    mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try decoded(type) }
    mutating func decode<T: Decodable>(_ type: T.Type) throws -> T { try decoded(type) }

    mutating func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested>
    {
      try advancing(for: [String: Any].self) { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
      try advancing(for: [Any].self) { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder { try advancing(for: Any.self) { $0 } }

    private var currentPlace: CodingPlace { place.entering(CodingPlace.Key.index(currentIndex)) }

    private mutating func decoded<T: Decodable>(_ type: T.Type) throws -> T {
      let result: T = try CodedDecoder.decoded(type, from: element(for: type), at: currentPlace)
      currentIndex += 1
      return result
    }

    /// Moves on only after success, so that the caller can try the element as another type.
    private mutating func advancing<Result>(
      for type: Any.Type, _ read: (CodedDecoder) throws -> Result
    ) throws -> Result {
      let result: Result = try read(CodedDecoder(value: element(for: type), place: currentPlace))
      currentIndex += 1
      return result
    }

    private func element(for type: Any.Type) throws -> CodedValue {
      guard isAtEnd else { return elements[currentIndex] }
      throw currentPlace.failing(type, with: .valueNotFound(type, currentPlace.context(expecting: type)))
    }
  }
}
