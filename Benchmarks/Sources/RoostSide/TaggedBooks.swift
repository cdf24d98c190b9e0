import Foundation
import SwiftData
import Workloads

/// Inserting and fetching, with many-to-many links on every book.
struct TaggedBooks: Side {
  private let library: Library
  private var context: ModelContext { library.context }

  init(file: URL) throws { library = try Library(file: file) }

  func fill(with data: Dataset) throws { _ = try insert(data.books(), tagNames: data.tagNames()) }
  func audit() throws -> Checksum { try library.audit() }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insertTagged: try insert(data.books(), tagNames: data.tagNames())
    case .fetchTagged: try fetch()
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues], tagNames: [String]) throws -> Sample {
    try Sample.measure { _ in
      let tags: [Tag] = tagNames.map { Tag(name: $0) }
      for tag in tags { context.insert(tag) }
      for (number, values) in books.enumerated() {
        let book = Book(values)
        let (first, second): (Int, Int) = Dataset.tags(ofBook: number)
        context.insert(book)
        book.tags = [tags[first], tags[second]]
      }
      try context.save()
      return tags
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      var descriptor = FetchDescriptor<Book>()
      descriptor.relationshipKeyPathsForPrefetching = [\.tags]
      let books: [Book] = try context.fetch(descriptor)
      for book in books {
        checksum.add(book)
        for tag in book.tags { checksum.add(tag.name) }
      }
      return books
    }
  }
}
