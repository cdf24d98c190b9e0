import Foundation
import SwiftData
import SwiftUI

/// Two columns: the authors and tags, and the books of the one that is selected.
struct LibraryBrowser: View {
  private enum Shelf: Hashable {
    case author(Author)
    case tag(Tag)
  }

  @Environment(\.modelContext) private var context: ModelContext
  @Query(sort: \Author.name) private var authors: [Author]
  @Query(sort: \Tag.name) private var tags: [Tag]
  @State private var shelf: Shelf?
  @State private var isAdding: Bool = false
  @State private var newName: String = ""

  var body: some View {
    NavigationSplitView {
      sidebar
    } detail: {
      switch shelf {
      case .author(let author): BookList(title: author.name, books: author.books, author: author)
      case .tag(let tag): BookList(title: tag.name, books: tag.books, author: nil)
      case nil: placeholder
      }
    }
  }

  private var sidebar: some View {
    List(selection: $shelf) {
      Section("Authors") {
        ForEach(authors) { author in
          Label(author.name, systemImage: "person").badge(author.books.count).tag(Shelf.author(author))
        }
        .onDelete { delete($0, of: authors) }
      }
      Section("Tags") {
        ForEach(tags) { tag in
          Label(tag.name, systemImage: "tag").badge(tag.books.count).tag(Shelf.tag(tag))
        }
        .onDelete { delete($0, of: tags) }
      }
    }
    .navigationTitle("Library")
    .toolbar {
      Button("Add Author", systemImage: "person.badge.plus") { isAdding = true }
        .keyboardShortcut("n", modifiers: [.command, .shift])
    }
    .alert("New Author", isPresented: $isAdding) {
      TextField("Name", text: $newName)
      Button("Cancel", role: .cancel) { newName = "" }
      Button("Add", action: addAuthor)
    }
  }

  @ViewBuilder private var placeholder: some View {
    if authors.isEmpty {
      ContentUnavailableView {
        Label("No Books Yet", systemImage: "books.vertical")
      } description: {
        Text("Add an author to begin.")
      } actions: {
        Button("Add Samples") { Samples.insert(into: context) }
      }
    } else {
      ContentUnavailableView("Select an Author or a Tag", systemImage: "books.vertical")
    }
  }

  private func addAuthor() {
    let name: String = newName.trimmingCharacters(in: .whitespaces)
    newName = ""
    guard !name.isEmpty else { return }
    let author = Author(name: name)
    context.insert(author)
    shelf = .author(author)
  }

  private func delete(_ offsets: IndexSet, of models: [some PersistentModel]) {
    shelf = nil
    for index in offsets { context.delete(models[index]) }
  }
}
