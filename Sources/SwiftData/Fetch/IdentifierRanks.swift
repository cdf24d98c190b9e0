import RoostStore

/// Numbers identifiers in the order that they will have once everything is saved: rows by key, and then new models in
/// the order of insertion. Temporary identifiers themselves are in no order.
final class IdentifierRanks {
  private let session: Session
  private var places: [Instance: Int] = [:]

  init(in session: Session) {
    self.session = session
  }

  /// Nil for the temporary identifier of a model that the context no longer has.
  func rank(of identifier: PersistentIdentifier) -> Key? {
    if let row = session.row(for: identifier) { return row.key }
    if case .row(let key) = identifier.primaryKey { return key }
    guard let instance = session.registeredInstance(for: identifier),
      let binding = session.schema.binding(of: instance.type)
    else { return nil }
    if places[instance] == nil {
      for (place, model) in (session.changes.table(binding.table)?.models ?? []).enumerated() { places[model] = place }
    }
    return places[instance].map { Key.max / 2 + Key($0) }
  }
}
