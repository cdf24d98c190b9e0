import Foundation
import SwiftData

/// A shelf that changes a little with every run. Takes the path of a store, or uses the default one.
@main
enum Bookshelf {
  static func main() {
    do {
      try run(path: CommandLine.arguments.dropFirst().first)
    } catch {
      FileHandle.standardError.write(Data("bookshelf: \(error)\n".utf8))
      exit(EXIT_FAILURE)
    }
  }

  private static func run(path: String?) throws {
    let configuration: ModelConfiguration =
      path.map { ModelConfiguration(url: URL(filePath: $0)) } ?? ModelConfiguration()
    // Books and tags come in through relationships. A subclass has to be named.
    let container = try ModelContainer(for: Author.self, Play.self, configurations: configuration)
    let shelf = Shelf(context: ModelContext(container))

    Display.heading("As the last run left it")
    let authors: [Author] = try shelf.authors()
    if authors.isEmpty { print("  An empty shelf: this is the first run.") }
    Display.list(authors)

    Display.heading("Today")
    for book in try shelf.finishReading() { print("  Finished \(book.title).") }
    try buy(for: shelf)
    try makeRoom(on: shelf)
    if let book = try shelf.startReading() { print("  Started \(book.title).") }
    try shelf.context.save()

    Display.heading("On the shelf now")
    Display.list(try shelf.authors())
    Display.heading("Tags")
    Display.list(try shelf.tags())

    print("\nSaved in \(configuration.url.path)")
    print("Run this again to carry on from here.")
  }

  private static func buy(for shelf: Shelf) throws {
    while try shelf.authors().count <= Shelf.capacity {
      let author: Author = try shelf.buyNextAuthor()
      print("  Bought \(Display.count(author.books.count, "book")) by \(author.name).")
    }
    try shelf.context.save()
  }

  private static func makeRoom(on shelf: Shelf) throws {
    for author in try shelf.authors().dropLast(Shelf.capacity) {
      let name: String = author.name
      let before: Int = try shelf.bookCount()
      shelf.giveAway(author)
      try shelf.context.save()
      let gone: Int = try before - shelf.bookCount()
      print("  Gave away \(name) to make room; the delete cascaded to \(Display.count(gone, "book")).")
    }
  }
}
