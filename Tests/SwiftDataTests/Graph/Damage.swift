import RoostStore

@testable import SwiftData

extension ModelContext {
  /// Writes one column of a saved model's row, as a program with other types might.
  func store<Model: PersistentModel>(_ value: Value, as keyPath: PartialKeyPath<Model>, of model: Model) throws {
    let instance = Instance(model)
    let binding = session.binding(of: instance)
    let properties = [instance.type.property(for: keyPath)].compactMap { $0.map(binding.id(of:)) }
    var changes = ChangeSet()
    changes.rows = [
      RowChanges(.update, entity: binding.id, properties: properties, keys: [instance.key]) { $1.append(value) }
    ]
    // A custom store would refuse it, so there it goes into the replica alone.
    let transaction = try (session.schema.replicas[0]?.database ?? session.stores[0].store).beginTransaction()
    defer { transaction.rollBack() }
    _ = try transaction.apply(changes)
    try transaction.commit()
  }
}
