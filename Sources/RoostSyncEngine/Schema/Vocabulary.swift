#if Sync || SyncServer
  import RoostStore

  /// What one device calls the parts of this store. Messages are always in the device's terms.
  final class Vocabulary: Sendable {
    /// A column of a line of rows.
    final class Field: Sendable {
      enum Kind {
        case attribute(RowModel.Slot)
        case target(RowModel.Slot, SyncLink)
        /// A one-to-one whose column this store has at the other end.
        case holder(SyncLink)
        case position(RowModel.Slot, SyncLink)
      }

      let name: String
      let kind: Kind
      let isOptional: Bool
      /// The number of its mark.
      let number: Int
      let slot: RowModel.Slot?
      /// For a to-one, the end that has it.
      let side: LinkSide?
      /// For an attribute of whose members the device lacks some.
      let adapter: AttributeAdapter?
      /// Whether the store has it as a to-one that needs a target.
      let isRequired: Bool
      /// Whether a new row cannot be without its target: it needs one, or would have been deleted with it.
      let bindsNewRows: Bool

      fileprivate init(_ name: String, _ kind: Kind, isOptional: Bool, adapter: AttributeAdapter? = nil) {
        (self.name, self.kind, self.isOptional, self.adapter) = (name, kind, isOptional, adapter)
        (number, slot, side) =
          switch kind {
          case .attribute(let slot): (slot.property, slot, nil)
          case .target(let slot, let link): (link.targetField, slot, LinkSide(link: link, isForward: true))
          case .holder(let link): (link.farField, nil, LinkSide(link: link, isForward: false))
          case .position(let slot, let link): (link.positionField, slot, nil)
          }
        isRequired = side?.relationships.contains { $0.isRequiredToOne && !$0.isRetired } == true
        bindsNewRows = isRequired || side?.opposite.has(.cascade) == true
      }

      var isAttribute: Bool { side == nil && !isPosition }
      var isPosition: Bool { number < 0 }
    }

    final class Model: Sendable {
      let name: String
      let rows: RowModel
      let fields: [Field]

      fileprivate init(name: String, rows: RowModel, fields: [Field]) {
        (self.name, self.rows, self.fields) = (name, rows, fields)
      }
    }

    /// A to-many.
    struct List {
      let model: String
      let name: String
      let side: LinkSide
      let carries: Bool
    }

    /// The device's statement of its models, as JSON.
    let statement: [UInt8]
    /// The device's own names and types, under this store's numbers.
    let view: Layout
    let lists: [List]
    private let models: [Int: Model]

    /// The view must fit the store.
    init(_ shape: Shape, view: Layout, in schema: SyncSchema) {
      let stated: [Shape.Relationship] = shape.models.flatMap(\.relationships)
      let carried = Set<Int>(
        zip(stated, view.catalog.entities.flatMap(\.relationships)).filter(\.0.carries).map(\.1.id))
      let lists: [List] = view.catalog.entities.flatMap { entity in
        entity.relationships.filter(\.isToMany).compactMap { relationship in
          schema.side(of: relationship.id).map {
            List(model: entity.name, name: relationship.name, side: $0, carries: carried.contains(relationship.id))
          }
        }
      }
      func fields(of owner: Catalog.Entity, in rows: RowModel) -> [Field] {
        let attributes: [Field] = owner.attributes.compactMap { own in
          guard let slot = rows.slot(of: own.id), let stored = slot.attribute else { return nil }
          let adapter: AttributeAdapter? =
            own.valueForm.lacksMembers(of: stored.valueForm)
            ? AttributeAdapter(own: own, stored: stored, label: "") : nil
          return Field(own.name, .attribute(slot), isOptional: own.isOptional, adapter: adapter)
        }
        return attributes
          + owner.relationships.filter { !$0.isToMany && carried.contains($0.id) }.flatMap { own -> [Field] in
            guard let side = schema.side(of: own.id) else { return [] }
            guard side.isForward else { return [Field(own.name, .holder(side.link), isOptional: own.isOptional)] }
            guard let slot = rows.slot(of: side.link.number) else { return [] }
            let isOrdered: Bool = slot.cells.count > 1 && lists.contains { $0.side == side.opposite }
            return [Field(own.name, .target(slot, side.link), isOptional: own.isOptional)]
              + (isOrdered ? [Field(own.name + ".position", .position(slot, side.link), isOptional: true)] : [])
          }
      }
      var models: [Int: Model] = [:]
      for entity in view.catalog.entities {
        guard let rows = schema.model(entity.id) else { continue }
        let all: [Field] = view.entity(entity.id).lineage.flatMap { fields(of: view.entity($0).definition, in: rows) }
        models[entity.id] = Model(name: entity.name, rows: rows, fields: all)
      }
      (self.view, self.lists, self.models) = (view, lists, models)
      statement = Array(((try? CodedValue(encoding: shape).json) ?? "").utf8)
    }

    convenience init(ownOf schema: SyncSchema) {
      self.init(Shape(of: schema), view: Layout(schema.layout.catalog.withoutRetiredParts), in: schema)
    }

    func model(_ entity: Int) -> Model? { models[entity] }
    func model(named name: String) -> Model? { view.entity(named: name).flatMap { models[$0.definition.id] } }

    /// The to-many under whose name a join table's pairs travel.
    func carrier(of link: SyncLink) -> List? { lists.first { $0.carries && $0.side.link === link } }
  }
#endif
