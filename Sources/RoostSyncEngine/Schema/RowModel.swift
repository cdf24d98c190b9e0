#if Sync || SyncServer
  import RoostStore

  /// The columns of one class's rows, retired ones included, without those that the store derives.
  final class RowModel: Sendable {
    /// An attribute, or a link whose target and position are in the row.
    final class Slot: Sendable {
      let index: Int
      let cells: Range<Int>
      let attribute: Catalog.Attribute?
      /// These two repeat parts of the attribute, which is too large to copy for each value.
      let columns: [Catalog.Column]
      let isOptional: Bool
      /// For a scalar, the type of its first column. That is enough for most values, and any other column is null.
      let plainType: ScalarType?
      let link: SyncLink?
      /// Its number in the catalog, which is that of its mark too.
      let property: Int

      fileprivate init(index: Int, cells: Range<Int>, attribute: Catalog.Attribute?, link: SyncLink?) {
        (self.index, self.cells, self.attribute, self.link) = (index, cells, attribute, link)
        (columns, isOptional) = (attribute?.columns ?? [], attribute?.isOptional ?? true)
        plainType = columns.first.flatMap { [count = columns.count] in
          $0.role == .value && $0.type != .json && (count == 1 || (count == 2 && $0.type == .text)) ? $0.type : nil
        }
        property = attribute?.id ?? link?.number ?? 0
      }
    }

    struct UniqueKey {
      let index: TableIndex
      /// For each of the index's columns, its slot and its cell.
      let parts: [(slot: Slot, cell: Int)]

      var slots: [Slot] { parts.map(\.slot) }
    }

    let entity: Layout.Entity
    let (id, root): (Int, Int)
    let slots: [Slot]
    let columns: [StoredTable.Column]
    let uniqueKeys: [UniqueKey]
    /// Those along which each row needs a link.
    let requiredRelationships: [Catalog.Relationship]
    /// Retired attributes that an older build still needs a value for.
    let retiredRequiredSlots: [Slot]
    /// The states of a new row's slots.
    let allChanged: [WorkingRow.SlotState]
    private let slotsByProperty: [Int: Slot]

    init(_ entity: Layout.Entity, links: [SyncLink], indexes: [TableIndex], in layout: Layout) {
      var (slots, columns): ([Slot], [StoredTable.Column]) = ([], [])
      func add(_ own: [StoredTable.Column], attribute: Catalog.Attribute? = nil, link: SyncLink? = nil) {
        slots.append(
          Slot(index: slots.count, cells: columns.count..<(columns.count + own.count), attribute: attribute, link: link)
        )
        columns += own
      }
      for attribute in entity.lineage.flatMap({ layout.entity($0).definition.attributes }) {
        add(attribute.columns.map { StoredTable.Column($0.name, $0.type) }, attribute: attribute)
      }
      for link in links where link.isColumn && link.owners.contains(entity.definition.id) {
        let names: [String] = [link.storage.member, link.storage.inversePosition].compactMap { $0 }
        add(names.map { StoredTable.Column($0, .integer) }, link: link)
      }
      uniqueKeys = indexes.compactMap { index in
        guard index.table == entity.definition.table, index.entities?.contains(entity.definition.name) != false else {
          return nil
        }
        let cells: [Int] = index.columns.compactMap { name in columns.firstIndex { $0.name == name } }
        let parts: [(slot: Slot, cell: Int)] = cells.flatMap { cell in
          slots.filter { $0.cells.contains(cell) }.map { ($0, cell) }
        }
        return parts.count == index.columns.count ? UniqueKey(index: index, parts: parts) : nil
      }
      (self.entity, id, root, self.slots, self.columns) = (entity, entity.definition.id, entity.root, slots, columns)
      requiredRelationships = entity.lineage.flatMap { layout.entity($0).definition.relationships }.filter {
        !$0.isRetired && ($0.isRequiredToOne || ($0.hasCountBounds && !$0.allows(count: 0)))
      }
      retiredRequiredSlots = slots.filter { !$0.isOptional && $0.attribute?.isRetired == true }
      allChanged = slots.map { _ in .changed }
      slotsByProperty = Dictionary(uniqueKeysWithValues: slots.map { ($0.property, $0) })
    }

    var name: String { entity.definition.name }
    var table: String { entity.definition.table }

    func slot(of property: Int) -> Slot? { slotsByProperty[property] }

    func isInUniqueKey(_ slot: Slot) -> Bool { uniqueKeys.contains { $0.parts.contains { $0.slot === slot } } }

    /// The key that a row has now, given one from before the migrations that have moved its table.
    func shifted(_ key: Key) -> Key { entity.definition.keyShifts?.reduce(key) { $0 < $1 ? $0 + $1 : $0 } ?? key }
  }
#endif
