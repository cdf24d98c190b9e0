import Foundation
import SwiftData
import Testing

/// Pins format 2, as docs/store-format.md specifies it. A change that fails here needs a new format number.
@Suite(.only(on: .sqlite)) struct StoreFormatTests {
  struct Place: Codable {
    var city: String
    var floor: Int?
  }

  @Model class Shelf {
    #Index<Shelf>([\.name])
    @Attribute(.preserveValueOnDeletion, originalName: "title") var name = "e\u{301}"
    var place = Place(city: "Oslo")
    @Relationship(inverse: \Item.shelf) var items: [Item] = []

    init() {}
  }

  @Model final class Cabinet: Shelf {
    #Unique<Cabinet>([\.code])
    var code = UInt64.max

    override init() { super.init() }
  }

  @Model final class Item {
    var price = Decimal(string: "-10.5")
    var added = Date(timeIntervalSinceReferenceDate: 2)
    var sizes = [1.0, .nan]
    var shelf: Shelf?
    var spares: [Shelf] = []

    init() {}
  }

  @Test func aStoreIsLaidOutAsSpecified() throws {
    let store = TestStore()
    let context = try store.open(Cabinet.self)
    let (cabinet, item, shelf) = (Cabinet(), Item(), Shelf())
    context.insert(cabinet)
    context.insert(shelf)
    cabinet.items = [item]
    item.spares = [cabinet]
    try context.save()
    context.delete(shelf)
    try context.save()
    let inspector = try StoreInspector(store)
    #expect(try inspector.rows("SELECT * FROM pragma_application_id, pragma_journal_mode") == ["1383034739|wal"])
    #expect(
      try inspector.rows("SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY type DESC, name").joined(
        separator: "\n") == Self.definitions)
    // The fingerprint pins every byte of the catalog.
    #expect(
      try inspector.rows("SELECT * FROM _roost_metadata WHERE name NOT IN ('identifier', 'catalog') ORDER BY name")
        .map { $0.replacing(#/file \d+ \d+/#, with: "file INODE BIRTH") }
        == ["fingerprint|eb07a736c424882b", "format|2", "key floor|1 file INODE BIRTH", "natural order|1"])
    #expect(try inspector.rows("SELECT * FROM _roost_counters") == ["0|3", "1|2", "2|3"])
    #expect(
      try inspector.rows("SELECT hex(changes) FROM _roost_history WHERE number = 2") == ["0202010701020101052265CC8122"]
    )
    #expect(
      try inspector.rows(
        "SELECT _key, _entity, hex(name), hex(name_original), hex(name_order), place, place_city, hex(code) FROM Shelf")
        == ["1|Cabinet|C3A9|2265CC8122|6B00FE05|{}|Oslo|FFFFFFFFFFFFFFFF"])
    #expect(
      try inspector.rows("SELECT _key, price, added, sizes, shelf_key FROM Item") == [
        #"1|n798894~ -10.5|2.0|[1.0,"NaN"]|1"#
      ])
    #expect(
      try inspector.rows("SELECT member_position FROM Item_spares UNION SELECT shelf_position FROM Item") == [
        "1024", "2048",
      ])
  }

  private static let definitions = """
    CREATE TABLE "Item" ("_key" INTEGER PRIMARY KEY, "price" TEXT, "added" , "sizes" TEXT, "shelf_key" INTEGER \
    REFERENCES "Shelf", "shelf_position" INTEGER)
    CREATE TABLE "Item_spares" ("owner_key" INTEGER NOT NULL REFERENCES "Item", "member_key" INTEGER NOT NULL \
    REFERENCES "Shelf", "member_position" INTEGER, PRIMARY KEY ("owner_key", "member_key")) WITHOUT ROWID
    CREATE TABLE "Shelf" ("_key" INTEGER PRIMARY KEY, "_entity" TEXT, "name" TEXT, "name_original" TEXT, \
    "name_order" BLOB, "name_source" TEXT, "place" TEXT, "place_city" TEXT, "place_floor" INTEGER, "code" INTEGER)
    CREATE TABLE "_roost_counters" ("counter" INTEGER PRIMARY KEY, "next" INTEGER NOT NULL)
    CREATE TABLE "_roost_history" ("number" INTEGER PRIMARY KEY, "time" , "author" TEXT, "program" TEXT, "process" \
    INTEGER, "changes" BLOB)
    CREATE TABLE "_roost_metadata" ("name" TEXT PRIMARY KEY, "value" TEXT NOT NULL)
    CREATE INDEX "Item_shelf_key_shelf_position_8b2b44e1" ON "Item" ("shelf_key", "shelf_position")
    CREATE INDEX "Item_spares_member_key_58f5a922" ON "Item_spares" ("member_key")
    CREATE UNIQUE INDEX "Shelf_code_42ee3df9" ON "Shelf" ("code") WHERE "_entity" IN ('Cabinet')
    CREATE INDEX "Shelf_name_382d0f62" ON "Shelf" ("name")
    CREATE INDEX "Shelf_name_name_source_b9dad627" ON "Shelf" (("_key" + 0)) \
    WHERE (("name" IS NULL) <> ("name_source" IS NULL) OR "name" <> "name_source")
    CREATE INDEX "Shelf_name_order_a4e943a2" ON "Shelf" ("name_order")
    """
}
