#if Sync || SyncServer
  import RoostStore

  /// What a device says of its models. A server only finds them in its own, and takes no rule from them.
  struct Shape: Codable {
    struct Model: Codable {
      let name: String
      var parent: String?
      let attributes: [Attribute]
      let relationships: [Relationship]
    }

    struct Attribute: Codable {
      let name: String
      let optional: Bool
      /// Without it, the type is taken to be the server's.
      var form: ValueForm?
    }

    struct Relationship: Codable {
      let name: String
      let destination: String
      var inverse: String?
      let toMany: Bool
      let optional: Bool
      /// Whether its links travel under its name. Of two inverses, one carries them.
      let carries: Bool
    }

    private static let mostParts: Int = 20_000

    let version: String
    let models: [Model]

    init(of schema: SyncSchema) {
      let catalog: Catalog = schema.layout.catalog.withoutRetiredParts
      version = catalog.version
      models = catalog.entities.map { entity in
        Model(
          name: entity.name, parent: entity.parent,
          attributes: entity.attributes.map { Attribute(name: $0.name, optional: $0.isOptional, form: $0.valueForm) },
          relationships: entity.relationships.map { relationship in
            let side: LinkSide? = schema.side(of: relationship.id)
            return Relationship(
              name: relationship.name, destination: relationship.destination, inverse: relationship.inverse,
              toMany: relationship.isToMany, optional: relationship.isOptional,
              carries: side.map { $0.isForward || (!$0.link.isColumn && $0.link.forward.allSatisfy(\.isRetired)) }
                ?? false)
          })
      }
    }

    init(json: [UInt8]) throws {
      guard let shape = try? json.withUnsafeBufferPointer({ try CodedValue(json: $0).decode(Shape.self) }) else {
        throw SyncError.malformed("the second line does not state the device's models")
      }
      self = shape
      let partCount: Int = models.reduce(0) { $0 + 10 + $1.attributes.count + $1.relationships.count }
      guard partCount <= Self.mostParts else { throw SyncError.pastLimit("models and properties", of: Self.mostParts) }
      let names = Set<String>(models.map(\.name))
      var depths: [String: Int] = [:]
      for model in models {
        let properties: [String] = model.attributes.map(\.name) + model.relationships.map(\.name)
        guard let depth = model.parent.map({ depths[$0] }) ?? 0, depth < 32,
          depths.updateValue(depth + 1, forKey: model.name) == nil,
          Set(properties + [""]).count == properties.count + 1,
          model.relationships.allSatisfy({ names.contains($0.destination) })
        else { throw SyncError.malformed("the device's models do not fit together") }
      }
    }

    /// The models under the numbers that a store has for them, as an older build would find them.
    func view(in stored: Layout) -> SchemaView {
      func view(columns: (Model, Int) -> Catalog.Attribute?) -> SchemaView {
        let entities: [Catalog.Entity] = models.map { model in
          var entity = Catalog.Entity(name: model.name, parent: model.parent)
          entity.attributes = model.attributes.enumerated().map { index, own in
            let twin: Catalog.Attribute? = columns(model, index)
            var attribute = Catalog.Attribute(
              name: own.name, isOptional: own.optional, columns: twin?.columns ?? [Catalog.Column(.value, type: .json)])
            attribute.form = own.form == nil || own.form == twin?.valueForm ? twin?.form : own.form
            return attribute
          }
          entity.relationships = model.relationships.map {
            Catalog.Relationship(
              name: $0.name, destination: $0.destination, inverse: $0.inverse, isToMany: $0.toMany,
              isOptional: $0.optional)
          }
          return entity
        }
        let program = Migration.Target(catalog: Catalog(version: version, entities: entities)) { _, _ in nil }
        return SchemaView(program, byNamesIn: stored.catalog)
      }
      // The wire has no columns, so each attribute is given those of its twin, once that is known.
      let named: Layout = view { _, _ in nil }.layout
      return view { model, index in
        named.catalog.entity(named: model.name).flatMap { stored.attribute(ifAny: $0.attributes[index].id) }
      }
    }
  }
#endif
