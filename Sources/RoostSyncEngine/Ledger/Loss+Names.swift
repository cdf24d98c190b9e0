#if Sync || SyncServer
  import RoostStore

  /// A loss has the names that its finder had, and is read for months by builds from before and after a rename.
  extension Loss {
    /// The key of the model's own name among the ``formerNames``. No property has it.
    private static let modelKey: String = ""

    /// Notes what the store called these parts before their last rename.
    mutating func noteFormerNames(in layout: Layout) {
      guard let entity = layout.entity(named: model) else { return }
      formerNames[Self.modelKey] = entity.definition.originalName
      for property in Self.properties(of: entity, in: layout) where values[property.name] != nil {
        formerNames[property.name] = property.originalName
      }
    }

    /// The loss with the names that a store has now, where it has those parts.
    func renamed(for layout: Layout) -> Loss {
      let entities: [Catalog.Entity] = layout.catalog.entities.filter { !$0.isRetired }
      guard
        let own = entities.first(where: { $0.name == model })
          ?? entities.first(where: { $0.formerNames?.contains(model) == true || $0.name == formerNames[Self.modelKey] })
      else { return self }
      let properties: [any CatalogProperty] = Self.properties(of: layout.entity(own.id), in: layout)
      func renamed(_ values: [String: CodedValue]) -> [String: CodedValue] {
        let pairs: [(String, CodedValue)] = values.map { key, value in
          let property: (any CatalogProperty)? =
            properties.first { $0.name == key }
            ?? properties.first { $0.originalName == key || $0.name == formerNames[key] }
          return (property?.name ?? key, value)
        }
        // Two values that would come by one name both keep their own.
        return Set(pairs.map(\.0)).count == pairs.count ? Dictionary(uniqueKeysWithValues: pairs) : values
      }
      var loss: Loss = self
      (loss.model, loss.values, loss.rest) = (own.name, renamed(values), renamed(rest))
      return loss
    }

    private static func properties(of entity: Layout.Entity, in layout: Layout) -> [any CatalogProperty] {
      entity.lineage.flatMap { layout.entity($0).definition.properties }.filter { !$0.isRetired }
    }
  }
#endif
