import SwiftData
import Testing

/// Everyday models, and a store for them.
struct Press {
  @Model final class Author {
    @Attribute(.unique) var name: String
    @Attribute(.unique) var email: String?
    var age = 0
    @Relationship(deleteRule: .cascade, inverse: \Book.author) var books: [Book] = []
    @Relationship(inverse: \Desk.user) var desk: Desk?

    init(_ name: String, email: String? = nil, age: Int = 0, books: [Book] = []) {
      (self.name, self.email, self.age) = (name, email, age)
      self.books = books
    }
  }

  @Model final class Book {
    #Unique<Book>([\.title, \.author], [\.number])
    var title: String
    var number: Int?
    var pages = 0
    var author: Author?
    @Relationship(inverse: \Tag.books) var tags: [Tag] = []

    init(_ title: String, number: Int? = nil, pages: Int = 0, author: Author? = nil, tags: [Tag] = []) {
      (self.title, self.number, self.pages) = (title, number, pages)
      self.author = author
      self.tags = tags
    }
  }

  @Model class Tag {
    @Attribute(.unique) var name: String
    var books: [Book] = []

    init(_ name: String) { self.name = name }
  }

  @Model final class Genre: Tag {
    var rank = 0

    init(_ name: String, rank: Int) {
      self.rank = rank
      super.init(name)
    }
  }

  @Model final class Desk {
    var user: Author?
    var current: Book?
    var pile: [Book] = []

    init() {}
  }

  @Model final class Shelf {
    @Relationship(deleteRule: .deny, minimumModelCount: 1, maximumModelCount: 2, inverse: \Slot.shelf)
    var slots: [Slot] = []

    init() {}
  }

  @Model final class Slot {
    var shelf: Shelf

    init(on shelf: Shelf) { self.shelf = shelf }
  }

  @Model final class Folder {
    #Unique<Folder>([\.name, \.parent], [\.drive])
    var name: String
    var drive: Int?
    var parent: Folder?

    init(_ name: String, drive: Int? = nil, in parent: Folder? = nil) {
      (self.name, self.drive) = (name, drive)
      self.parent = parent
    }
  }

  struct Abandoned: Error {}

  let store = TestStore()
  let container: ModelContainer
  /// The context that saved the first models, and so has their instances.
  let context: ModelContext

  init(_ models: any PersistentModel...) throws {
    container = try store.container(Author.self, Genre.self, Shelf.self, Folder.self)
    context = container.quietContext()
    for model in models { context.insert(model) }
    try context.save()
  }

  /// A context with nothing loaded.
  func fresh() -> ModelContext { container.quietContext() }

  /// The model as it is stored.
  func stored<T: PersistentModel>(_ model: T) throws -> T { try fresh().own(model) }
}

extension ModelContext {
  /// This context's instance of another's model.
  func own<T: PersistentModel>(_ other: T) throws -> T {
    let model = try #require(model(for: other.persistentModelID) as? T)
    try #require(model.modelContext === self)
    return model
  }

  /// What a save that has to fail throws.
  func saveError(sourceLocation: SourceLocation = #_sourceLocation) throws -> SwiftDataError {
    try #require(throws: SwiftDataError.self, sourceLocation: sourceLocation) { try save() }
  }
}
