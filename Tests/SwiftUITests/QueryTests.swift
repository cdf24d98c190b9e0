import SwiftData
import SwiftUI
import Testing

import class RoostStore.Locked

private struct MemoList: View {
  @Environment(\.modelContext) private var context
  @Query(sort: \Memo.title) private var memos: [Memo]
  let log: Log
  @Binding var selection: Set<PersistentIdentifier>

  var body: some View {
    let _ = log.add("list")
    List(selection: $selection) {
      ForEach(memos) { MemoRow(memo: $0, log: log) }
        .onDelete { for offset in $0 { context.delete(memos[offset]) } }
    }
  }
}

private struct MemoRow: View {
  let memo: Memo
  let log: Log

  var body: some View {
    let _ = log.add(memo.title)
    HStack {
      Text("\(memo.title) \(memo.rank)")
      Counter(name: "presses")
    }
  }
}

private struct Ranked: View {
  @Query private var memos: [Memo]

  init(atLeast rank: Int) {
    _memos = Query(filter: #Predicate { $0.rank >= rank }, sort: \.rank, order: .reverse, animation: .default)
  }

  var body: some View {
    ForEach(memos) { Text($0.title) }
    if _memos.fetchError != nil { Text("failed") }
  }
}

private struct Found: View {
  @Query private var memos: [Memo]
  @Query(FetchDescriptor<Memo>(), searching: SearchQuery("tea")) private var teas: [Memo]

  init(_ text: String) {
    _memos = Query(FetchDescriptor(), searching: text.isEmpty ? nil : SearchQuery(text, completesLastWord: true))
  }

  var body: some View { Text("\(memos.map(\.title).joined(separator: ", ")); \(teas.count)") }
}

private enum Namesake {
  @Model final class Memo {
    var text: String = ""

    init() {}
  }
}

@MainActor @Suite struct QueryTests {
  let log = Log()
  let selection = Box<Set<PersistentIdentifier>>([])

  private func list(in container: ModelContainer) -> HeadlessHost {
    HeadlessHost(MemoList(log: log, selection: selection.binding).modelContainer(container))
  }

  @Test func followsUnsavedChangesAndRollback() throws {
    let first = Memo("a")
    let container = try makeContainer([first, Memo("c")])
    let host = list(in: container)
    container.mainContext.insert(Memo("b"))
    first.title = "d"
    #expect(host.rows.map(\.first) == ["b", "c", "d"])
    container.mainContext.rollback()
    #expect(host.rows.map(\.first) == ["a", "c"])
  }

  @Test func aSearchFollowsItsTextAndTheModels() throws {
    let (container, text) = (try makeContainer(["buy green tea", "green", "walk"].map { Memo($0) }), Box(""))
    let host = HeadlessHost(Probe(name: "", log: log) { Found(text.value) }.modelContainer(container))
    #expect(host.texts == ["buy green tea, green, walk; 1"])
    text.value = "gre"
    #expect(host.texts == ["green, buy green tea; 1"])
    container.mainContext.insert(Memo("grey tea"))
    #expect(host.texts == ["green, grey tea, buy green tea; 2"])
  }

  @Test func followsBatchesAtOnce() throws {
    let container = try makeContainer(["a", "b", "c"].map { Memo($0) })
    let host = list(in: container)
    try container.mainContext.update(model: Memo.self, where: #Predicate { $0.title == "a" }, .set(\.title, to: "d"))
    #expect(host.rows.map(\.first) == ["b", "c", "d"])
    try container.mainContext.delete(model: Memo.self, where: #Predicate { $0.title == "c" })
    #expect(host.rows.map(\.first) == ["b", "d"])
  }

  @Test func editingOneRowRedrawsOneRow() async throws {
    let memos = ["a", "b", "c"].map { Memo($0) }
    let container = try makeContainer(memos)
    let host = list(in: container)
    _ = log.take()
    memos[1].rank = 7
    #expect(host.rows[1] == "b 7, presses 0")
    memos[1].title = "bb"
    try container.mainContext.save()
    #expect(host.rows[1] == "bb 7, presses 0")
    #expect(log.take() == ["b", "bb"])
  }

  @Test func aRowAndItsSelectionOutlastTheFirstSave() throws {
    let container = try makeContainer()
    let host = list(in: container)
    let memo = Memo("b")
    container.mainContext.insert(memo)
    try host.tap("presses 0")
    try host.select("b 0")
    #expect(selection.value.map(\.isTemporary) == [true])
    try container.mainContext.save()
    container.mainContext.insert(Memo("a"))
    container.mainContext.insert(Memo("c"))
    #expect(host.rows == ["a 0, presses 0", "b 0, presses 1", "c 0, presses 0"])
    #expect(host.selectedRows == ["b 0, presses 1"])
    #expect(selection.value == [memo.persistentModelID])
  }

  @Test func anIdentifierUsedAsAValueOutlastsTheFirstSave() throws {
    let container = try makeContainer()
    let memo = Memo("a")
    container.mainContext.insert(memo)
    let host = show {
      Counter(name: memo.title).id(memo.id)
      ForEach([memo.id], id: \.self) { _ in Counter(name: "row") }
    }
    try host.tap("a 0")
    try host.tap("row 0")
    try container.mainContext.save()
    memo.title = "b"
    #expect(host.texts == ["b 1", "row 1"])
  }

  @Test func resultsHoldStillWhileAnActionDeletesByOffset() throws {
    let container = try makeContainer(["a", "b", "c", "d"].map { Memo($0) })
    let host = list(in: container)
    try host.select("a 0", "b 0", "d 0")
    try host.deleteSelection()
    #expect(host.rows == ["c 0, presses 0"])
    #expect(selection.value.isEmpty)
  }

  @Test func aSaveByAnotherContainerAppears() async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: folder) }
    let configuration = ModelConfiguration(url: folder.appending(path: "memos.store"))
    let host = list(in: try ModelContainer(for: Memo.self, configurations: configuration))
    let other = ModelContext(try ModelContainer(for: Memo.self, configurations: configuration))
    let memo = Memo("a")
    other.insert(memo)
    try other.save()
    try await host.wait { host.rows == ["a 0, presses 0"] }
    memo.rank = 2
    try other.save()
    try await host.wait { host.rows == ["a 2, presses 0"] }
    other.delete(memo)
    try other.save()
    try await host.wait { host.rows.isEmpty }
  }

  @Test func aQueryFromAnInitialiserFetchesOnlyWhenItDiffers() throws {
    let container = try makeContainer([Memo("low", rank: 1), Memo("high", rank: 5)])
    let (rank, caption) = (Box(0), Box("before"))
    let host = show {
      Text(caption.value)
      Ranked(atLeast: rank.value).modelContainer(container)
    }
    #expect(host.texts == ["before", "high", "low"])
    let fetches = Locked(0)
    container.statementLog = StatementLog { statement in
      if statement.sql.contains("Memo") { fetches.withLock { $0 += 1 } }
    }
    caption.value = "after"
    #expect(host.texts == ["after", "high", "low"])
    #expect(fetches.withLock { $0 } == 0)
    rank.value = 3
    #expect(host.texts == ["after", "high"])
    #expect(fetches.withLock { $0 } == 1)
  }

  @Test func sectionsFollowTheirProperty() throws {
    struct Folders: View {
      @Query(sort: \Memo.title, sectionBy: \Memo.folder) private var folders: SectionedResults<Memo, String>

      var body: some View {
        List(folders) { folder in Section(folder.title) { ForEach(folder) { Text($0.title) } } }
      }
    }
    let loose = Memo("c")
    let container = try makeContainer([Memo("a", folder: "Work"), Memo("b", folder: "Home"), loose])
    let host = HeadlessHost(Folders().modelContainer(container))
    #expect(host.texts == ["Work", "a", "Home", "b", "c"])
    loose.folder = "Work"
    #expect(host.texts == ["Work", "a", "c", "Home", "b"])
  }

  @Test func withoutAContainerTheFetchFails() {
    #expect(HeadlessHost(Ranked(atLeast: 0)).texts == ["failed"])
  }

  @Test func aContainerIsOpenedOnceAndUndoesFromTheKeyboard() throws {
    let caption = Box("before")
    let host = show {
      Text(caption.value)
      MemoList(log: Log(), selection: selection.binding)
        .modelContainer(for: Memo.self, inMemory: true, isUndoEnabled: true) { result in
          log.add("setup")
          let context = try? result.get().mainContext
          context?.insert(Memo("a"))
          context?.undoManager?.removeAllActions()
        }
    }
    caption.value = "after"
    try host.delete("a 0")
    #expect(host.rows == [])
    host.undo()
    #expect(host.rows == ["a 0, presses 0"])
    host.redo()
    #expect(host.rows == [])
    #expect(log.take() == ["setup"])
  }

  @Test func anIdentifierCanBeKeptInUserDefaults() throws {
    let memo = Memo("a")
    let container = try makeContainer([memo])
    let key = UUID().uuidString
    let stored = AppStorage<PersistentIdentifier?>(key)
    stored.wrappedValue = memo.id
    defer { stored.wrappedValue = nil }
    let id = try #require(AppStorage<PersistentIdentifier?>(key).wrappedValue)
    #expect(container.mainContext.model(for: id) === memo)
  }

  @Test func aStoreThatCannotBeOpenedIsExplainedInPlaceOfTheView() {
    let host = show {
      Text("content").modelContainer(for: [Memo.self, Namesake.Memo.self], inMemory: true) { result in
        if case .failure = result { log.add("failure") }
      }
    }
    #expect(host.texts.first == "The Store Cannot Be Opened")
    #expect(host.texts.last?.contains("Memo") == true)
    #expect(log.take() == ["failure"])
  }
}

#Preview("A preview is type-checked") {
  @Previewable @State var selection: Set<PersistentIdentifier> = []
  @Previewable @Query(sort: \Memo.title) var memos: [Memo]
  Text("\(memos.count)")
  MemoList(log: Log(), selection: $selection).modelContainer(for: Memo.self, inMemory: true)
}
