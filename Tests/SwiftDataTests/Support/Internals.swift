import RoostStore

@testable import SwiftData

extension ModelContext {
  func trim() {
    session.trimmer.trim(session)
  }

  /// Writes one column of a saved model's row, as a program with other types might.
  func store<Model: PersistentModel>(_ value: Value, as keyPath: PartialKeyPath<Model>, of model: Model) throws {
    let instance = Instance(model)
    let binding = session.binding(of: instance)
    let properties = [instance.type.property(for: keyPath)].compactMap { $0.map(binding.id(of:)) }
    var changes = ChangeSet()
    changes.rows = [
      RowChanges(.update, entity: binding.id, properties: properties, keys: [instance.key]) { $1.append(value) }
    ]
    try session.writer.perform(.batch, on: [0]) { _ = try session.stores[0].transaction?.apply(changes) }
  }
}
