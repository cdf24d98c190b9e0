import RoostStore

/// Finds a table's pending models by the value of one column, so that "fetch by key, else insert" stays linear.
///
/// It may give a model that no longer has the value, so the predicate still decides.
final class PendingIndex {
  let property: Property
  let column: Int
  /// Places in the table's list of pending models.
  private var places: [Value: [Int]] = [:]
  private var placeOfModel: [ObjectIdentifier: Int] = [:]
  private var stale: [Int] = []
  /// Models whose value cannot be told, or will be another once a target has been saved.
  private var unplaced: [Int] = []

  init(property: Property, column: Int) {
    self.property = property
    self.column = column
  }

  func willChange(_ changed: Property, of instance: Instance) {
    if changed === property, let place = placeOfModel[instance.id] { stale.append(place) }
  }

  /// In the order of `pending`.
  func models(with value: Value, among pending: [Instance]) -> [Instance] {
    for place in stale + Array(placeOfModel.count..<pending.count) {
      let instance: Instance = pending[place]
      placeOfModel[instance.id] = place
      guard instance.type.inherits(from: property.owner) else { continue }
      if let value = try? instance.comparableValue(of: property, column: column) {
        places[value, default: []].append(place)
      } else {
        unplaced.append(place)
      }
    }
    stale = []
    return Set((places[value] ?? []) + unplaced).sorted().map { pending[$0] }
  }
}
