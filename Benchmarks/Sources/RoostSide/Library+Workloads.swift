import Foundation
import SwiftData
import Workloads

extension Library {
  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .insert: try insert(data.books())
    case .insertGraph: try insertGraph(data.authors(), data.books())
    case .fetch: try fetch()
    case .lookup: try lookUp(data.namesToLookUp())
    case .filter: try filter(from: data.yearsToFilterFrom())
    case .walk: try walk()
    case .update: try update()
    case .cascade: try cascade()
    case .smallSaves: try saveOneByOne(data.extraBooks())
    case .insertByAuthor: try insertByAuthor(data.authors(), data.books())
    case .importRows: try importRows(authorCount: data.importedAuthorCount)
    default: throw unknown(workload)
    }
  }

  private func insert(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for values in books { context.insert(Book(values)) }
      try context.save()
    }
  }

  private func insertGraph(_ authors: [AuthorValues], _ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for (position, values) in authors.enumerated() {
        let author = Author(values)
        context.insert(author)
        for book in books[Dataset.books(ofAuthor: position)] { author.books.append(Book(book)) }
      }
      try context.save()
    }
  }

  private func fetch() throws -> Sample {
    try Sample.measure { checksum in
      let books: [Book] = try context.fetch(FetchDescriptor<Book>())
      for book in books { checksum.add(book) }
      return books
    }
  }

  private func lookUp(_ names: [String]) throws -> Sample {
    try Sample.measure { checksum in
      for name in names {
        let predicate: Predicate<Author> = #Predicate<Author> { $0.name == name }
        guard let author = try context.fetch(FetchDescriptor<Author>(predicate: predicate)).first else {
          throw Failure("\(name) was not found.")
        }
        checksum.add(author)
      }
    }
  }

  private func filter(from years: [Int]) throws -> Sample {
    try Sample.measure { checksum in
      for year in years {
        var descriptor = FetchDescriptor<Book>(
          predicate: #Predicate<Book> { $0.year >= year },
          sortBy: [SortDescriptor(\.year)]
        )
        descriptor.fetchLimit = Dataset.pageSize
        for book in try context.fetch(descriptor) { checksum.add(book) }
      }
    }
  }

  private func walk() throws -> Sample {
    try Sample.measure { checksum in
      for author in try context.fetch(FetchDescriptor<Author>()) {
        checksum.add(author)
        for book in author.books { checksum.add(book) }
      }
    }
  }

  private func update() throws -> Sample {
    try Sample.measure { _ in
      let books: [Book] = try context.fetch(FetchDescriptor<Book>())
      for book in books { book.price += 1 }
      try context.save()
      return books
    }
  }

  private func cascade() throws -> Sample {
    try Sample.measure { checksum in
      let authors: [Author] = try context.fetch(FetchDescriptor<Author>())
      checksum.add(authors.count)
      for author in authors { context.delete(author) }
      try context.save()
    }
  }

  private func saveOneByOne(_ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for values in books {
        context.insert(Book(values))
        try context.save()
      }
    }
  }

  private func insertByAuthor(_ authors: [AuthorValues], _ books: [BookValues]) throws -> Sample {
    try Sample.measure { _ in
      for (position, values) in authors.enumerated() {
        let author = Author(values)
        context.insert(author)
        for book in books[Dataset.books(ofAuthor: position)] { insert(Book(book), by: author) }
      }
      try context.save()
    }
  }

  /// One context does it all, so its memory stays level only if it lets go of what it has saved.
  private func importRows(authorCount: Int) throws -> Sample {
    try Sample.measure { _ in
      for start in stride(from: 0, to: authorCount, by: Dataset.authorsPerSave) {
        for position in start..<min(start + Dataset.authorsPerSave, authorCount) {
          let author = Author(Dataset.author(position))
          context.insert(author)
          for number in Dataset.books(ofAuthor: position) { insert(Book(Dataset.book(number)), by: author) }
        }
        try context.save()
      }
    } check: { _, checksum in
      let reader = ModelContext(context.container)
      checksum.add(try reader.fetchCount(FetchDescriptor<Author>()))
      checksum.add(try reader.fetchCount(FetchDescriptor<Book>(predicate: #Predicate<Book> { $0.author != nil })))
      let name: String = Dataset.author(authorCount - 1).name
      for author in try reader.fetch(FetchDescriptor<Author>(predicate: #Predicate<Author> { $0.name == name })) {
        for book in author.books { checksum.add(book) }
      }
    }
  }

  private func insert(_ book: Book, by author: Author) {
    context.insert(book)
    book.author = author
  }
}
