import Foundation
import SwiftData
import Testing

@Suite struct RivalContextTests {
  typealias Author = Press.Author
  typealias Book = Press.Book
  typealias Tag = Press.Tag

  @Test func bothKeepWhatTheyAppend() throws {
    let ann = Author("Ann", books: [Book("A", tags: [Tag("x")])])
    let press = try Press(ann)
    let other = press.fresh()
    let theirs = try other.own(ann)
    for (author, name) in [(ann, "B"), (theirs, "C")] {
      author.books.append(Book(name))
      author.books[0].tags.append(Tag(name))
    }
    try other.save()
    try press.context.save()
    for author in [ann, try press.stored(ann)] {
      #expect(author.books.map(\.title) == ["A", "C", "B"] && author.books[0].tags.map(\.name) == ["x", "C", "B"])
    }
  }

  @Test func aReorderKeepsTheOthersAdditionsAndRemovals() throws {
    let ann = Author("Ann", books: ["A", "B", "C", "D"].map { Book($0) })
    let press = try Press(ann)
    let other = press.fresh()
    try other.own(ann).books.remove(at: 1)
    try other.own(ann).books.append(Book("E"))
    ann.books.reverse()
    try other.save()
    try press.context.save()
    #expect(ann.books.map(\.title) == ["D", "C", "A", "E"])
    #expect(try press.stored(ann).books.map(\.title) == ["D", "C", "A", "E"])
  }

  @Test func aChildMovedByBothEndsWithTheLater() throws {
    let (book, bob, cy) = (Book("A", author: Author("Ann")), Author("Bob"), Author("Cy"))
    let press = try Press(book, bob, cy)
    let other = press.fresh()
    try other.own(bob).books.append(other.own(book))
    book.author = cy
    try other.save()
    try press.context.save()
    for context in [press.context, other, press.fresh()] {
      #expect(try context.all(Author.self, by: SortDescriptor(\.name)).map(\.books.count) == [0, 0, 1])
    }
  }

  @Test func aPartnerTakenByBothEndsWithTheLater() throws {
    let (ann, bob, first, second) = (Author("Ann"), Author("Bob"), Press.Desk(), Press.Desk())
    let press = try Press(ann, bob, first, second)
    for (author, desk) in [(bob, first), (ann, second)] {
      ann.desk = nil
      try press.context.save()
      let other = press.fresh()
      try other.own(author).desk = other.own(desk)
      ann.desk = first
      try other.save()
      try press.context.save()
      for context in [press.context, other, press.fresh()] {
        #expect(try context.all(Author.self).map { $0.desk?.persistentModelID } == [first.persistentModelID, nil])
        #expect(try context.all(Press.Desk.self).map(\.user?.name) == ["Ann", nil])
      }
    }
  }

  @Test func editsToARowDeletedElsewhereAreDropped() throws {
    let (ann, tag) = (Author("Ann", books: [Book("A")]), Tag("x"))
    let press = try Press(ann, tag)
    let (book, late) = (ann.books[0], Book("B", author: ann))
    book.pages = 1
    book.tags = [tag]
    try press.fresh().delete(model: Author.self)
    try press.context.save()
    #expect(book.modelContext == nil && book.pages == 1 && ann.name == "Ann")
    #expect(tag.books == [] && late.author == nil && late.modelContext == nil)
    #expect(try press.fresh().all(Book.self) == [])
  }

  @Test func onlyTheSamePropertyConflicts() throws {
    let (book, ann, bob) = (Book("A"), Author("Ann"), Author("Bob"))
    let press = try Press(book, ann, bob)
    press.context.conflictPolicy = .throwOnMergeConflict
    let other = press.fresh()
    let theirs = try other.own(book)
    (book.title, theirs.pages) = ("B", 1)
    try other.save()
    try press.context.save()
    #expect(try press.stored(book).title == "B" && press.stored(book).pages == 1)

    let rivals = [
      ({ book.pages = 2 }, { theirs.pages = 3 }), ({ book.author = ann }, { theirs.author = try? other.own(bob) }),
    ]
    for (mine, others) in rivals {
      mine()
      others()
      try other.save()
      let error = try press.context.saveError()
      #expect(error == .mergeConflict && error.identifiers == [book.persistentModelID])
      press.context.rollback()
    }
    #expect(book.pages == 3 && book.author === bob && ann.books == [])
  }

  @Test func aLinkReadAfterTheOthersSaveIsNoConflict() throws {
    let (book, ann, bob) = (Book("A"), Author("Ann"), Author("Bob"))
    let desk = Press.Desk()
    desk.current = book
    let press = try Press(desk, ann, bob)
    let context = press.fresh()
    context.conflictPolicy = .throwOnMergeConflict
    let (ownDesk, ownBob) = (try context.own(desk), try context.own(bob))
    book.author = ann
    try press.context.save()
    #expect(ownDesk.current?.author?.name == "Ann")
    ownDesk.current?.author = ownBob
    try context.save()
    #expect(try press.stored(book).author?.name == "Bob")
  }

  @Test func countsDenyAndCascadeSeeWhatTheOtherLinked() throws {
    let (shelf, ann) = (Press.Shelf(), Author("Ann"))
    let slot = Press.Slot(on: shelf)
    let press = try Press(shelf, ann)
    let other = press.fresh()
    _ = (Press.Slot(on: try other.own(shelf)), Book("A", author: try other.own(ann)), Press.Slot(on: shelf))
    try other.save()
    #expect(try press.context.saveError().identifiers == [shelf.persistentModelID])
    press.context.rollback()
    press.context.delete(slot)
    press.context.delete(shelf)
    #expect(try press.context.saveError().identifiers == [shelf.persistentModelID])
    press.context.rollback()
    press.context.delete(ann)
    try press.context.save()
    #expect(try other.count(Book.self) == 0 && other.count(Press.Slot.self) == 2)
  }

  @Test func aSecondWriterOnTheSameThreadGetsAnError() throws {
    let press = try Press()
    let other = press.fresh()
    other.insert(Tag("b"))
    try press.context.transaction {
      press.context.insert(Tag("a"))
      #expect(throws: SwiftDataError.storeUnavailable) { try other.save() }
    }
    try other.save()
    #expect(try other.all(Tag.self).map(\.name) == ["a", "b"])
  }
}
