/// What a catalog knows of a type's values: enough to notice that a program now has another type.
package indirect enum ValueForm: Hashable, Sendable {
  /// By its name in Swift, with `Int` as `Int64`.
  case scalar(String)
  case optional(ValueForm)
  /// An array or a set.
  case list(ValueForm)
  case map(ValueForm, ValueForm)
  /// By coding key.
  case members([String: ValueForm])
  /// The JSON of each case of an enum without payloads.
  case cases([String])
  /// The payloads of any other enum's cases.
  case variants([String: ValueForm])
  case unknown

  init(_ leaf: any CodedLeaf.Type) {
    self = .scalar(leaf == Int.self ? "Int64" : leaf == UInt.self ? "UInt64" : _typeName(leaf, qualified: false))
  }

  /// All that a column of this type can hold.
  package init(_ type: ScalarType) {
    let names: [ScalarType: String] = Self.columnNames
    self = names[type].map(ValueForm.scalar) ?? .unknown
  }

  private static let columnNames: [ScalarType: String] = [
    .bool: "Bool", .integer: "Int64", .unsigned: "UInt64", .real: "Double", .decimal: "Decimal", .date: "Date",
    .text: "String", .uuid: "UUID", .url: "URL", .data: "Data",
  ]

  var isOptional: Bool {
    if case .optional = self { true } else { false }
  }

  func cut(below depth: Int) -> ValueForm {
    guard depth > 0 else { return .unknown }
    return switch self {
    case .scalar, .cases, .unknown: self
    case .optional(let wrapped): .optional(wrapped.cut(below: depth - 1))
    case .list(let element): .list(element.cut(below: depth - 1))
    case .map(let key, let value): .map(key.cut(below: depth - 1), value.cut(below: depth - 1))
    case .members(let members): .members(members.mapValues { $0.cut(below: depth - 1) })
    case .variants(let variants): .variants(variants.mapValues { $0.cut(below: depth - 1) })
    }
  }

  // MARK: - Comparing

  /// Whether every value of the other form is one of this form, as it stands.
  func takes(_ other: ValueForm) -> Bool { takes(other, filling: false) }

  /// The same, once members that it lacks are filled in.
  func takesWhenFilled(_ other: ValueForm) -> Bool { takes(other, filling: true) }

  private func takes(_ other: ValueForm, filling: Bool) -> Bool {
    switch (self, other) {
    case (.unknown, _): filling || other == .unknown
    case (.optional(let mine), .optional(let theirs)), (.list(let mine), .list(let theirs)),
      (.optional(let mine), let theirs):
      mine.takes(theirs, filling: filling)
    case (.scalar(let mine), .scalar(let theirs)): mine == theirs || Self.number(mine, isWiderThan: theirs)
    case (.scalar("String"), .cases(let theirs)): theirs.allSatisfy { $0.hasPrefix("\"") }
    case (.scalar("Int64"), .cases(let theirs)): theirs.allSatisfy { Int64($0) != nil }
    case (.map(let key, let value), .map(let theirKey, let theirValue)):
      key.takes(theirKey, filling: filling) && value.takes(theirValue, filling: filling)
    case (.cases(let mine), .cases(let theirs)): Set(mine).isSuperset(of: theirs)
    case (.variants(let mine), .variants(let theirs)):
      theirs.allSatisfy { mine[$0.key]?.takes($0.value, filling: filling) == true }
    case (.members(let mine), .members(let theirs)):
      mine.allSatisfy { key, form in
        theirs[key].map { form.takes($0, filling: filling) } ?? (form.isOptional || filling)
      }
    default: false
    }
  }

  private static func number(_ mine: String, isWiderThan theirs: String) -> Bool {
    guard let (bits, isSigned) = integer(mine), let other = integer(theirs) else {
      return (mine, theirs) == ("Double", "Float")
    }
    return bits > other.bits && (isSigned || !other.isSigned)
  }

  static func integer(_ name: String) -> (bits: Int, isSigned: Bool)? {
    let signed: Substring = name.trimmingPrefix("U")
    return signed.hasPrefix("Int") ? Int(signed.dropFirst(3)).map { ($0, name.first != "U") } : nil
  }

  /// Whether the other form has a case of an enum, at any depth, that this one lacks.
  func lacksCases(of other: ValueForm) -> Bool {
    switch (self, other) {
    case (.optional(let mine), .optional(let theirs)), (.list(let mine), .list(let theirs)),
      (.optional(let mine), let theirs), (let mine, .optional(let theirs)):
      mine.lacksCases(of: theirs)
    case (.map(let key, let value), .map(let theirKey, let theirValue)):
      key.lacksCases(of: theirKey) || value.lacksCases(of: theirValue)
    case (.members(let mine), .members(let theirs)): theirs.contains { mine[$0.key]?.lacksCases(of: $0.value) == true }
    case (.variants(let mine), .variants(let theirs)):
      theirs.contains { mine[$0.key]?.lacksCases(of: $0.value) ?? true }
    case (.cases, _): !takes(other)
    default: false
    }
  }
}

/// A scalar is its name, and any other form an object whose key says what it is.
extension ValueForm: Codable {
  private struct Parts: Codable {
    var optional, list, key, value: ValueForm?
    var members, variants: [String: ValueForm]?
    var cases: [String]?
  }

  package init(from decoder: any Decoder) throws {
    if let name = try? String(from: decoder) {
      self = .scalar(name)
      return
    }
    let parts = try Parts(from: decoder)
    let forms: [ValueForm?] = [
      parts.optional.map(Self.optional), parts.list.map(Self.list), parts.key.map { .map($0, parts.value ?? .unknown) },
      parts.members.map(Self.members), parts.variants.map(Self.variants), parts.cases.map(Self.cases),
    ]
    self = forms.compactMap { $0 }.first ?? .unknown
  }

  package func encode(to encoder: any Encoder) throws {
    switch self {
    case .scalar(let name): try name.encode(to: encoder)
    case .optional(let wrapped): try Parts(optional: wrapped).encode(to: encoder)
    case .list(let element): try Parts(list: element).encode(to: encoder)
    case .map(let key, let value): try Parts(key: key, value: value).encode(to: encoder)
    case .members(let members): try Parts(members: members).encode(to: encoder)
    case .variants(let variants): try Parts(variants: variants).encode(to: encoder)
    case .cases(let cases): try Parts(cases: cases).encode(to: encoder)
    case .unknown: try Parts().encode(to: encoder)
    }
  }
}
