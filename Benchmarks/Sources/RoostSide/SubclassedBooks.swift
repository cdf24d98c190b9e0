import Foundation
import SwiftData
import Workloads

@Model
class Publication {
  #Index<Publication>([\.year])

  var title: String
  var year: Int
  var price: Double
  var added: Date
  var isInPrint: Bool
  var genre: Genre

  init(_ values: BookValues) {
    self.title = values.title
    self.year = values.year
    self.price = values.price
    self.added = values.added
    self.isInPrint = values.isInPrint
    self.genre = values.genre
  }
}

@Model
final class PrintedBook: Publication {
  var pages: Int

  init(_ values: BookValues, pages: Int) {
    self.pages = pages
    super.init(values)
  }
}

@Model
final class RecordedBook: Publication {
  var minutes: Double

  init(_ values: BookValues, minutes: Double) {
    self.minutes = minutes
    super.init(values)
  }
}

/// Inserting and fetching, with a base class and two subclasses in turn.
struct SubclassedBooks: Side {
  private let context: ModelContext

  init(file: URL) throws {
    context = try ModelContext(file: file, models: [Publication.self, PrintedBook.self, RecordedBook.self])
  }

  func fill(with data: Dataset) throws { _ = try insert(data.books()) }
  func audit() throws -> Checksum { try fetch().checksum }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertSubclasses: try insert(data.books())
    case .fetchSubclasses: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for (number, values) in books.enumerated() {
        switch Format(ofBook: number) {
        case .plain: context.insert(Publication(values))
        case .printed(let pages): context.insert(PrintedBook(values, pages: pages))
        case .recorded(let minutes): context.insert(RecordedBook(values, minutes: minutes))
        }
      }
      try context.save()
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let books: [Publication] = try context.fetch(FetchDescriptor<Publication>())
      for book in books {
        checksum.add(book.title)
        checksum.add(book.year)
        checksum.add(book.price)
        checksum.add(book.added)
        checksum.add(book.isInPrint)
        checksum.add(book.genre.rawValue)
        if let printed = book as? PrintedBook { checksum.add(printed.pages) }
        if let recorded = book as? RecordedBook { checksum.add(recorded.minutes) }
      }
      return books
    }
  }
}
