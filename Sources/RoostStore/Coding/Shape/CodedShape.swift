/// How a `Codable` type is expected to encode: the scalars that can each have a column, and the form of the whole.
///
/// It is read from the type's coding keys and stored properties, so none of its code runs on any value. It is a
/// forecast: a type with its own coding may encode values that do not fit.
///
/// File format, since columns are laid out by it:
///
/// - A scalar member is a leaf under its coding keys, through nested types and optionals. A wrapper or an enum with raw
///   values adds no key.
/// - An array, a set, a dictionary, any other enum, a type that reads an unkeyed container, one that holds itself other
///   than in a collection, and one with no key that is named after a stored property, is one JSON leaf. So is a key
///   that is not named after one.
package struct CodedShape: Sendable {
  package struct Leaf: Hashable, Sendable {
    /// Empty when the leaf is the whole value.
    package var path: [String]
    package var type: ScalarType
    /// Whether the leaf, or anything that holds it, may be nil or missing.
    package var isOptional: Bool

    package init(path: [String], type: ScalarType, isOptional: Bool) {
      self.path = path
      self.type = type
      self.isOptional = isOptional
    }
  }

  /// At least one, in the order of the keys. No path begins with another.
  package private(set) var leaves: [Leaf]
  /// For each leaf, the stored properties that lead to it.
  package private(set) var fields: [[StoredField]] = [[]]
  package private(set) var form: ValueForm
  /// For each case, at any depth, that is stored as a whole number: its enum's name and its own, and that number.
  package private(set) var caseNumbers: [String: Int64] = [:]
  /// The types under way that the leaves have led back to.
  private var cycles: Set<ObjectIdentifier> = []

  package init(of type: Any.Type) {
    var reader = Reader()
    self = reader.shape(of: type)
    (form, caseNumbers) = (form.cut(below: Reader.formDepth), reader.caseNumbers)
  }

  private init(_ form: ValueForm, as type: ScalarType = .json) {
    self.form = form
    leaves = [Leaf(path: [], type: type, isOptional: false)]
  }

  /// The element of an array or a set, which may be optional itself; nil for any other type.
  package static func element(of type: Any.Type) -> Any.Type? {
    switch (type as? any StandardContainer.Type)?.content {
    case .optional(let wrapped): element(of: wrapped)
    case .elements(let element): element
    case .pairs, nil: nil
    }
  }

  private var optional: CodedShape {
    var shape: CodedShape = self
    for index in leaves.indices { shape.leaves[index].isOptional = true }
    if !form.isOptional { shape.form = .optional(form) }
    return shape
  }

  private func held(in field: StoredField?, under key: String?) -> CodedShape {
    var shape: CodedShape = self
    for index in leaves.indices {
      if let key { shape.leaves[index].path.insert(key, at: 0) }
      if let field { shape.fields[index].insert(field, at: 0) }
    }
    return shape
  }

  private struct Reader {
    /// Keeps a catalog within the nesting that JSON may have.
    static let formDepth: Int = 24
    /// Ends a generic type that recurses with ever new arguments.
    private static let depthLimit: Int = 32

    private var underWay: [ObjectIdentifier] = []
    /// The places in `underWay` of the types that have been found inside themselves.
    private var loops: Set<Int> = []
    /// Ends the walk through many types that all hold each other.
    private var typesLeft: Int = 2_000
    private(set) var caseNumbers: [String: Int64] = [:]

    mutating func shape(of type: Any.Type) -> CodedShape {
      var shape: CodedShape = encodedShape(of: type)
      if let note = (type as? any NotedType.Type)?.note { shape.form = .noted(note, shape.form) }
      return shape
    }

    private mutating func encodedShape(of type: Any.Type) -> CodedShape {
      if let leaf = type as? any CodedLeaf.Type { return CodedShape(ValueForm(leaf), as: leaf.leafType) }
      switch (type as? any StandardContainer.Type)?.content {
      case .optional(let wrapped): return shape(of: wrapped).optional
      case .elements(let element): return CodedShape(.list(shape(of: element).form))
      case .pairs(let key, let value): return CodedShape(.map(shape(of: key).form, shape(of: value).form))
      case nil: break
      }
      let identity = ObjectIdentifier(type)
      typesLeft -= 1
      guard !underWay.contains(identity), underWay.count < Self.depthLimit, typesLeft > 0 else {
        let number: Int? = underWay.firstIndex(of: identity)
        if let number { loops.insert(number) }
        var end = CodedShape(number.map(ValueForm.again) ?? .unknown)
        end.cycles = [underWay.contains(identity) ? identity : underWay.first ?? identity]
        return end
      }
      underWay.append(identity)
      defer { underWay.removeLast() }
      var shape: CodedShape = composite(type)
      if shape.cycles.remove(identity) != nil { (shape.leaves, shape.fields) = (CodedShape(.unknown).leaves, [[]]) }
      if let number = loops.remove(underWay.count - 1) { shape.form = .noted(.loop(number), shape.form) }
      return shape
    }

    private mutating func composite(_ type: Any.Type) -> CodedShape {
      let (request, cases): (FirstRequest, [EnumCases.Case]) = (FirstRequest(of: type), EnumCases.declared(by: type))
      guard cases.isEmpty else { return choice(type, among: cases, request: request) }
      switch request {
      case .value(let inner, let mayBeNil):
        let fields: [StoredField] = StoredField.all(of: type)
        let shape: CodedShape = shape(of: inner).held(in: fields.first { $0.type == inner }, under: nil)
        return mayBeNil ? shape.optional : shape
      case .elements(let element):
        return noting(type, in: CodedShape(.list(element.map { shape(of: $0).form } ?? .unknown)))
      case .keys(let keys):
        let shape: CodedShape = structure(type, keys: keys)
        let isPlain: Bool = !keys.isEmpty && keys.allSatisfy { StoredField.named($0.name, in: type) != nil }
        return isPlain ? shape : noting(type, in: shape)
      case .nothing: return noting(type, in: CodedShape(.unknown))
      }
    }

    /// For a type whose encoding can only be guessed. The insides of the toolchain's types change with it, and say nothing.
    private mutating func noting(_ type: Any.Type, in guess: CodedShape) -> CodedShape {
      let module: Substring = _typeName(type).prefix { $0 != "." }
      guard module != "Swift", !module.hasPrefix("Foundation") else { return guess }
      let forms: [ValueForm] = StoredField.all(of: type).filter { $0.type is any Decodable.Type }.map {
        shape(of: $0.type).form.cut(below: Self.formDepth)
      }
      let checksum: UInt64 = Names.checksum(of: (try? CodedValue(encoding: forms).json) ?? "")
      var noted: CodedShape = guess
      noted.form = .noted(.properties(String(checksum, radix: 16)), guess.form)
      return noted
    }

    private mutating func structure(_ type: Any.Type, keys: [(name: String, key: String)]) -> CodedShape {
      var whole = CodedShape(.unknown)
      var members: [String: ValueForm] = [:]
      (whole.leaves, whole.fields) = ([], [])
      for (name, key) in keys where members[key] == nil {
        let field: StoredField? = StoredField.named(name, in: type)
        let member: CodedShape = (field.map { shape(of: $0.type) } ?? CodedShape(.unknown)).held(in: field, under: key)
        members[key] = member.form
        whole.leaves += member.leaves
        whole.fields += member.fields
        whole.cycles.formUnion(member.cycles)
      }
      whole.form = .members(members)
      return whole.fields.allSatisfy(\.isEmpty) ? CodedShape(whole.form) : whole
    }

    private mutating func choice(_ type: Any.Type, among cases: [EnumCases.Case], request: FirstRequest) -> CodedShape {
      if let each = (type as? any Encodable.Type).map({ Self.spellings(of: $0) }), !each.isEmpty {
        for (variant, spelling) in zip(cases, each) {
          caseNumbers["\(_typeName(type, qualified: false)).\(variant.name)"] = spelling.flatMap { Int64($0) }
        }
        let spellings: [String] = Set(each.compactMap { $0 }).sorted()
        guard case .value(let raw, _) = request, case let leaves = shape(of: raw).leaves, leaves[0].path.isEmpty else {
          return CodedShape(.cases(spellings))
        }
        return CodedShape(.cases(spellings), as: leaves[0].type)
      }
      let keys: [(name: String, key: String)] = if case .keys(let keys) = request { keys } else { [] }
      var variants: [String: ValueForm] = [:]
      for variant in cases {
        let members: [(String, ValueForm)] = variant.payload.map { ($0.name, shape(of: $0.type).form) }
        variants[keys.first { $0.name == variant.name }?.key ?? variant.name] = .members(Dictionary(members) { $1 })
      }
      return CodedShape(.variants(variants))
    }

    /// The JSON of each case of an enum without payloads, in order of declaration.
    private static func spellings<T: Encodable>(of type: T.Type) -> [String?] {
      EnumCases.plain(of: type).map { try? CodedValue(encoding: $0).json }
    }
  }
}
