import Foundation

/// How the shelf looks in a terminal.
enum Display {
  private static let isStyled: Bool =
    isatty(STDOUT_FILENO) == 1 && ProcessInfo.processInfo.environment["NO_COLOR"] == nil

  static func heading(_ text: String) {
    print("\n" + (isStyled ? "\u{1B}[1m\(text)\u{1B}[0m" : text))
  }

  static func count(_ number: Int, _ noun: String) -> String {
    "\(number) \(noun)\(number == 1 ? "" : "s")"
  }

  static func list(_ authors: [Author]) {
    for author in authors {
      print("  \(author.name)")
      for book in author.books { print("    \(line(for: book))") }
    }
  }

  static func list(_ tags: [Tag]) {
    for tag in tags {
      print("  \(column(tag.name, width: 17))\(count(tag.books.count, "book"))")
    }
  }

  private static func line(for book: Book) -> String {
    var notes: [String] = book.tags.map(\.name)
    if let play = book as? Play { notes.append("a play in \(count(play.acts, "act"))") }
    let status: String = column(book.status.rawValue, width: 10)
    return "\(column(book.title, width: 33))\(book.year)  \(status)\(notes.joined(separator: ", "))"
  }

  private static func column(_ text: String, width: Int) -> String {
    text + String(repeating: " ", count: max(1, width - text.count))
  }
}
