import Foundation
import Testing

@testable import SwiftData

/// Code that rearranges a to-many one element at a time, as it would any array.
@Suite struct IndexedEditTests {
  typealias Book = Press.Book

  protocol Holder: AnyObject {
    var books: [Book] { get set }
  }

  /// What the code must do.
  final class Plain: Holder {
    var books: [Book] = []
  }

  enum Edit: CaseIterable {
    case swapNeighbours, swapEnds, rotate, insertionSort, copyReversed, replaceByLast, compact

    func apply(to list: some Holder) {
      switch self {
      case .swapNeighbours: (list.books[0], list.books[1]) = (list.books[1], list.books[0])
      case .swapEnds: (list.books[4], list.books[0]) = (list.books[0], list.books[4])
      case .rotate:
        let first = list.books[0]
        for index in 0..<4 { list.books[index] = list.books[index + 1] }
        list.books[4] = first
      case .insertionSort:
        for end in 1..<5 {
          let book = list.books[end]
          var place = end
          while place > 0, list.books[place - 1].title > book.title {
            list.books[place] = list.books[place - 1]
            place -= 1
          }
          list.books[place] = book
        }
      case .copyReversed:
        for (index, book) in Array(list.books.reversed()).enumerated() { list.books[index] = book }
      case .replaceByLast:
        list.books[1] = list.books[4]
        list.books.removeLast()
      case .compact:
        for index in 0..<3 { list.books[index] = list.books[index + 2] }
        for _ in 0..<2 { list.books.removeLast() }
      }
    }
  }

  private let books = ["D", "B", "E", "A", "C"].map { Book($0) }

  @Test(arguments: Edit.allCases, [false, true]) func eachStepFindsItsIndex(edit: Edit, isSaved: Bool) throws {
    let (plain, author, tag) = (Plain(), Press.Author("Ann", books: books), Press.Tag("x"))
    (plain.books, tag.books) = (books, books)
    let press = isSaved ? try Press(author) : try Press()
    press.context.insert(author)
    edit.apply(to: plain)
    edit.apply(to: author)
    edit.apply(to: tag)
    #expect(author.books == plain.books && tag.books == plain.books)
    #expect(books.allSatisfy { plain.books.contains($0) ? $0.author === author && $0.tags == [tag] : $0.author == nil })
    try press.context.save()
    #expect(try press.stored(author).books.map(\.title) == plain.books.map(\.title))
    #expect(try press.stored(tag).books.map(\.title) == plain.books.map(\.title))
  }

  @Test(arguments: Edit.allCases) func undoPutsAllBack(edit: Edit) throws {
    let author = Press.Author("Ann", books: books)
    let (press, undo) = (try Press(author), UndoManager())
    press.context.undoManager = undo
    undo.beginUndoGrouping()
    edit.apply(to: author)
    undo.endUndoGrouping()
    undo.undo()
    #expect(author.books == books)
  }

  @Test(arguments: 0..<4) func aRepeatThatIsLeftGoesAtTheNextChangeOfAnotherKind(ending: Int) throws {
    let author = Press.Author("Ann", books: books)
    let press = try Press(author)
    author.books[0] = author.books[1]
    #expect(author.books.map(\.title) == ["B", "B", "E", "A", "C"])
    switch ending {
    case 0: try press.context.save()
    case 1: books[2].author = nil
    case 2: author.books.append(books[1])
    default: press.context.rollback()
    }
    let expected = ["BEAC", "BAC", "BEAC", "DBEAC"][ending]
    #expect(author.books.map(\.title).joined() == expected)
    try press.context.save()
    #expect(try press.stored(author).books.map(\.title).joined() == expected)
  }
}

extension Press.Author: IndexedEditTests.Holder {}
extension Press.Tag: IndexedEditTests.Holder {}
