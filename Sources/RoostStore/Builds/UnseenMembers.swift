/// Follows, through one save, the members of structs that the program cannot see.
///
/// They stay with the place that a struct has in its attribute. So a struct that is taken out in one place and put in at
/// another arrives without them. Nothing proves that it is the same one, so such a save is refused.
struct UnseenMembers {
  /// A struct as the program tells it from others, and the JSON of its other members.
  private struct Part: Hashable {
    let identity: String
    let unseen: String
  }

  private static let nothing: String = CodedValue.object([:]).json

  /// How many more of each there are after the save, and where the difference arose.
  private var gains: [Part: (count: Int, label: String, row: RowID)] = [:]
  /// Whether some value has lost such members, as it does when an element is removed.
  private(set) var hasRemovedAny: Bool = false

  mutating func note(_ old: CodedValue?, becoming new: CodedValue?, in row: RowID, of adapter: AttributeAdapter) {
    guard adapter.hidesMembers else { return }
    func count(_ value: CodedValue?) -> Int {
      value.map { adapter.stored.valueForm.countMembers(in: $0, unknownTo: adapter.own.valueForm) } ?? 0
    }
    hasRemovedAny = hasRemovedAny || count(new) < count(old)
    add(-1, for: old, in: row, of: adapter)
    add(1, for: new, in: row, of: adapter)
  }

  /// A struct that is part of the row goes with it, whereas its collections may have been handed on.
  mutating func noteDeletion(of row: RowID, holding old: CodedValue?, of adapter: AttributeAdapter) {
    add(-1, for: old, in: row, of: adapter) { isElement in isElement }
  }

  var hasArrivals: Bool { gains.values.contains { $0.count > 0 } }

  func requireNoMoves() throws {
    // Members that are still there as often have only seen an edit beside them.
    let totals = [String: Int](gains.map { ($0.key.unseen, $0.value.count) }, uniquingKeysWith: +)
    let departed = Set<String>(
      gains.filter { $0.value.count < 0 && $0.key.unseen != Self.nothing && totals[$0.key.unseen, default: 0] < 0 }
        .keys.map(\.identity))
    guard let arrival = gains.first(where: { $0.value.count > 0 && departed.contains($0.key.identity) })?.value else {
      return
    }
    throw StoreError.beyondThisBuild(
      "\(arrival.label) cannot be saved. A struct has been moved there without the values that this build cannot see.",
      rows: [arrival.row])
  }

  private mutating func add(
    _ change: Int, for value: CodedValue?, in row: RowID, of adapter: AttributeAdapter,
    where counts: (_ isElement: Bool) -> Bool = { _ in true }
  ) {
    guard let value else { return }
    adapter.stored.valueForm.forEachPartlySeen(in: value, by: adapter.own.valueForm) { seen, unseen, isElement in
      guard counts(isElement) else { return }
      let part = Part(identity: (seen[path: ["id"]] ?? seen).json, unseen: CodedValue.object(unseen).json)
      var gain: (count: Int, label: String, row: RowID) = gains[part] ?? (0, adapter.label, row)
      gain.count += change
      gains[part] = gain.count == 0 ? nil : gain
    }
  }
}
