import Foundation
import RoostStore
import Testing

@testable import SwiftData

/// Evolves a random schema, while builds of each age open, read and save in random order.
///
/// A build either works or is refused by name, and is never refused after changes that only add, rename or retire. What it
/// reads must be all that any build has saved, as far as its own schema can show it.
@Suite struct RandomBuildTests {
  @Test(arguments: RandomMigrationTests.seeds) func noSavedValueIsLostOrChanged(seed: Int) throws {
    let run = try Run(seed: seed)
    for change in [.addClass, .addClass, .addField, .addField, .addLink] as [BuildSchema.Change] {
      try run.evolve(change)
    }
    for _ in 0..<150 { try run.step() }
    #expect(run.savesByOlderBuilds > 0)
    #expect(try run.database.open().searchFaults() == [])
  }

  final class Run {
    private struct Row {
      let type: Int
      /// As the build that inserted it would put them in an identifier.
      let identity: (name: String, key: Key)
      var values: [Int: CodedValue] = [:]
    }

    private final class Instance {
      let schema: BuildSchema
      var store: SQLStore?
      var mustWork = true

      init(_ schema: BuildSchema) { self.schema = schema }
    }

    private(set) var savesByOlderBuilds = 0
    private var random: SeededRandom
    let database: ScratchDatabase
    private var builds: [Instance] = []
    private var rows: [Int: Row] = [:]
    private var pairs: [Int: Set<[Int]>] = [:]
    /// Each class, field and link as the last build to declare it had it, with the to-ones that a link has ever had.
    private var known = BuildSchema()
    private var singleSides: [Int: Set<Int>] = [:]
    private var counter = 0
    private var story: [String] = []

    init(seed: Int) throws {
      random = SeededRandom(seed: seed)
      database = try ScratchDatabase()
    }

    private var comment: Comment { "\(story.suffix(40).joined(separator: "\n"))" }

    private func fresh() -> Int {
      counter += 1
      return counter
    }

    private func pick<Element>(_ elements: some Collection<Element>) -> Element? {
      elements.randomElement(using: &random)
    }

    func step() throws {
      if Int.random(in: 0..<6, using: &random) == 0 {
        return try evolve(pick(BuildSchema.Change.allCases + BuildSchema.Change.allCases.prefix(4))!)
      }
      let build = pick(builds.suffix(5))!
      do {
        if build.store == nil || Int.random(in: 0..<5, using: &random) == 0 {
          build.store = try open(build.schema, mayMigrate: false)
        }
        try check(build)
        try save(by: build)
        if build !== builds.last { savesByOlderBuilds += 1 }
      } catch {
        let isNamed = (error as? StoreError)?.kind == .schemaChanged || SwiftDataError.backwardMigration ~= error
        try #require(isNamed && !build.mustWork && "\(error)".contains(#/- C\d+/#), "\(error)\n\(comment)")
      }
      try check(builds.last!)
    }

    func evolve(_ change: BuildSchema.Change) throws {
      var schema = builds.last?.schema ?? BuildSchema()
      let isMade = schema.apply(change, fresh: fresh(), using: &random) { [pairs] link, side in
        Set((pairs[link] ?? []).map { $0[side] }).count == pairs[link]?.count ?? 0
      }
      guard isMade else { return }
      // A build that has an earlier one's shape is taken for that one, unless its version is higher.
      if builds.contains(where: { $0.schema.target.catalog.shape == schema.target.catalog.shape }) {
        schema.version += 1
      }
      story.append("build \(builds.count): \(change) \(schema.links.mapValues { $0.ends.map { $0?.isToMany } })")
      let build = Instance(schema)
      build.store = try open(schema, mayMigrate: true)
      for older in builds where !change.isGentle { older.mustWork = false }
      builds.append(build)
      known.classes.merge(schema.classes) { $1 }
      known.fields.merge(schema.fields) { $1 }
      for (id, link) in schema.links {
        singleSides[id, default: []].formUnion((0...1).filter { link.ends[$0]?.isToMany == false })
      }
      for id in rows.keys { giveDefaults(to: id) }
    }

    private func open(_ schema: BuildSchema, mayMigrate: Bool) throws -> SQLStore {
      let (database, target) = (try database.open(), schema.target)
      let judge = StoreJudge(
        build: Build(target: target, planner: nil), database: database, allowsSave: true, allowsMigration: true)
      if let metadata = try database.metadata(), case .use(let view) = try judge.verdict(on: metadata.catalog) {
        try #require(!mayMigrate, comment)
        return try SQLStore(database: database, metadata: metadata, view: view)
      }
      try #require(mayMigrate, comment)
      let migration = try Migration(database)
      try migration.migrate(to: target, mode: .automatic)
      let metadata = try migration.commit()
      return try SQLStore(database: database, metadata: metadata, view: SchemaView(target, byNamesIn: metadata.catalog))
    }

    private func giveDefaults(to row: Int) {
      for (id, field) in known.fields
      where known.lineage(of: rows[row]!.type).contains(field.owner) && rows[row]!.values[id] == nil {
        rows[row]!.values[id] = field.defaultValue
      }
    }

    // MARK: - What a build sees

    private func entity(_ type: Int, in build: Instance) -> Layout.Entity {
      build.store!.layout.entity(named: build.schema.classes[type]!.name)!
    }

    private func key(of row: Int, in build: Instance) throws -> Key {
      let (name, key) = rows[row]!.identity
      let definition = entity(rows[row]!.type, in: build).definition
      // A running build has not heard of later names.
      return try #require(
        definition.key(identifiedAs: name, key) ?? definition.key(identifiedAs: definition.name, key), comment)
    }

    private func visible(_ type: Int, to build: Instance) -> [Int] {
      rows.keys.sorted().filter {
        build.schema.classes[rows[$0]!.type] != nil && build.schema.lineage(of: rows[$0]!.type).contains(type)
      }
    }

    private func attribute(_ field: BuildSchema.Field, in build: Instance) -> Catalog.Attribute {
      entity(field.owner, in: build).definition.attributes.first { $0.name == field.name }!
    }

    private func relationship(_ link: BuildSchema.Link, _ side: Int, in build: Instance) -> Catalog.Relationship? {
      entity(link.classes[side], in: build).definition.relationships.first { $0.name == link.ends[side]?.name }
    }

    private func check(_ build: Instance) throws {
      let store = build.store!
      for (id, field) in build.schema.fields {
        let (owner, attribute) = (entity(field.owner, in: build), attribute(field, in: build))
        let cell =
          store.layout.selectedColumns(of: owner).firstIndex { $0.property == attribute.id }!
          + (owner.hasDiscriminator ? 2 : 1)
        var found: [Key: String] = [:]
        try store.read(Query(.rows(omitting: []), from: owner.definition.id), []) { row in
          let value = try attribute.columns.gather(from: row, at: cell).map { field.seen(in: $0).json }
          found[row[0].integer!] = (owner.hasDiscriminator ? row[1].text! : owner.definition.name) + (value ?? "nil")
        }
        let expected = try visible(field.owner, to: build).map { row in
          (
            try key(of: row, in: build),
            build.schema.classes[rows[row]!.type]!.name
              + (rows[row]!.values[id].map { field.seen(in: $0).json } ?? "nil")
          )
        }
        try #require(found == Dictionary(uniqueKeysWithValues: expected), "\(field)\n\(comment)")
      }
      for (id, link) in build.schema.links {
        for side in 0...1 {
          guard let relationship = relationship(link, side, in: build) else { continue }
          let (owners, members) = (visible(link.classes[side], to: build), visible(link.classes[1 - side], to: build))
          var found: Set<[Key]> = []
          let query = Query(
            .keys, from: entity(link.classes[1 - side], in: build).definition.id,
            source: .membersOfMany(relationship: relationship.id))
          try store.read(query, [Value(keys: owners.map { try key(of: $0, in: build) })]) {
            found.insert([$0.last!.integer!, $0[0].integer!])
          }
          let expected = try (pairs[id] ?? []).filter { owners.contains($0[side]) && members.contains($0[1 - side]) }
            .map {
              try [key(of: $0[side], in: build), key(of: $0[1 - side], in: build)]
            }
          try #require(found == Set(expected), "\(relationship.name)\n\(comment)")
        }
      }
    }

    // MARK: - What a build saves

    private func save(by build: Instance) throws {
      let transaction = try build.store!.beginTransaction()
      defer { transaction.rollBack() }
      var changes = ChangeSet()
      let action = Int.random(in: 0..<10, using: &random)
      story.append("  build \(builds.firstIndex { $0 === build }!) does \(action)")
      switch action {
      case 0...2: try insert(by: build, into: &changes, transaction)
      case 3...5: try edit(by: build, into: &changes)
      case 6...8: try toggleLink(by: build, into: &changes)
      default:
        guard let row = pick(visible(pick(build.schema.classes.keys.sorted())!, to: build)) else { return }
        changes.deletes = [
          RowID(entity: entity(rows[row]!.type, in: build).definition.id, key: try key(of: row, in: build))
        ]
        rows[row] = nil
        pairs = pairs.mapValues { $0.filter { !$0.contains(row) } }
      }
      _ = try transaction.apply(changes)
      try transaction.commit()
    }

    private func cells(_ value: CodedValue?, of attribute: Catalog.Attribute) -> [Value] {
      var cells: [Value] = value == nil ? attribute.columns.map { _ in .null } : []
      if let value { attribute.columns.spread(value, into: &cells) }
      return cells
    }

    private func insert(by build: Instance, into changes: inout ChangeSet, _ transaction: any StoreTransaction) throws {
      let (type, number) = (pick(build.schema.classes.keys.sorted())!, fresh())
      let own = entity(type, in: build)
      var row = Row(type: type, identity: (own.definition.name, try transaction.reserveKeys(1, root: own.root)))
      var (properties, values) = ([Int](), [Value]())
      for (id, field) in build.schema.fields where build.schema.lineage(of: type).contains(field.owner) {
        row.values[id] = field.isOptional && number.isMultiple(of: 3) ? nil : field.value(number)
        properties.append(attribute(field, in: build).id)
        values += cells(row.values[id], of: attribute(field, in: build))
      }
      changes.rows = [
        RowChanges(.insert, entity: own.definition.id, properties: properties, keys: [row.identity.key]) {
          $1 += values
        }
      ]
      rows[number] = row
      giveDefaults(to: number)
    }

    private func edit(by build: Instance, into changes: inout ChangeSet) throws {
      guard let id = pick(build.schema.fields.keys.sorted()), let field = build.schema.fields[id],
        let row = pick(visible(field.owner, to: build))
      else { return }
      let value = field.isOptional && counter.isMultiple(of: 4) ? nil : field.value(fresh())
      func merged(_ new: CodedValue, over old: CodedValue?) -> CodedValue {
        switch (new, old) {
        case (.object(let members), .object(let former)?): .object(members.merging(former) { new, _ in new })
        case (.array(let elements), .array(let former)?):
          .array(elements.map { new in merged(new, over: former.first { $0[path: ["id"]] == new[path: ["id"]] }) })
        default: new
        }
      }
      rows[row]!.values[id] = value.map { [old = rows[row]!.values[id]] in merged($0, over: old) }
      changes.rows = [
        try update(row, attribute(field, in: build).id, to: cells(value, of: attribute(field, in: build)), by: build)
      ]
    }

    private func update(_ row: Int, _ property: Int, to values: [Value], by build: Instance) throws -> RowChanges {
      RowChanges(
        .update, entity: entity(rows[row]!.type, in: build).definition.id, properties: [property],
        keys: [try key(of: row, in: build)]
      ) { $1 += values }
    }

    private func toggleLink(by build: Instance, into changes: inout ChangeSet) throws {
      guard let id = pick(build.schema.links.keys.sorted()), let link = build.schema.links[id] else { return }
      let pair = link.classes.compactMap { pick(visible($0, to: build)) }
      let isNew = pairs[id]?.contains(pair) != true
      guard pair.count == 2, pair[0] != pair[1],
        !isNew || singleSides[id]!.allSatisfy({ side in pairs[id]?.contains { $0[side] == pair[side] } != true })
      else { return }
      pairs[id, default: []].formSymmetricDifference([pair])
      for side in 0...1 {
        guard let relationship = relationship(link, side, in: build) else { continue }
        let keys = MemberChanges.Pair(
          owner: try key(of: pair[side], in: build), member: try key(of: pair[1 - side], in: build))
        let values: [Value] = relationship.link.isInOwnersRow ? [isNew ? .integer(keys.member) : .null] : []
        changes.rows.append(try update(pair[side], relationship.id, to: values, by: build))
        guard relationship.isToMany else { continue }
        var members = MemberChanges(relationship: relationship.id)
        if isNew { members.added = [.init(keys, rank: changes.members.count)] } else { members.removed = [keys] }
        changes.members.append(members)
      }
    }
  }
}
