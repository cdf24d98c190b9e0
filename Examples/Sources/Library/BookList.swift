import SwiftData
import SwiftUI

struct BookList: View {
  let title: String
  let books: [Book]
  /// Who a new book belongs to. Books cannot be added to a tag's list.
  let author: Author?
  @Environment(\.modelContext) private var context: ModelContext
  @State private var edited: Book?

  var body: some View {
    let sorted: [Book] = books.sorted { ($0.year, $0.title) < ($1.year, $1.title) }
    List {
      ForEach(sorted) { book in
        Button {
          edited = book
        } label: {
          BookRow(book: book)
        }
        .buttonStyle(.plain)
        .contextMenu {
          Button(book.isRead ? "Mark as Unread" : "Mark as Read") { book.isRead.toggle() }
        }
      }
      .onDelete { offsets in
        for index in offsets { context.delete(sorted[index]) }
      }
    }
    .overlay {
      if books.isEmpty { ContentUnavailableView("No Books", systemImage: "book") }
    }
    .navigationTitle(title)
    .toolbar {
      Button("Add Book", systemImage: "plus", action: add)
        .keyboardShortcut("n")
        .disabled(author == nil)
    }
    .sheet(item: $edited) { BookEditor(book: $0) }
  }

  private func add() {
    let book = Book(title: "", year: 1900)
    author?.books.append(book)
    edited = book
  }
}

struct BookRow: View {
  let book: Book

  var body: some View {
    HStack {
      Image(systemName: book.isRead ? "checkmark.circle.fill" : "book")
        .foregroundStyle(book.isRead ? Color.green : Color.secondary)
        .accessibilityLabel(book.isRead ? "Read" : "Unread")
      VStack(alignment: .leading, spacing: 2) {
        Text(book.title.isEmpty ? "Untitled" : book.title).font(.headline)
        Text("\(book.author?.name ?? "Anonymous"), \(String(book.year))").font(.caption).foregroundStyle(.secondary)
      }
      Spacer()
      ForEach(book.tags) { tag in
        Text(tag.name)
          .font(.caption)
          .padding(.horizontal, 8)
          .padding(.vertical, 3)
          .foregroundStyle(.blue)
          .background(Color.blue.opacity(0.12), in: Capsule())
      }
    }
  }
}
