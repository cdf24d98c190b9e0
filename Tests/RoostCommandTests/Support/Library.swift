import Foundation
import SwiftData

/// The models of the command's tests.
enum Library {
  struct Address: Codable, Equatable {
    var town: String
    var since: Date?
  }

  @Model final class Author {
    @Attribute(.unique, .preserveValueOnDeletion) var name: String
    var address: Address?
    @Relationship(deleteRule: .cascade, maximumModelCount: 3, inverse: \Book.author) var books: [Book] = []
    @Relationship(inverse: \Portrait.sitter) var portrait: Portrait?
    @Relationship(inverse: Library.friends) var friends: [Author] = []

    init(_ name: String) { self.name = name }
  }

  @Model class Book {
    #Index<Book>([\.title])
    var title: String
    var pages = 0
    var author: Author?
    @Relationship(minimumModelCount: 1, inverse: \Tag.books) var tags: [Tag] = []

    init(_ title: String) { self.title = title }
  }

  @Model final class Atlas: Book {
    var maps: [String] = []

    override init(_ title: String) { super.init(title) }
  }

  @Model final class Tag {
    var isPublic = true
    var books: [Book] = []

    init() {}
  }

  @Model final class Portrait {
    @Attribute(.externalStorage) var image = Data([1, 2, 3])
    var sitter: Author

    init(of sitter: Author) { self.sitter = sitter }
  }

  // A property cannot name itself in its own macro.
  static var friends: AnyKeyPath { \Author.friends }

  static func open(
    _ path: String, _ models: [any PersistentModel.Type] = [Author.self, Atlas.self],
    version: Schema.Version = .init(1, 0, 0)
  ) throws
    -> ModelContext
  {
    let configuration = ModelConfiguration(url: URL(filePath: path))
    return ModelContext(try ModelContainer(for: Schema(models, version: version), configurations: configuration))
  }

  /// A store of three saves. Authors are 1 and 2, books 1 to 3 (3 is an atlas), tags 1 and 2, portraits 1 and 2.
  static let file: Result<Data, any Error> = Result {
    let bench = try Workbench()
    try fill(open(bench.path("library.store")))
    return try bench.bytes(of: bench.path("library.store"))
  }

  private static func fill(_ context: ModelContext) throws {
    let (austen, twain, gone) = (Author("Jane Austen"), Author("Mark Twain"), Author("Anonymous"))
    let (books, tags) = ([Book("Emma"), Book("Persuasion"), Atlas("Rivers")], [Tag(), Tag()])
    for author in [austen, twain, gone] { context.insert(author) }
    for book in books { context.insert(book) }
    for tag in tags { context.insert(tag) }
    for author in [austen, twain] { context.insert(Portrait(of: author)) }
    austen.address = Address(town: "Chawton", since: Date(timeIntervalSinceReferenceDate: -6_042_729_600.25))
    (austen.books, twain.books, austen.friends) = ([books[1], books[0]], [books[2]], [twain])
    (books[0].tags, books[1].tags, books[2].tags) = ([tags[1], tags[0]], [tags[0]], [tags[1]])
    (books[2] as? Atlas)?.maps = ["Mississippi"]
    try context.save()
    context.author = "editor"
    books[0].pages = 474
    try context.save()
    context.delete(gone)
    try context.save()
  }
}

extension Workbench {
  /// Puts the library's store in the folder, and returns its path.
  func library() throws -> String {
    try Library.file.get().write(to: URL(filePath: path("library.store")))
    return path("library.store")
  }
}

extension Workbench.Outcome {
  func decode<T: Decodable>(_ type: T.Type) throws -> T { try JSONDecoder().decode(type, from: Data(output.utf8)) }
}

extension SeededRandom {
  mutating func roll(_ bound: Int) -> Int { Int.random(in: 0..<bound, using: &self) }
}
