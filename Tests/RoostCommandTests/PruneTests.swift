import Foundation
import RoostStore
import SwiftData
import Testing

@Suite struct PruneTests {
  let bench: Workbench
  let store: String

  init() throws {
    bench = try Workbench()
    store = try bench.library()
  }

  /// Opens the store as a program would that declares what `edit` leaves of the models.
  func declare(_ edit: (inout [String: Catalog.Entity]) -> Void) throws {
    let migration = try Migration(bench.database(at: store))
    var catalog = migration.catalog
    var entities = Dictionary(uniqueKeysWithValues: catalog.shape.map { ($0.name, $0) })
    edit(&entities)
    catalog.entities = catalog.entities.compactMap { entities[$0.name] }
    try migration.migrate(to: Migration.Target(catalog: catalog) { _, _ in nil }, mode: .automatic)
    _ = try migration.commit()
  }

  func retireMuch() throws {
    try declare { entities in
      (entities["Atlas"], entities["Tag"]) = (nil, nil)
      entities["Book"]?.attributes.removeAll { $0.name == "pages" }
      entities["Book"]?.relationships.removeAll { $0.name == "tags" }
      entities["Author"]?.attributes[0].columns.removeAll { $0.path == ["since"] }
    }
  }

  @Test func retiredPartsAreListedAndKept() throws {
    #expect(try bench.roost("prune", store, "--drop").lines == ["\(store) has nothing that is retired."])
    try retireMuch()
    let before = try bench.bytes(of: store)
    let expected = """
      member        Author.address.since  1 value   column address_since of Author
      attribute     Book.pages            3 values  column pages of Book
      relationship  Book.tags             4 links   table Book_tags
      model         Tag                   2 rows    table Tag
      relationship  Tag.books             4 links   table Book_tags
      model         Atlas                 1 row     column maps of Book

      Nothing was changed. To drop 6 retired parts for good, add --drop.

      """
    #expect(try bench.roost("prune", store).output == expected)
    #expect(try bench.bytes(of: store) == before)

    let export = try bench.roost("export", store).output
    #expect(export.contains(#"{"_columns":{"pages":474},"_key":1,"_model":"Book""#))
    try bench.roost("import", bench.path("new"), input: export)
    try bench.expectEqual(store, bench.path("new"))
    #expect(try !bench.roost("export", store, "--model", "Book").output.contains("pages"))
  }

  @Test func whatAMovedAttributeLeavesBehindIsExported() throws {
    try declare { $0["Book"]?.indexes = [] }
    try declare { entities in
      let title = entities["Book"]?.attributes.popLast()
      entities["Atlas"]?.attributes += [title].compactMap { $0 }
      entities["Atlas"]?.indexes = [Catalog.Index(paths: [["title"]], isUnique: false)]
    }
    let export = try bench.roost("export", store).output
    #expect(export.contains(#"{"_columns":{"title":"Emma"},"_key":1,"_model":"Book""#))
    try bench.roost("import", bench.path("new"), input: export)
    try bench.expectEqual(store, bench.path("new"))
  }

  @Test func droppingLeavesJustWhatIsDeclared() throws {
    try retireMuch()
    #expect(try bench.roost("prune", store, "--drop").lines.last == "Dropped 6 retired parts.")
    #expect(try bench.roost("prune", store, "--json").output.contains(#""retired":[]"#))
    try bench.roost("check", store)
    // A copy has only the tables, columns and indexes that the catalog calls for.
    try bench.roost("copy", store, bench.path("new"))
    try bench.expectEqual(store, bench.path("new"))

    let books = try Library.open(store, version: .init(2, 0, 0)).fetch(FetchDescriptor<Library.Book>())
    #expect(books.map { "\($0.title) \($0.pages) \($0.tags.count)" } == ["Emma 0 0", "Persuasion 0 0"])
    #expect(books[0].author?.address == Library.Address(town: "Chawton"))
  }

  @Test func rowsThatOthersNeedAreNotDropped() throws {
    try declare {
      $0["Portrait"]?.relationships.append(.init(name: "book", destination: "Book", isToMany: false, isOptional: true))
    }
    try bench.execute("UPDATE Portrait SET book_key = 3", on: store)
    try declare { entities in
      entities["Portrait"]?.relationships[0].isOptional = false
      entities["Atlas"] = nil
    }
    let before = try bench.contents(of: store)
    try bench.expectFailure("prune", store, "--drop", saying: "Portrait.book is not optional")
    #expect(try bench.contents(of: store) == before)
  }
}
