import RoostStore

/// What a program declares for one of a file's attributes.
struct Expectation {
  let declared: Catalog.Attribute
  let type: Migration.AttributeType?
  /// Apple names a struct's members after their properties. These are the paths that Roost's coding keys give them,
  /// where those differ.
  let codingPaths: [[String]: [String]]
  /// The declared value columns, under Apple's paths.
  private let leaves: [(path: [String], column: Catalog.Column)]

  init(_ declared: Catalog.Attribute, type: Migration.AttributeType?, codingPaths: [[String]: [String]]) {
    self.declared = declared
    self.type = type
    self.codingPaths = codingPaths
    leaves = declared.columns.filter { $0.role == .value }.map { column in
      (codingPaths.first { $0.value == column.path }?.key ?? column.path, column)
    }
  }

  /// What is declared at a member's path: a scalar, `json` for anything with parts, or nil for what is unknown
  /// because it is undeclared or lies inside JSON.
  func type(at path: [String]) -> ScalarType? {
    leaves.first { $0.path.starts(with: path) }.map { $0.path.count == path.count ? $0.column.type : .json }
  }

  /// Whether the stored attribute can be of the declared type. For a type with parts, only decoding will tell.
  func admits(_ stored: AppleModel.Attribute) -> Bool {
    let expected: ScalarType? = type(at: [])
    switch stored.kind {
    case .scalar(.data), .archive, .transformed: return expected == .data || expected == .json
    case .scalar(let type): return expected == type || (type == .integer && expected == .unsigned)
    case .rawEnum: return admits(stored.members[0]) || expected == .json
    case .structure: return expected == .json || (stored.members.count == 1 && admits(stored.members[0]))
    case .cases: return expected == .json
    }
  }

  /// The declared columns that the file has values for, and one for each member that only the file has. Where these
  /// are not just the declared ones, migration does the rest: it retires old members and fills new ones.
  func columns(for stored: AppleModel.Attribute) -> [Catalog.Column] {
    guard stored.kind == .structure, leaves.first?.path.isEmpty == false else { return declared.columns }
    func columns(of member: AppleModel.Attribute, at path: [String]) -> [Catalog.Column] {
      let below: [(path: [String], column: Catalog.Column)] = leaves.filter { $0.path.starts(with: path) }
      guard let first = below.first else {
        return [Catalog.Column(.value, path: path, type: member.plainType, isOptional: true)]
      }
      guard member.kind == .structure, first.path != path else { return below.map(\.column) }
      return member.members.flatMap { columns(of: $0, at: path + [$0.name]) }
    }
    let found: [Catalog.Column] = [.remainder] + columns(of: stored, at: [])
    return Set(found) == Set(declared.columns) ? declared.columns : found
  }
}
