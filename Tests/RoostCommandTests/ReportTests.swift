import CSQLite
import Foundation
import RoostStore
import SwiftData
import Testing

@Suite struct ReportTests {
  let bench: Workbench
  let store: String

  init() throws {
    bench = try Workbench()
    store = try bench.library()
  }

  @Test func inspectShowsEachModel() throws {
    let output = try bench.roost("inspect", store).output
    let expected = """
      Author (2 rows)
        name      text       preserved on deletion
        address   struct?
          .town   text
          .since  date?
        books     [Book]     inverse Book.author, on delete cascade, at most 3
        portrait  Portrait?  inverse Portrait.sitter, on delete nullify
        friends   [Author]   inverse Author.friends, on delete nullify
        unique (name)
      """
    for part in [expected, "Book (2 rows, subclasses: Atlas)", "  index (title)", "Atlas: Book (1 row)", "3 saves"] {
      #expect(output.contains(part))
    }
  }

  @Test func inspectGivesJSON() throws {
    struct Report: Decodable {
      struct Part: Decodable {
        let name: String
        let rows: Int
      }
      let format, bytes: Int
      let schemaVersion: String
      let models, tables: [Part]
    }
    let report = try bench.roost("inspect", store, "--json").decode(Report.self)
    let rows = Dictionary(uniqueKeysWithValues: report.models.map { ($0.name, $0.rows) })
    #expect(rows == ["Author": 2, "Book": 2, "Atlas": 1, "Tag": 2, "Portrait": 2])
    #expect(report.tables.first { $0.name == "Book_tags" }?.rows == 4)
    #expect(try report.bytes == bench.bytes(of: store).count)
    #expect(report.format == 2 && report.schemaVersion == "1.0.0")
  }

  @Test func applesFilesAreInspectedAndNothingElse() throws {
    let file = bench.path("apple.store")
    try bench.execute(
      """
      CREATE TABLE Z_METADATA (Z_VERSION INTEGER PRIMARY KEY, Z_UUID VARCHAR(255), Z_PLIST BLOB); \
      CREATE TABLE Z_PRIMARYKEY (Z_ENT INTEGER PRIMARY KEY, Z_NAME VARCHAR, Z_SUPER INTEGER, Z_MAX INTEGER); \
      CREATE TABLE ZNOTE (Z_PK INTEGER PRIMARY KEY, Z_ENT INTEGER, Z_OPT INTEGER, ZTEXT VARCHAR); \
      INSERT INTO Z_PRIMARYKEY VALUES (1, 'Note', 0, 2); INSERT INTO ZNOTE VALUES (1, 1, 1, 'a'), (2, 1, 1, 'b')
      """, on: file)
    let before = try bench.bytes(of: file)
    #expect(try bench.roost("inspect", file).output.contains("Note (2 rows)\n  text  text"))
    #expect(try bench.roost("diagram", file).output.contains("class Note {"))
    try bench.expectFailure("export", file, saying: "Apple's SwiftData")
    #expect(try bench.bytes(of: file) == before && bench.files == ["apple.store", "library.store"])
    var database: OpaquePointer?
    sqlite3_open(file, &database)
    sqlite3_exec(database, "UPDATE ZNOTE SET Z_ENT = 9 WHERE Z_PK = 2", nil, nil, nil)
    sqlite3_close(database)
    try bench.expectFailure("inspect", file, saying: "no known class")
  }

  @Test func aDiagramDrawsEachPairOfInversesOnce() throws {
    let mermaid = try bench.roost("diagram", store).lines
    #expect(mermaid.first == "classDiagram" && mermaid.contains("  Book <|-- Atlas"))
    let edges = [
      #"  Author "0..1" -- "0..3" Book : books (cascade) / author"#,
      #"  Author "1" -- "0..1" Portrait : portrait / sitter"#,
      #"  Author --> "*" Author : friends"#, #"  Book "*" -- "1..*" Tag : tags / books"#,
    ]
    #expect(mermaid.filter { $0.contains(" : ") } == edges)
    let dot = try bench.roost("diagram", store, "--format", "dot").lines
    #expect(try bench.roost("diagram", store, "--format", "graphviz").lines == dot)
    #expect(dot.contains(#"  "Book" [label="Book\ntitle: text\lpages: integer\l"];"#))
    #expect(dot.count { $0.contains(" -> ") } == 5)
  }

  @Test func aNameStaysText() throws {
    let name = "a\"]<b>&\\\n\u{1B}"
    var entity = Catalog.Entity(name: name)
    entity.attributes = [
      Catalog.Attribute(name: "x}", isOptional: true, columns: [Catalog.Column(.value, type: .bool)])
    ]
    let migration = try Migration(bench.database(at: bench.path("odd")))
    try migration.migrate(
      to: .init(catalog: Catalog(version: "1", entities: [entity])) { _, _ in nil }, mode: .automatic)
    _ = try migration.commit()
    let mermaid = try bench.roost("diagram", bench.path("odd")).lines
    #expect(mermaid[1...2] == [##"  class model0["a#34;#93;#60;b#62;#38;#92;#10;#27;"] {"##, "    bool? x#125;"])
    let dot = try bench.roost("diagram", bench.path("odd"), "--format=dot").output
    #expect(dot.contains(#""a\"]<b>&amp;\\\\u000a\\u001b" [label="#))
    #expect(try bench.roost("inspect", bench.path("odd")).lines.contains(#"a"]<b>&\\u000a\u001b (0 rows)"#))
  }

  @Test func historyNamesWhatEachSaveChanged() throws {
    let lines = try bench.roost("history", store).lines
    #expect(lines.contains("  insert 3 Author: 1-3"))
    #expect(lines.suffix(4).first?.hasSuffix("[\(getpid())]  by editor") == true)
    #expect(lines.suffix(3).first == "  update 1 Book (pages): 1" && lines.last == "  delete 1 Author: 3")
    let json = try bench.roost("history", store, "--json", "--after", "2").lines
    let changes = #"[{"count":1,"keys":[[3,3]],"kind":"delete","model":"Author","properties":["name"]}]"#
    #expect(
      json.count == 1 && json[0].hasPrefix(#"{"author":"editor","changes":\#(changes),"content":"changes","number":3"#))
  }

  @Test func historyGoesOnPastGapsAndDamage() throws {
    try bench.execute(
      "UPDATE _roost_history SET changes = x'ff' WHERE number = 1; INSERT INTO _roost_history (number) VALUES (4)",
      on: store)
    let lines = try bench.roost("history", store).lines
    #expect(lines.count == 6 && lines.first == "1  (damaged)" && lines.last == "4  (a gap: no record is kept)")
  }
}
