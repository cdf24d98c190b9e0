extension CodedValue {
  /// Encodes `value` by its own coding. Throws a ``StoreError``, `tooLarge` or `unencodable`.
  ///
  /// File format: the containers that the type asks for, with a superclass under the key "super". A type that asks
  /// for none is an empty object. The members of a set, and the pairs of a dictionary that encodes as an array, are in
  /// the byte order of their JSON, since their own order changes from run to run.
  package init(encoding value: some Encodable) throws {
    let place = CodingPlace()
    do {
      self = try CodedEncoder.coded(value, at: place)
    } catch {
      throw place.report(error, as: .unencodable, of: type(of: value))
    }
  }
}

/// Collects one value. Its containers write into it, and it is its own single-value container.
final class CodedEncoder: Encoder {
  private enum Form {
    case single(CodedValue)
    case object
    case array
    case conflicting
  }

  private struct ConflictingContainers: Error {}

  let place: CodingPlace
  private var form: Form?
  var members: [String: CodedValue] = [:]
  var elements: [CodedValue] = []
  /// Nested containers and super encoders, which their owner may write to until the end.
  var openMembers: [String: CodedEncoder] = [:]
  var openElements: [(index: Int, encoder: CodedEncoder)] = []

  init(at place: CodingPlace) {
    self.place = place
  }

  var codingPath: [any CodingKey] { place.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  static func coded<T: Encodable>(_ value: T, at place: @autoclosure () -> CodingPlace) throws -> CodedValue {
    if T.self is any CodedLeaf.Type, let leaf = value as? any CodedLeaf { return leaf.coded }
    let encoder = CodedEncoder(at: place())
    return try encoder.place.coding(T.self) {
      try value.encode(to: encoder)
      let coded: CodedValue = try encoder.finish()
      if case .null = coded { try AmbiguousNil.check(value) }
      guard case .array(let elements) = coded, elements.count > 1, let type = T.self as? any UnorderedCollection.Type
      else { return coded }
      return .array(type.ordered(elements))
    }
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    adopt(.object)
    return KeyedEncodingContainer(Keyed(encoder: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    adopt(.array)
    return Unkeyed(encoder: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  private func adopt(_ wanted: Form) {
    switch (form, wanted) {
    case (nil, _), (.object, .object), (.array, .array): form = wanted
    default: form = .conflicting
    }
  }

  private func finish() throws -> CodedValue {
    if case .single(let value) = form { return value }
    try place.checkRoomForContainer()
    if case .conflicting = form { throw ConflictingContainers() }
    for (key, encoder) in openMembers { members[key] = try encoder.finish() }
    for (index, encoder) in openElements { elements[index] = try encoder.finish() }
    return if case .array = form { .array(elements) } else { .object(members) }
  }
}

extension CodedEncoder: SingleValueEncodingContainer {
  func encodeNil() { adopt(.single(.null)) }
  func encode(_ value: String) { adopt(.single(value.coded)) }
  func encode(_ value: Int128) { adopt(.single(value.coded)) }
  func encode(_ value: UInt128) { adopt(.single(value.coded)) }

  func encode(_ value: some Encodable) throws {
    let coded: CodedValue = try Self.coded(value, at: place.entering(CodingPlace.Key?.none))
    guard case .object(let added) = coded else { return adopt(.single(coded)) }
    // A type may encode a part of itself this way, and then add keys of its own.
    adopt(.object)
    members = members.isEmpty ? added : members.merging(added) { $1 }
  }
}

/// A collection that encodes as an array in no particular order.
protocol UnorderedCollection {
  /// How many elements of the array make one member.
  static var memberLength: Int { get }
}

extension UnorderedCollection {
  static func ordered(_ elements: [CodedValue]) -> [CodedValue] {
    stride(from: 0, to: elements.count, by: memberLength)
      .map { (start: $0, json: elements[$0].json) }
      .sorted { $0.json.utf8.lexicographicallyPrecedes($1.json.utf8) }
      .flatMap { elements[$0.start..<$0.start + memberLength] }
  }
}

extension Set: UnorderedCollection {
  static var memberLength: Int { 1 }
}

extension Dictionary: UnorderedCollection {
  static var memberLength: Int { 2 }
}
