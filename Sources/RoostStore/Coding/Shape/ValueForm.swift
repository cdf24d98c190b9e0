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
  case noted(Note, ValueForm)
  /// Where a type holds itself: the form around this one that has ``Note/loop(_:)`` with the same number.
  case again(Int)
  case unknown

  /// What the encoding of a value does not show.
  package enum Note: Hashable, Codable, Sendable {
    /// It keeps neither order nor duplicates.
    case set
    /// A type that encodes like others and means something else, as `1..<5` and `1...5` do.
    case meaning(String)
    /// A checksum of the stored properties of a type with its own coding, which is all that shows when that changes.
    case properties(String)
    case loop(Int)
    /// A member that the type no longer has, and that stored values still may.
    case retired
  }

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
    switch self {
    case .optional: true
    case .noted(_, let form): form.isOptional
    default: false
    }
  }

  var isRetired: Bool {
    if case .noted(.retired, _) = self { true } else { false }
  }

  /// The form without optionals and notes around it. A loop is unrolled once, so its parts stand by themselves.
  var bare: ValueForm {
    switch self {
    case .noted(.loop(let number), let form): form.replacing(again: number, by: self).bare
    case .optional(let form), .noted(_, let form): form.bare
    default: self
    }
  }

  func cut(below depth: Int) -> ValueForm {
    depth > 0 ? mapForms { $0.cut(below: depth - 1) } : .unknown
  }

  private func replacing(again number: Int, by form: ValueForm) -> ValueForm {
    switch self {
    case .again(number): form
    case .noted(.loop(number), _): self
    default: mapForms { $0.replacing(again: number, by: form) }
    }
  }

  func mapForms(_ transform: (ValueForm) -> ValueForm) -> ValueForm {
    switch self {
    case .scalar, .cases, .again, .unknown: self
    case .optional(let wrapped): .optional(transform(wrapped))
    case .noted(let note, let form): .noted(note, transform(form))
    case .list(let element): .list(transform(element))
    case .map(let key, let value): .map(transform(key), transform(value))
    case .members(let members): .members(members.mapValues(transform))
    case .variants(let variants): .variants(variants.mapValues(transform))
    }
  }
}

/// A scalar is its name, and any other form an object whose key says what it is.
extension ValueForm: Codable {
  private struct Parts: Codable {
    var optional, list, key, value, noted: ValueForm?
    var members, variants: [String: ValueForm]?
    var cases: [String]?
    var note: Note?
    var again: Int?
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
      parts.note.map { .noted($0, parts.noted ?? .unknown) }, parts.again.map(Self.again),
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
    case .noted(let note, let form): try Parts(noted: form, note: note).encode(to: encoder)
    case .again(let number): try Parts(again: number).encode(to: encoder)
    case .unknown: try Parts().encode(to: encoder)
    }
  }
}
