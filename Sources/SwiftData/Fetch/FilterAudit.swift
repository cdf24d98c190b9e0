import RoostStore

/// Finds the loaded instances that do not show the values for which a fetch has selected their rows.
///
/// A fetch leaves a loaded instance as it is, because history tells of every save. It does not tell of an edit in SQL,
/// and the fetch would then return a model that contradicts its own predicate.
struct FilterAudit {
  private struct Suspect {
    let instance: Instance
    let property: Property
    let stored: [Value]
  }

  private let filter: Term?
  private let omitted: [Int]
  /// The catalog's numbers for the properties of the fetched row that the filter reads, once they are needed.
  private var properties: [Int]?
  private var suspects: [Suspect] = []
  private var held: [AnyObject] = []
  private var shown: [Value] = []

  init(_ query: Query, omitting omitted: [Int]) {
    filter = query.filter
    self.omitted = omitted
  }

  @inline(__always) mutating func compare(_ row: Row, with instance: Instance, in table: SessionTable) throws {
    if let filter { try compare(row, with: instance, of: table.binding(of: row), under: filter) }
  }

  var hasSuspects: Bool { !suspects.isEmpty }

  /// Call it once the session has caught up, which explains most differences.
  func findsStaleInstances() -> Bool {
    var shown: [Value] = []
    return suspects.contains {
      $0.instance.status == .saved && Self.read($0.property, of: $0.instance, into: &shown) && shown != $0.stored
    }
  }

  private mutating func compare(_ row: Row, with instance: Instance, of binding: EntityBinding, under filter: Term)
    throws
  {
    guard binding.type === instance.type else { return }
    let properties: [Int] = properties ?? filter.rootProperties.filter { !omitted.contains($0) }
    self.properties = properties
    for step in binding.loadSteps where properties.contains(binding.propertyIDs[step.property]) {
      let property: Property = binding.type.properties[step.property]
      guard Self.read(property, of: instance, into: &shown) else { continue }
      let columns: [Catalog.Column]? = (property as? AttributeProperty)?.columns
      func stored(_ index: Int) -> Value { row[step.cell + index].value(as: columns?[index].type ?? .integer) }
      guard shown.indices.contains(where: { shown[$0] != stored($0) }) else { continue }
      suspects.append(Suspect(instance: instance, property: property, stored: shown.indices.map(stored)))
      held.append(instance.object)
    }
  }

  /// The columns as the instance would store them. False if it has not loaded the property, or has edited it.
  private static func read(_ property: Property, of instance: Instance, into values: inout [Value]) -> Bool {
    values.removeAll(keepingCapacity: true)
    guard !instance.isPending || !instance.isEdited(property) else { return false }
    guard let attribute = property as? AttributeProperty else {
      guard let relationship = property as? RelationshipProperty else { return false }
      let word: Int64 = instance.storedLinkWord(of: relationship)
      values.append(word == noLink ? .null : .integer(word))
      return word != unknownLink
    }
    if attribute.shortcut.encode(instance.address + attribute.offset, into: &values) { return true }
    return attribute.value(in: instance) != nil && (try? attribute.encode(instance, into: &values)) != nil
  }
}
