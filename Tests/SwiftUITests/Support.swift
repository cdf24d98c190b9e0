import SwiftData
import SwiftUI
import Testing

@Model final class Memo {
  #SearchIndex<Memo>([\.title])
  var title: String
  var rank: Int
  var folder: String?

  init(_ title: String, rank: Int = 0, folder: String? = nil) {
    self.title = title
    self.rank = rank
    self.folder = folder
  }
}

@Observable final class Box<Value> {
  var value: Value

  init(_ value: Value) {
    self.value = value
  }

  var binding: Binding<Value> { Bindable(self).value }
}

/// Records what has run, without being observed.
@MainActor final class Log {
  private var entries: [String] = []

  func add(_ entry: String) {
    entries.append(entry)
  }

  func take() -> [String] { exchange(&entries, with: []) }
}

/// Logs each run of its body.
struct Probe<Content: View>: View {
  let name: String
  let log: Log
  @ViewBuilder let content: () -> Content

  var body: some View {
    let _ = log.add(name)
    content()
  }
}

/// Shows how often it has been pressed.
struct Counter: View {
  let name: String
  @State private var count = 0

  var body: some View { Button("\(name) \(count)") { count += 1 } }
}

/// Makes a closure the body of a view.
struct Inline<Content: View>: View {
  @ViewBuilder let content: () -> Content

  var body: some View { content() }
}

@MainActor func show(visibleRows: Int = 100, @ViewBuilder _ content: @escaping () -> some View) -> HeadlessHost {
  HeadlessHost(Inline(content: content), visibleRows: visibleRows)
}

@MainActor func makeContainer(_ memos: [Memo] = []) throws -> ModelContainer {
  let container = try ModelContainer(for: Memo.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
  container.mainContext.autosaveEnabled = false
  // Tests end with unsaved changes, and that is no news.
  container.mainContext.errorHandler = { if $0 as? SwiftDataError != .unsavedChanges { Issue.record($0) } }
  for memo in memos { container.mainContext.insert(memo) }
  try container.mainContext.save()
  return container
}
