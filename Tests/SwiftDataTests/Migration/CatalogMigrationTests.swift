import Foundation
import RoostStore
import Testing

/// Changes that would each need several more model classes to show through a container.
@Suite struct CatalogMigrationTests {
  private let database: Database

  init() throws {
    database = try ScratchDatabase().open()
  }

  /// Each attribute is a required integer, written as "name" or "name<originalName".
  private func entity(_ name: String, parent: String? = nil, _ attributes: String..., toOne: String? = nil)
    -> Catalog.Entity
  {
    var entity = Catalog.Entity(name: name, parent: parent)
    entity.attributes = attributes.map { text in
      let names = text.split(separator: "<").map(String.init)
      return Catalog.Attribute(
        name: names[0], originalName: names.dropFirst().first, isOptional: false,
        columns: [Catalog.Column(.value, type: .integer)])
    }
    if let toOne {
      entity.relationships = [
        Catalog.Relationship(name: "link", destination: toOne, isToMany: false, isOptional: false)
      ]
    }
    return entity
  }

  private func migrate(_ entities: Catalog.Entity..., version: String = "1.0.0", mode: Migration.Mode = .automatic)
    throws
  {
    let migration = try Migration(database)
    defer { migration.rollBack() }
    let target = Migration.Target(catalog: Catalog(version: version, entities: entities)) { _, _ in
      Migration.AttributeType(makeDefault: { .integer(0) }, recode: { $0 })
    }
    try migration.migrate(to: target, mode: mode)
    try migration.commit()
  }

  private func execute(_ sql: String) throws {
    try database.withChannel { _ = try $0.execute(sql) }
  }

  private func values(_ name: String, of entity: String = "A") throws -> [Int64] {
    try database.withChannel { channel in
      let entity = try #require(Metadata.read(from: channel, location: "")?.catalog.entity(named: entity))
      let column = try #require(entity.attributes.first { $0.name == name && !$0.isRetired }).columns[0].name
      return try channel.integers("SELECT \(column.quoted) FROM \(entity.table.quoted) ORDER BY _key")
    }
  }

  private func refusal(of body: () throws -> Void) -> String {
    #expect(throws: StoreError.self, performing: body)?.cause ?? ""
  }

  @Test func aRenameMayTakeANameThatAnotherGivesUp() throws {
    try migrate(entity("A", "a", "b"))
    try execute(#"INSERT INTO "A" VALUES (1, 10, 20)"#)
    try migrate(entity("A", "a", "b<a", "c<b"))
    #expect(try [values("a"), values("b"), values("c")] == [[0], [10], [20]])
    try migrate(entity("A", "b<a", "c<b", "d"))
    #expect(try [values("b"), values("c")] == [[10], [20]])
  }

  @Test func aRenameIsNotRepeatedAfterAProgramThatKnowsOnlyTheOldName() throws {
    try migrate(entity("A", "a"))
    try execute(#"INSERT INTO "A" VALUES (1, 10)"#)
    try migrate(entity("A", "a", "b<a"))
    try migrate(entity("A", "a"))
    try migrate(entity("A", "a", "b<a"))
    #expect(try [values("a"), values("b")] == [[0], [10]])
  }

  @Test func aLaterVersionThatReusesAnOldNameStartsAfresh() throws {
    try migrate(entity("A", "b<a"))
    try execute(#"INSERT INTO "A" VALUES (1, 10)"#)
    try migrate(entity("A", "a"), version: "2.0.0")
    #expect(try values("a") == [0])
  }

  @Test func aPropertyIsMergedFromOrSplitAmongSubclasses() throws {
    try migrate(entity("A", "y"), entity("B", parent: "A", "x"), entity("C", parent: "A", "x"))
    try execute(#"INSERT INTO "A" (_key, _entity, y, x, x_2) VALUES (1, 'B', 1, 2, NULL), (2, 'C', 3, NULL, 4)"#)
    try migrate(entity("A", "x"), entity("B", parent: "A", "y"), entity("C", parent: "A", "y"))
    #expect(try values("x") == [2, 4] && values("y", of: "B").first == 1 && values("y", of: "C") == [3])
  }

  @Test func aClassThatChangesItsSuperclassGetsTheDefaults() throws {
    try migrate(entity("A"), entity("B", parent: "A", "x"), entity("C", parent: "A"))
    try execute(#"INSERT INTO "A" (_key, _entity, x) VALUES (1, 'B', 5), (2, 'C', NULL)"#)
    try migrate(entity("A"), entity("B", parent: "A", "x"), entity("C", parent: "B"))
    #expect(try values("x", of: "B") == [5, 0])
    #expect(refusal { try migrate(entity("A"), entity("C")) }.contains("C has left its superclass's hierarchy"))
  }

  @Test func aRequiredLinkIsCheckedWhenItsRowsChange() throws {
    try migrate(entity("A"), entity("B", parent: "A", toOne: "A"), entity("C", parent: "A"))
    try execute(#"INSERT INTO "A" (_key, _entity, link_key) VALUES (1, 'B', 2), (2, 'C', NULL)"#)
    let movingUp = refusal { try migrate(entity("A", toOne: "A"), entity("B", parent: "A"), entity("C", parent: "A")) }
    let dropping = refusal { try migrate(entity("A"), entity("B", parent: "A", toOne: "A"), mode: .lightweightStage) }
    #expect(movingUp.contains("A.link is not optional") && dropping.contains("B.link is not optional"))
  }

  @Test func largeValuesAreRewrittenAFewAtATime() throws {
    try migrate(entity("A"))
    try execute(#"INSERT INTO "A" VALUES (1), (2), (3)"#)
    var declared = entity("A")
    declared.attributes = [
      Catalog.Attribute(name: "x", isOptional: false, columns: [Catalog.Column(.value, type: .data)])
    ]
    let migration = try Migration(database)
    var batches: [Int] = []
    migration.progress = { _, completed, _ in batches.append(completed) }
    let target = Migration.Target(catalog: Catalog(version: "1.0.0", entities: [declared])) { _, _ in
      Migration.AttributeType(makeDefault: { .data(Data(count: 4 << 20)) }, recode: { $0 })
    }
    try migration.migrate(to: target, mode: .automatic)
    #expect(batches == [2, 3])
  }
}
