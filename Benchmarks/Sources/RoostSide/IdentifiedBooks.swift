import Foundation
import SwiftData
import Workloads

@Model
final class IdentifiedBook {
  #Index<IdentifiedBook>([\.year])

  var id: UUID = UUID()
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

/// Inserting and fetching, with a default that is evaluated for each model.
struct IdentifiedBooks: Side {
  private let context: ModelContext

  init(file: URL) throws { context = try ModelContext(file: file, models: [IdentifiedBook.self]) }

  func fill(with data: Dataset) throws { _ = try insert(data.books()) }
  func audit() throws -> Checksum { try fetch().checksum }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertUUID: try insert(data.books())
    case .fetchUUID: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for values in books { context.insert(IdentifiedBook(values)) }
      try context.save()
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let books: [IdentifiedBook] = try context.fetch(FetchDescriptor<IdentifiedBook>())
      for book in books {
        checksum.add(book.title)
        checksum.add(book.year)
        checksum.add(book.price)
        checksum.add(book.added)
        checksum.add(book.isInPrint)
        checksum.add(book.genre.rawValue)
        checksum.add(book.id)
      }
      return books
    } check: { (books: [IdentifiedBook], checksum) in
      checksum.add(Set(books.map(\.id)).count)
    }
  }
}
