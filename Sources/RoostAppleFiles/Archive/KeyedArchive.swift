import Foundation
import RoostStore

/// What `NSKeyedArchiver` wrote, read as plain data. No class is ever looked up, as Foundation's reader traps on one
/// that it does not expect.
package final class KeyedArchive {
  /// An archived object: its class, and for each key the number of an object in the property list.
  struct Record {
    let className: String
    let fields: [String: Int]
  }

  static let malformed: StoreError = .malformed("Its keyed archive is damaged.")

  let root: Int
  private let list: PropertyList
  private let objects: [Int]
  private var classNames: [Int: String] = [:]

  /// Nil for any other property list.
  package init?(_ list: PropertyList) throws {
    guard case .dictionary(let parts) = try list.object(list.top), parts["$archiver"] != nil else { return nil }
    guard case .array(let objects)? = try parts["$objects"].map(list.object),
      case .dictionary(let tops)? = try parts["$top"].map(list.object), let root = tops["root"]
    else { throw Self.malformed }
    self.list = list
    self.objects = objects
    self.root = root
  }

  /// Nil for nil, and for what is archived as a plain string, number or data.
  func record(_ number: Int?) throws -> Record? {
    guard let number, case .dictionary(let fields) = try resolved(number) else { return nil }
    return try record(of: fields)
  }

  /// The classes of the root and of all that is in it, as far as Foundation's collections lead.
  package func outerClassNames() throws -> Set<String> {
    var (names, level): (Set<String>, [Int]) = ([], [root])
    for _ in 0..<PropertyList.depthLimit where !level.isEmpty {
      let records: [Record] = try level.compactMap(record)
      names.formUnion(records.map(\.className))
      level = try records.flatMap { record in
        try ["NS.keys", "NS.objects"].filter { record.fields[$0] != nil }.flatMap { try numbers($0, of: record) }
          + record.fields.filter { $0.key.hasPrefix("NS.object.") || $0.key.hasPrefix("NS.key.") }.values
      }
    }
    guard level.isEmpty else { throw Self.malformed }
    return names
  }

  /// The elements of an array or a set, or the values of a dictionary. Nil has none.
  func elements(_ number: Int?) throws -> [Int] {
    try record(number).map { try numbers("NS.objects", of: $0) } ?? []
  }

  /// A dictionary with strings for keys. Nil has no entries.
  func entries(_ number: Int?) throws -> [String: Int] {
    guard let record = try record(number) else { return [:] }
    let entries: [(String, Int)] = try pairs(of: record).map { key, member in
      guard case .string(let name) = try value(key) else { throw Self.malformed }
      return (name, member)
    }
    return try Dictionary(entries) { _, _ in throw Self.malformed }
  }

  /// Nil if the field is missing or nil.
  func field<T: Decodable>(_ key: String, of record: Record, as type: T.Type) throws -> T? {
    guard let value = try record.fields[key].map({ try value($0) }), value != .null else { return nil }
    guard let decoded = try? value.decode(type) else { throw Self.malformed }
    return decoded
  }

  /// An object made of Foundation's collections and values, as the Swift types that they bridge to would encode it.
  func value(_ number: Int, depth: Int = 0) throws -> CodedValue {
    guard depth < PropertyList.depthLimit else { throw Self.malformed }
    switch try resolved(number) {
    case .leaf(let leaf): return leaf
    case .dictionary(let fields): return try value(of: record(of: fields), depth: depth + 1)
    case .array, .reference: throw Self.malformed
    }
  }

  private func value(of record: Record, depth: Int) throws -> CodedValue {
    func part(_ key: String) throws -> CodedValue {
      guard let number = record.fields[key] else { throw Self.malformed }
      return try value(number, depth: depth)
    }
    switch record.className {
    case "NSArray", "NSMutableArray", "NSSet", "NSMutableSet":
      return .array(try numbers("NS.objects", of: record).map { try value($0, depth: depth) })
    case "NSOrderedSet", "NSMutableOrderedSet":
      return .array(try (0..<(record.fields.count - 1)).map { try part("NS.object.\($0)") })
    case "NSDictionary", "NSMutableDictionary":
      return try Self.dictionary(pairs(of: record).map { (try value($0, depth: depth), try value($1, depth: depth)) })
    case "NSString", "NSMutableString": return try part("NS.string")
    case "NSData", "NSMutableData": return try part("NS.data")
    case "NSNull": return .null
    case "NSDate": return .date(try part("NS.time").decode(Date.self))
    case "NSUUID": return try part("NS.uuidbytes").decode(Data.self).withCell { try CodedValue($0, as: .uuid) }
    case "NSURL":
      let base: URL? = try record.fields["NS.base"].flatMap { _ in try part("NS.base").decode(URL?.self) }
      guard let url = URL(string: try part("NS.relative").decode(String.self), relativeTo: base) else { break }
      return .url(url)
    case "NSDecimalNumber", "NSDecimalNumberPlaceholder":
      return try Self.decimal(part)
    default:
      throw StoreError.malformed("Its keyed archive holds an object that is none of Foundation's plain values.")
    }
    throw Self.malformed
  }

  /// `Dictionary` encodes as an object if its keys are strings or integers, and otherwise as keys and values in turn.
  private static func dictionary(_ pairs: [(key: CodedValue, value: CodedValue)]) throws -> CodedValue {
    let named: [(String, CodedValue)] = pairs.compactMap {
      switch $0.key {
      case .string(let name): (name, $0.value)
      case .integer(let number): (String(number), $0.value)
      default: nil
      }
    }
    guard named.count == pairs.count else { return .array(pairs.flatMap { [$0.key, $0.value] }) }
    return .object(try Dictionary(named) { _, _ in throw malformed })
  }

  /// The mantissa is `NS.length` words of two bytes, the lowest first. Negative zero stands for NaN.
  private static func decimal(_ part: (String) throws -> CodedValue) throws -> CodedValue {
    let mantissa: Data = try part("NS.mantissa").decode(Data.self)
    let length: Int = Int(try part("NS.length").decode(UInt8.self)) * 2
    let isNegative: Bool = try part("NS.negative").decode(Bool.self)
    guard length <= min(mantissa.count, 16) else { throw malformed }
    guard length > 0 else { return .decimal(isNegative ? .nan : 0) }
    let digits: UInt128 = mantissa.prefix(length).reversed().reduce(0) { $0 << 8 | UInt128($1) }
    let text: String = "\(isNegative ? "-" : "")\(digits)e\(try part("NS.exponent").decode(Int8.self))"
    guard let decimal = Decimal(string: text) else { throw malformed }
    return .decimal(decimal)
  }

  private func resolved(_ number: Int) throws -> PropertyList.Object {
    let object: PropertyList.Object = try list.object(number)
    guard case .reference(let index) = object else { return object }
    guard index < objects.count else { throw Self.malformed }
    return index == 0 ? .leaf(.null) : try list.object(objects[index])
  }

  private func record(of fields: [String: Int]) throws -> Record {
    guard let number = fields["$class"] else { throw Self.malformed }
    if let name = classNames[number] { return Record(className: name, fields: fields) }
    guard case .dictionary(let parts) = try resolved(number),
      case .leaf(.string(let name))? = try parts["$classname"].map(list.object)
    else { throw Self.malformed }
    classNames[number] = name
    return Record(className: name, fields: fields)
  }

  private func numbers(_ key: String, of record: Record) throws -> [Int] {
    guard case .array(let numbers)? = try record.fields[key].map(list.object) else { throw Self.malformed }
    return numbers
  }

  private func pairs(of record: Record) throws -> [(Int, Int)] {
    let (keys, values): ([Int], [Int]) = (try numbers("NS.keys", of: record), try numbers("NS.objects", of: record))
    guard keys.count == values.count else { throw Self.malformed }
    return Array(zip(keys, values))
  }
}

extension Data {
  fileprivate func withCell<Result>(_ body: (Cell) throws -> Result) rethrows -> Result {
    try Array(self).withUnsafeBufferPointer { try body(.blob($0)) }
  }
}
