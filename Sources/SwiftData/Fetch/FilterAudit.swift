import RoostStore

/// Finds the loaded instances that do not show the values of the rows that a fetch has selected.
///
/// A fetch leaves a loaded instance as it is, because history tells of every save. It does not tell of an edit in SQL.
/// Links and plain values cost next to nothing to compare. Any other has to be encoded, which is done if the filter
/// reads it, so that no fetch returns a model that contradicts its own predicate.
struct FilterAudit {
  private struct Suspect {
    let instance: Instance
    let property: Property
    let stored: [Value]
  }

  private let filter: Term?
  private let store: any Store
  /// Asked at the first loaded instance, by when the read has shown whether anyone else has written.
  private lazy var isNeeded: Bool = store.mayHaveOtherWriters
  private let omitted: [Int]
  /// The catalog's numbers for the properties of the fetched row that the filter reads, once they are needed.
  private var filtered: [Int]?
  private var suspects: [Suspect] = []

  init(_ query: __shared Query, omitting omitted: [Int], in store: any Store) {
    self.store = store
    filter = query.filter
    self.omitted = omitted
  }

  var hasSuspects: Bool { !suspects.isEmpty }

  /// Most properties can be seen at a glance to agree, which is quicker than asking whether the filter reads them.
  mutating func compare(_ row: Row, with instance: Instance, in table: SessionTable) throws {
    guard isNeeded else { return }
    let loader: RowLoader = try table.loader(for: row)
    guard loader.makes(instance) else { return }
    loader.forEachDifference(about: instance, in: row) { examine($0, of: instance, in: row, binding: loader.binding) }
  }

  /// Call it once the session has caught up, which explains most differences.
  func findsStaleInstances() -> Bool {
    suspects.contains { suspect in
      suspect.instance.status == .saved
        && Self.shown(suspect.property, by: suspect.instance).map { $0 != suspect.stored } == true
    }
  }

  private mutating func examine(
    _ step: EntityBinding.LoadStep, of instance: Instance, in row: Row, binding: EntityBinding
  ) {
    let filtered: [Int] = filtered ?? filter?.rootProperties.filter { !omitted.contains($0) } ?? []
    self.filtered = filtered
    let id: Int = binding.propertyIDs[step.property]
    let isPlain: Bool = step.linkSlot != nil || (step.shortcut != .none && step.shortcut != .smallEnum)
    guard isPlain ? !omitted.contains(id) : filtered.contains(id) else { return }
    let property: Property = binding.type.properties[step.property]
    guard let shown = Self.shown(property, by: instance) else { return }
    var stored: [Value] = [row[step.cell].value(as: .integer)]
    if let attribute = property as? AttributeProperty {
      stored = attribute.columns.enumerated().map { row[step.cell + $0].value(as: $1.type) }
      // SQL may have spelled the same value in another way.
      if stored != shown { stored = (try? attribute.encoded(attribute.decode(row, at: step.cell))) ?? stored }
    }
    if stored != shown { suspects.append(Suspect(instance: instance, property: property, stored: stored)) }
  }

  /// The columns as the instance would store them. Nil if it has not loaded the property, or has edited it.
  private static func shown(_ property: Property, by instance: Instance) -> [Value]? {
    guard !instance.isEdited(property) else { return nil }
    if let relationship = property as? RelationshipProperty {
      let word: Int64 = instance.storedLinkWord(of: relationship)
      return word == unknownLink ? nil : [word == noLink ? .null : .integer(word)]
    }
    return property.value(in: instance).flatMap { try? (property as? AttributeProperty)?.encoded($0) }
  }
}
