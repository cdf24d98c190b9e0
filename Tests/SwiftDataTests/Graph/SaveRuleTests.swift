import Foundation
import SwiftData
import Testing

@Suite struct SaveRuleTests {
  typealias Author = Press.Author
  typealias Book = Press.Book
  typealias Tag = Press.Tag

  @Test func aBrokenCountOrRequiredLinkNamesItsModelAndCanBeMended() throws {
    let (shelf, spare) = (Press.Shelf(), Press.Shelf())
    let slot = Press.Slot(on: shelf)
    let press = try Press(shelf)
    press.context.insert(spare)
    #expect(try press.context.saveError().identifiers == [spare.persistentModelID])
    shelf.slots = [Press.Slot(on: spare)]
    #expect(try press.context.saveError().identifiers == [slot.persistentModelID])
    #expect(try press.fresh().count(Press.Shelf.self) == 1)
    slot.shelf = spare
    try press.context.save()
    #expect(try press.fresh().all(Press.Shelf.self).map(\.slots.count) == [1, 1])
    #expect(throws: SwiftDataError.modelValidationFailure) { try press.context.delete(model: Press.Slot.self) }
  }

  @Test func modelsOfAnAbandonedTransactionKeepTheirLinksToEachOther() throws {
    let press = try Press()
    let ann = Author("Ann", books: [Book("A"), Book("B")])
    #expect(throws: Press.Abandoned.self) {
      try press.context.transaction {
        press.context.insert(ann)
        try press.context.save()
        try press.context.delete(model: Book.self, where: #Predicate { $0.title == "B" })
        ann.books.append(Book("C"))
        throw Press.Abandoned()
      }
    }
    #expect(try press.context.count(Book.self) == 0)
    #expect(ann.books.map(\.title).sorted() == ["A", "C"])
    try press.context.transaction { press.context.insert(ann) }
    #expect(try press.stored(ann).books.map(\.title) == ann.books.map(\.title))
  }

  @Test func aBatchUpdateReachesLoadedModelsAndKeepsTheirEdits() throws {
    let (short, long) = (Book("A", number: 1, pages: 1), Book("B", number: 2, pages: 100))
    let press = try Press(short, long)
    long.title = "C"
    let count = try press.context.update(
      model: Book.self, where: #Predicate { $0.pages > 10 }, .set(\.pages, to: 7), .set(\.number, to: nil))
    #expect(count == 1 && short.pages == 1 && long.pages == 7 && long.number == nil && long.title == "C")
    #expect(try press.stored(long).pages == 7 && press.stored(long).title == "B")
  }

  @Test func aBatchUpdateThatFailsChangesNothing() throws {
    let book = Book("A", number: 1)
    let press = try Press(book, Book("B", number: 2))
    #expect(throws: SwiftDataError.modelValidationFailure) {
      try press.context.update(model: Book.self, .set(\.number, to: 3))
    }
    #expect(throws: SwiftDataError.unsupportedKeyPath) {
      try press.context.update(model: Book.self, .set(\.tags, to: []))
    }
    #expect(throws: Press.Abandoned.self) {
      try press.context.transaction {
        try press.context.update(model: Book.self, .set(\.pages, to: 5))
        #expect(book.pages == 5)
        throw Press.Abandoned()
      }
    }
    #expect(try book.pages == 0 && press.fresh().all(Book.self).map(\.number) == [1, 2])
  }
}
