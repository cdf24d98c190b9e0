import RoostStore

/// One of a container's stores, for the modules that sync.
package struct ContainerStore: Sendable {
  package let store: SQLStore
  private let core: ContainerCore
  private let index: Int

  /// - Parameter name: Of a configuration. It is needed only if there are several.
  package init(of container: ModelContainer, named name: String?, for addition: String) throws {
    container.core.checker?.noteAddition(addition)
    (core, index) = (container.core, try container.index(ofConfigurationNamed: name, to: "sync"))
    guard let store = core.bound.stores[index] as? SQLStore else {
      throw SwiftDataError.storeUnavailable.because(
        "A custom store cannot sync.", remedy: "Keep the models that are to sync in one of Roost's own stores.")
    }
    self.store = store
  }

  /// The program's defaults and types.
  package var program: Migration.Target {
    ModelGraph(types: Set(core.bound.entities.filter { $0.storeIndex == index }.map(\.type)))
      .migrationTarget(version: core.schema.version)
  }

  /// The version that the last of the plan's hooks so far has led to. Before it, values may mean something else.
  package var versionOfLastHook: Schema.Version? {
    let stored: String = store.mapping.layout.catalog.version
    return core.migrationPlan?.stages.filter(\.hasHooks).map(\.versions)
      .filter { $0.from.versionIdentifier < $0.to.versionIdentifier }.map { $0.to.versionIdentifier }
      .filter { !stored.isVersion(before: $0.description) }.max()
  }

  package func identifier(of row: RowID) -> PersistentIdentifier? {
    core.bound.binding(ofEntity: row.entity, store: index)?.identifier(key: row.key)
  }

  /// A store's error as the public kind.
  package func translate(_ error: any Error) -> any Error { core.bound.translate(error, store: index) }
}
