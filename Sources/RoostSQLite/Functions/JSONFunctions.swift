import RoostStore

/// Looks inside stored `Codable` values, with the same reading of their JSON as decoding has.
enum JSONFunctions {
  /// `roost_member(json, path, type)`, where `path` is a JSON array of keys and `type` names a ``ScalarType``.
  static func member(_ call: FunctionCall) throws -> Value {
    let path: [String] = try call.cached(1, keys)
    let type: ScalarType = try call.cached(2) { name in
      guard let type = ScalarType(rawValue: String(decoding: name, as: UTF8.self)) else { throw badArgument }
      return type
    }
    guard let member = try parse(call.text(0))[path: path] else { return .null }
    if case .null = member { return .null }
    guard let value = member.value(as: type) else { throw StoreError.storedValueIsNot("of type \(type.rawValue)") }
    return value
  }

  /// `roost_count(json)`
  static func count(_ call: FunctionCall) throws -> Value {
    switch try parse(call.text(0)) {
    case .array(let elements): .integer(Int64(elements.count))
    case .object(let members): .integer(Int64(members.count))
    case .null: .null
    default: throw StoreError.storedValueIsNot("a collection")
    }
  }

  /// The rows of `roost_elements(json)`: each element, as JSON.
  static func elements(of argument: OpaquePointer?) throws -> [Value] {
    let cell = try Cell(argument, decoding: .asStored)
    if cell.isNull { return [] }
    guard case .text(let json) = cell else { throw StoreError.storedValueIsNot("JSON") }
    return switch try parse(json) {
    case .array(let elements): elements.map { .text($0.json) }
    case .null: []
    default: throw StoreError.storedValueIsNot("an array")
    }
  }

  private static let badArgument: StoreError = StoreError(
    .other, "A query gave roost_member a malformed path or type.", remedy: "Report this as a bug in Roost.")

  private static func parse(_ json: UnsafeBufferPointer<UInt8>) throws -> CodedValue {
    do {
      return try CodedValue(json: json)
    } catch {
      throw error as? StoreError ?? StoreError.storedValueIsNot("JSON")
    }
  }

  private static func keys(_ json: UnsafeBufferPointer<UInt8>) throws -> [String] {
    guard case .array(let elements)? = try? CodedValue(json: json) else { throw badArgument }
    return try elements.map { element in
      guard let key = try? element.decode(String.self) else { throw badArgument }
      return key
    }
  }
}
