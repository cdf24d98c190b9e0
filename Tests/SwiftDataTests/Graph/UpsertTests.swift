import Foundation
import SwiftData
import Testing

@Suite struct UpsertTests {
  typealias Author = Press.Author
  typealias Book = Press.Book
  typealias Tag = Press.Tag

  @Test(arguments: [true, false]) func theRowKeepsItsIdentifierAndTakesTheNewcomer(isLive: Bool) throws {
    let ann = Author("Ann", email: "a", age: 1, books: [Book("A"), Book("B")])
    ann.desk = Press.Desk()
    let press = try Press(ann)
    let context = isLive ? press.context : press.fresh()
    let (first, last) = (Author("Ann", age: 2, books: [Book("C")]), Author("Ann", age: 3, books: [Book("D")]))
    context.insert(first)
    context.insert(last)
    let temporary = first.persistentModelID
    try context.save()

    let survivor = isLive ? ann : last
    #expect(try context.all(Author.self) == [survivor])
    #expect(survivor.books.allSatisfy { $0.author === survivor })
    #expect(context.model(for: temporary) === survivor)
    for author in [first, last, survivor, try press.stored(ann)] {
      #expect(author.persistentModelID == ann.persistentModelID)
      #expect(author.age == 3 && author.email == nil && author.desk != nil)
      #expect(author.books.map(\.title) == ["A", "B", "C", "D"])
    }
    first.age = 4
    try context.save()
    #expect(try press.stored(ann).age == 4)
  }

  @Test func newcomersWithoutARowCollapseIntoTheLast() throws {
    let (first, last) = (Author("Ann", age: 1, books: [Book("A")]), Author("Ann", age: 2, books: [Book("B")]))
    first.desk = Press.Desk()
    let press = try Press()
    press.context.insert(first)
    press.context.insert(last)
    let temporary = first.persistentModelID
    try press.context.save()
    #expect(try press.context.all(Author.self) == [last])
    #expect(press.context.model(for: temporary) === last)
    let stored = try press.stored(first)
    #expect(stored.age == 2 && stored.desk != nil && stored.books.map(\.title) == ["A", "B"])
  }

  @Test(arguments: [true, false]) func linksToANewcomerMoveToTheRowAndKeepTheirPlaces(isLive: Bool) throws {
    let press = try Press(Tag("a"), Tag("b"), Book("Old", number: 1))
    let context = isLive ? press.context : press.fresh()
    let book = Book("New", tags: [Tag("b"), Tag("c"), Tag("a"), Tag("b")])
    let (desk, again) = (Press.Desk(), Book("Again", number: 1))
    (desk.current, desk.pile) = (again, [again, book])
    let author = Author("Ann", books: [again, book])
    context.insert(desk)
    try context.save()
    for desk in [desk, try press.stored(desk)] {
      #expect(desk.pile.map(\.title) == ["Again", "New"] && desk.current === desk.pile.first)
      #expect(desk.pile.last?.tags.map(\.name) == ["b", "c", "a"])
    }
    #expect(try press.stored(author).books.map(\.title) == ["Again", "New"])
    #expect(try context.count(Book.self) == 2 && context.count(Tag.self) == 3)
  }

  @Test(arguments: [true, false]) func importingAGraphAgainKeepsItsOrder(isLive: Bool) throws {
    let ann = Author("Ann", books: [Book("A", tags: [Tag("x"), Tag("y")]), Book("B")])
    let press = try Press(ann)
    let identifiers = ann.books.map(\.persistentModelID)
    let context = isLive ? press.context : press.fresh()
    let again = Author("Ann", books: [Book("C"), Book("A", pages: 9, tags: [Tag("z"), Tag("x")])])
    context.insert(again)
    try context.save()
    for author in [again, try press.stored(ann)] {
      #expect(author.books.map(\.title) == ["A", "B", "C"])
      #expect(author.books.prefix(2).map(\.persistentModelID) == identifiers)
      #expect(author.books[0].pages == 9 && author.books[0].tags.map(\.name) == ["x", "y", "z"])
    }
  }

  @Test func parentsComeFirstWithinOneClass() throws {
    func path(_ names: String...) -> Press.Folder {
      names.reduce(Press.Folder("root", drive: 1)) { Press.Folder($1, in: $0) }
    }
    let deepest = path("a", "b", "c")
    let context = try Press(deepest).fresh()
    let again = path("a", "b", "c")
    for folder in [again, path("a", "d", "e"), path("a", "d", "e")] { context.insert(folder) }
    try context.save()
    #expect(again.persistentModelID == deepest.persistentModelID)
    #expect(try context.all(Press.Folder.self).map(\.name).sorted() == ["a", "b", "c", "d", "e", "root"])
  }

  @Test func aKeyHoldsAcrossSubclasses() throws {
    let genre = Press.Genre("a", rank: 1)
    let press = try Press(genre)
    press.context.insert(Press.Genre("a", rank: 2))
    try press.context.save()
    #expect(try press.stored(genre).rank == 2)
    let plain = Tag("a")
    press.context.insert(plain)
    #expect(try press.context.saveError().identifiers == [plain.persistentModelID])
  }

  @Test func nilNeverClashes() throws {
    let press = try Press(Book("A"), Book("A"))
    press.context.insert(Book("A"))
    try press.context.save()
    #expect(try press.fresh().count(Book.self) == 3)
  }

  @Test(arguments: [true, false]) func aDeletedOrCascadedRowGivesUpItsKey(isLive: Bool) throws {
    let ann = Author("Ann", books: [Book("A", number: 1, tags: [Tag("x")])])
    let press = try Press(ann)
    let old = [ann.persistentModelID, ann.books[0].persistentModelID]
    let context = isLive ? press.context : press.fresh()
    context.delete(try context.own(ann))
    let (author, book) = (Author("Ann"), Book("B", number: 1))
    context.insert(author)
    context.insert(book)
    try context.save()
    #expect(Set(old).isDisjoint(with: [author.persistentModelID, book.persistentModelID]))
    #expect(try press.stored(book).tags == [] && press.stored(author).books == [])
  }

  @Test func keysCanBeSwappedButNotShared() throws {
    let (ann, bob) = (Author("Ann"), Author("Bob"))
    let press = try Press(ann, bob)
    ann.name = "Bob"
    let error = try press.context.saveError()
    #expect(SwiftDataError.uniquenessConflict ~= error && error.identifiers == [ann.persistentModelID])
    bob.name = "Ann"
    try press.context.save()
    #expect(try press.stored(ann).name == "Bob" && press.stored(bob).name == "Ann")
  }

  @Test func aNewcomerThatClashesWithTwoRowsThrows() throws {
    let press = try Press(Author("Ann"), Author("Bob", email: "b"))
    let both = Author("Ann", email: "b")
    press.context.insert(both)
    #expect(try press.context.saveError().identifiers == [both.persistentModelID])
    both.email = "a"
    try press.context.save()
    #expect(try press.fresh().all(Author.self).map(\.email) == ["a", "b"])
  }

  @Test func aPolicyMakesEveryClashThrow() throws {
    let context = try Press(Tag("a")).context
    context.conflictPolicy = .throwOnUniquenessConflict
    for names in [["a"], ["b", "b"]] {
      for name in names { context.insert(Tag(name)) }
      #expect(SwiftDataError.uniquenessConflict ~= (try context.saveError()))
      context.rollback()
    }
  }

  @Test(arguments: [true, false]) func aFailedSaveGivesTheNewcomersBack(isLive: Bool) throws {
    let ann = Author("Ann", age: 1, books: [Book("A")])
    let press = try Press(ann)
    let context = isLive ? press.context : press.fresh()
    let (again, empty) = (Author("Ann", age: 2, books: [Book("B")]), Press.Shelf())
    context.insert(again)
    context.insert(empty)
    let temporary = again.persistentModelID
    #expect(try context.saveError().identifiers == [empty.persistentModelID])
    #expect(again.persistentModelID == temporary && again.age == 2 && again.books.map(\.author) == [again])
    #expect(ann.age == 1 && ann.books.count == 1)
    context.delete(empty)
    try context.save()
    #expect(try press.stored(ann).books.map(\.title) == ["A", "B"])
  }

  @Test(arguments: [true, false]) func anAbandonedTransactionCanBeRunAgainWithItsNewcomers(isLive: Bool) throws {
    let ann = Author("Ann", age: 1, books: [Book("A")])
    let press = try Press(ann)
    let context = isLive ? press.context : press.fresh()
    let again = Author("Ann", age: 2, books: [Book("B")])
    #expect(throws: Press.Abandoned.self) {
      try context.transaction {
        context.insert(again)
        try context.save()
        again.age = 5
        throw Press.Abandoned()
      }
    }
    #expect(again.modelContext == nil && again.age == 2 && again.books.map(\.author) == [again])
    #expect(try context.own(ann).age == 1 && context.own(ann).books.map(\.title) == ["A"])
    try context.transaction { context.insert(again) }
    #expect(try press.stored(ann).age == 2 && press.stored(ann).books.map(\.title) == ["A", "B"])
  }

  @Test(.except(on: .custom, "It takes snapshots."), arguments: [true, false])
  func manyUpsertsTakeFewStatements(isLive: Bool) throws {
    func author(pages: Int) -> Author {
      Author("Ann", books: (0..<1024).map { (number: Int) in Book("A\(number)", number: number, pages: pages) })
    }
    func count(in press: Press) throws -> Int {
      let context = isLive ? press.context : press.fresh()
      context.insert(author(pages: 2))
      return try press.container.statements { try context.save() }.count
    }
    let press = try Press(author(pages: 1))
    #expect(try count(in: press) < 40)
    #expect(try press.fresh().all(Book.self).map(\.pages) == Array(repeating: 2, count: 1024))
  }

  @Test func theTextOfAClashNamesTheConstantThatCatchesJustIt() throws {
    let ann = Author("Ann")
    let press = try Press(ann, Author("Bob"))
    ann.name = "Bob"
    #expect(try press.context.saveError().description.contains("modelValidationFailure (uniquenessConflict)"))
  }
}
