import Foundation
import RoostStore
import Testing

/// Evolves random catalogs, adds rows and links between migrations, and compares the store with an `EvolvingWorld`.
@Suite struct RandomMigrationTests {
  static let seeds = 0..<(ProcessInfo.processInfo.environment["ROOST_MIGRATION_SEEDS"].flatMap { Int($0) } ?? 12)

  @Test(arguments: seeds) func allSurvivingDataIsIntact(seed: Int) throws {
    var run = try Run(seed: seed)
    for step in 0..<40 {
      let opening: [EvolvingWorld.Change] = [
        .addClass, .addClass, .addField, .addField, .addAssociation, .addAssociation,
      ]
      let count = Int.random(in: 1...4, using: &run.random)
      try run.migrate(
        step == 0 ? opening : (0..<count).map { _ in EvolvingWorld.Change.allCases.randomElement(using: &run.random)! })
      try run.check()
      try run.addData()
    }
    try run.check()
  }

  struct Run {
    var random: SeededRandom
    private var world = EvolvingWorld()
    private var story: [String] = []
    private let database: ScratchDatabase
    private var catalog = Catalog(version: "", entities: [])
    /// The highest number handed out, for positions and for the keys of each root class.
    private var highest: [Int: Int64] = [:]

    init(seed: Int) throws {
      random = SeededRandom(seed: seed)
      database = try ScratchDatabase()
      reader = try database.open()
    }

    private(set) var reader: Database
    private var comment: Comment { "\(story.joined(separator: "\n"))" }

    mutating func migrate(_ changes: [EvolvingWorld.Change]) throws {
      let mode: Migration.Mode = Int.random(in: 0..<3, using: &random) == 0 ? .lightweightStage : .automatic
      var next = world
      var touched: Set<String> = []
      var made: [EvolvingWorld.Change] = []
      for change in changes where made.last != .removeClass {
        if next.apply(change, drops: mode != .automatic, touched: &touched, using: &random) { made.append(change) }
      }
      next.associations.removeAll { $0.ends.allSatisfy { $0 == nil } }
      let isRefused = next.settle()
      story.append("\(mode) \(made)\(isRefused ? ", refused" : "")")

      // As in a new process, which knows the counters only from the store.
      reader = try database.open()
      let migration = try Migration(reader)
      defer { migration.rollBack() }
      do {
        try migration.migrate(to: next.target, mode: mode)
      } catch let error as StoreError {
        return try #require(isRefused && error.kind == .migrationRefused, "\(error)\n\(comment)")
      }
      try #require(!isRefused, comment)
      catalog = try migration.commit().catalog
      try #require(catalog.shape == next.target.catalog.shape, comment)
      world = next
    }

    private func attribute(_ field: EvolvingWorld.Field) -> Catalog.Attribute {
      catalog.entity(named: world.name(of: field.owner))!.attributes.first {
        $0.name == field.label.name && !$0.isRetired
      }!
    }

    private func link(_ association: EvolvingWorld.Association, from side: Int) -> Catalog.Link {
      let relationships = catalog.entity(named: world.name(of: association.classes[side]))!.relationships
      return relationships.first { $0.name == association.ends[side]?.label.name && !$0.isRetired }!.link
    }

    private func table(of type: Int) -> String { catalog.entity(named: world.name(of: type))!.table.quoted }

    // MARK: - Writing

    mutating func addData() throws {
      guard let metadata = try reader.withChannel({ try Metadata.read(from: $0, location: "") }) else { return }
      try #require(metadata.catalog == catalog)
      let store = try SQLStore(database: reader, metadata: metadata, view: SchemaView(world.target, byNamesIn: catalog))
      let transaction = try #require(store.beginTransaction() as? SQLTransaction)
      for type in world.declaredClasses.shuffled(using: &random).prefix(3) {
        let entity = store.mapping.layout.entity(named: world.name(of: type))!
        let key = try transaction.reserveKeys(1, root: entity.root)
        try noteFresh(key, counter: world.lineage(of: type).last!)
        let row = world.number()
        world.records[row] = EvolvingWorld.Record(type: type, key: key)
        var columns = entity.hasDiscriminator ? [Names.entity] : []
        var values: [Value] = [.integer(key)] + columns.map { _ in .text(world.name(of: type)) }
        for (index, field) in world.fields.enumerated()
        where world.isDeclared(field) && world.lineage(of: type).contains(field.owner) {
          if field.isOptional, Int.random(in: 0..<6, using: &random) == 0 { continue }
          let (attribute, start) = (attribute(field), values.count)
          world.fields[index].values[row] = field.value(row)
          attribute.columns.spread(field.value(row), into: &values)
          attribute.appendDerivedValues(to: &values, from: start)
          columns += (attribute.columns + attribute.derivedColumns).map(\.name)
        }
        try transaction.rowWriter.insert(
          RowBatch(table: entity.definition.table, columns: columns, count: 1) { $1 += values })
      }
      for index in world.associations.indices + Array(world.associations.indices) {
        try addPair(to: index, in: transaction)
      }
      try transaction.commit()
    }

    private mutating func addPair(to index: Int, in transaction: SQLTransaction) throws {
      let association = world.associations[index]
      let pair = association.classes.compactMap { world.rows(of: $0).randomElement(using: &random) }
      guard pair.count == 2, !association.pairs.contains(pair),
        let declared = (0...1).first(where: association.isDeclared),
        (0...1).allSatisfy({ side in
          association.ends[side]?.isToMany != false || !association.pairs.contains { $0[side] == pair[side] }
        })
      else { return }
      world.associations[index].pairs.append(pair)
      let position = try transaction.reservePositions(1)
      try noteFresh(position, counter: 0)
      let link = link(association, from: declared)
      let stored = link.storage
      let keys = (link == stored ? [declared, 1 - declared] : [1 - declared, declared]).map {
        world.records[pair[$0]]!.key
      }
      let positions = [stored.position, stored.inversePosition].compactMap { $0 }
      let values = (keys + positions.map { _ in position }).map(Value.integer)
      if stored.kind == .joinTable {
        let ends = [declared, 1 - declared].map { world.records[pair[$0]]!.key }
        let placed = PlacedPair(.init(owner: ends[0], member: ends[1]), position: position, inversePosition: position)
        try transaction.rowWriter.link([placed], in: link)
      } else {
        try transaction.rowWriter.update(
          RowBatch(table: stored.table, columns: [stored.member] + positions, count: 1) { $1 += values })
      }
    }

    private mutating func noteFresh(_ number: Int64, counter: Int) throws {
      try #require(number > highest[counter] ?? 0, comment)
      highest[counter] = number
    }

    // MARK: - Checking

    func check() throws {
      try reader.withChannel { channel in
        try checkTables(channel)
        for type in world.declaredClasses {
          let isAlone = world.family(of: world.lineage(of: type).last!).count == 1
          let test = isAlone ? "TRUE" : "_entity = \(world.name(of: type).literal)"
          let keys = world.records.values.filter { $0.type == type }.map(\.key).sorted()
          try #require(
            channel.integers("SELECT _key FROM \(table(of: type)) WHERE \(test) ORDER BY 1") == keys, comment)
        }
        for field in world.fields where world.isDeclared(field) { try check(field, channel) }
        for association in world.associations {
          for side in 0...1 where association.isDeclared(side) { try check(association, from: side, channel) }
        }
      }
    }

    /// The database has just the tables, columns and indexes of the catalog, and SQLite finds no fault in them.
    private func checkTables(_ channel: Channel) throws {
      func texts(_ sql: String) throws -> Set<String> {
        var texts: Set<String> = []
        try channel.select(sql, as: [.text]) { texts.insert($0[0].text ?? "") }
        return texts
      }
      var columns: Set<String> = []
      for entity in catalog.entities {
        let own =
          [entity.parent == nil ? Names.key : Names.entity] + entity.attributes.flatMap(\.allColumns).map(\.name)
        columns.formUnion(own.map { "\(entity.table).\($0)" })
        for link in entity.relationships.map(\.link) {
          columns.formUnion(
            [link.owner, link.member, link.position, link.inversePosition].compactMap { $0 }.map {
              "\(link.table).\($0)"
            })
        }
      }
      let found = try texts(ScratchDatabase.columnQuery).filter { !$0.hasPrefix("_roost_") }
      try #require(found.symmetricDifference(columns) == [], comment)
      let indexes = try texts(ScratchDatabase.indexQuery)
      try #require(indexes.symmetricDifference(catalog.tableIndexes.map(\.name)) == [], comment)
      guard TestStore.kind == .sqlite else { return }
      try #require(texts("PRAGMA integrity_check").union(texts("PRAGMA foreign_key_check")) == ["ok"], comment)
    }

    private func check(_ field: EvolvingWorld.Field, _ channel: Channel) throws {
      let attribute = attribute(field)
      let columns = attribute.columns + attribute.derivedColumns
      var stored: [Int64: [Value]] = [:]
      let sql = "SELECT _key, \(columns.map(\.name.quoted).joined(separator: ", ")) FROM \(table(of: field.owner))"
      try channel.select(sql, as: [.integer] + columns.map(\.type)) { row in
        stored[row[0].integer!] = zip(row.dropFirst(), columns).map { $0.value(as: $1.type) }
      }
      for row in world.rows(of: field.owner) {
        var expected: [Value] = field.values[row] == nil ? attribute.columns.map { _ in .null } : []
        if let value = field.values[row] { attribute.columns.spread(value, into: &expected) }
        attribute.appendDerivedValues(to: &expected, from: 0)
        try #require(stored[world.records[row]!.key] == expected, "\(field.label.name)\n\(comment)")
      }
    }

    private func check(_ association: EvolvingWorld.Association, from side: Int, _ channel: Channel) throws {
      let (link, end) = (link(association, from: side), association.ends[side]!)
      let (owner, member) = (link.owner.quoted, link.member.quoted)
      var stored: [[Int64]] = []
      try channel.select(
        """
        SELECT \(owner), \(member) FROM \(link.table.quoted) WHERE \(owner) IS NOT NULL AND \(member) IS NOT NULL \
        ORDER BY 1, \(link.position?.quoted ?? "2") NULLS FIRST, 2
        """, as: [.integer, .integer]
      ) { stored.append($0.map { $0.integer! }) }
      let pairs = association.pairs.map { [world.records[$0[side]]!.key, world.records[$0[1 - side]]!.key] }
      try #require(stored.count == pairs.count && Set(stored) == Set(pairs), "\(end.label.name)\n\(comment)")
      let ordered = pairs.dropFirst(end.orderedFrom)
      try #require(
        stored.filter(Set(ordered).contains) == ordered.sorted { $0[0] < $1[0] }, "\(end.label.name)\n\(comment)")
    }
  }
}
