import RoostStore

/// Finds a table's pending models by the values of some columns, so that "fetch by key, else insert" stays linear.
///
/// It may give a model that no longer has the values, so the predicate still decides.
final class PendingIndex {
  /// A column of an attribute or of a to-one, or with no property the model's own key.
  struct Column: Equatable {
    var property: Property?
    var index: Int = 0

    static func == (left: Column, right: Column) -> Bool {
      left.property === right.property && left.index == right.index
    }
  }

  let columns: [Column]
  /// Places in the table's list of pending models.
  private var places: [[Value]: [Int]] = [:]
  private var placeOfModel: [ObjectIdentifier: Int] = [:]
  private var stale: [Int] = []
  /// Models whose values cannot be told.
  private var unplaced: [Int] = []

  init(columns: [Column]) {
    self.columns = columns
  }

  func willChange(_ changed: Property, of instance: Instance) {
    if columns.contains(where: { $0.property === changed }), let place = placeOfModel[instance.id] {
      stale.append(place)
    }
  }

  /// In the order of `pending`.
  func models(with values: [Value], among pending: [Instance]) -> [Instance] {
    for place in stale + Array(placeOfModel.count..<pending.count) {
      let instance: Instance = pending[place]
      placeOfModel[instance.id] = place
      guard columns.allSatisfy({ $0.property.map { instance.type.inherits(from: $0.owner) } ?? true }) else { continue }
      if let values = try? columns.map({ try $0.value(in: instance) }) {
        places[values, default: []].append(place)
      } else {
        unplaced.append(place)
      }
    }
    stale = []
    return Set((places[values] ?? []) + unplaced).sorted().map { pending[$0] }
  }
}

extension PendingIndex.Column {
  /// Nil for a term that is no column of the fetched row.
  init?(_ term: Term, of binding: EntityBinding) {
    switch term {
    case .key(.root):
      return
    case .column(.root, let id, let index):
      (property, self.index) = (binding.property(id: id), index)
    case .key(let row) where row.variable == 0 && row.relationships.count == 1:
      property = binding.property(id: row.relationships[0])
    default:
      return nil
    }
    if property == nil { return nil }
  }

  fileprivate func value(in instance: Instance) throws -> Value {
    guard let property else { return .integer(instance.lookupKey) }
    guard let link = property as? RelationshipProperty else {
      return try instance.comparableValue(of: property, column: index)
    }
    // A link to a deleted model counts until the save.
    if instance.isFault(link), instance[linkWord: link.slot] > 0 { return .integer(instance[linkWord: link.slot]) }
    return instance.target(of: link).map { .integer($0.lookupKey) } ?? .null
  }
}
