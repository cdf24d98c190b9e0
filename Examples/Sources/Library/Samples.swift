import SwiftData

enum Samples {
  private static let books: KeyValuePairs<String, [(title: String, year: Int, tags: [String])]> = [
    "H. G. Wells": [
      ("The Time Machine", 1895, ["Science fiction"]),
      ("The Island of Doctor Moreau", 1896, ["Gothic", "Science fiction"]),
      ("The War of the Worlds", 1898, ["Science fiction"]),
    ],
    "Jane Austen": [
      ("Sense and Sensibility", 1811, ["Romance"]),
      ("Pride and Prejudice", 1813, ["Romance", "Satire"]),
      ("Emma", 1815, ["Romance", "Satire"]),
      ("Northanger Abbey", 1817, ["Gothic", "Satire"]),
    ],
    "Mary Shelley": [
      ("Frankenstein", 1818, ["Gothic", "Science fiction"]),
      ("The Last Man", 1826, ["Science fiction"]),
    ],
  ]

  /// Tag names are unique, so the save merges the tags that are made more than once.
  static func insert(into context: ModelContext) {
    for (name, books) in books {
      let author = Author(name: name)
      context.insert(author)
      for (title, year, tags) in books {
        let book = Book(title: title, year: year)
        author.books.append(book)
        book.tags = tags.map { Tag(name: $0) }
      }
    }
  }
}
