/// Rows that a list builds when it needs them.
@MainActor protocol RowSource: AnyObject {
  var count: Int { get }
  /// Changes whenever the rows' identities or their order do.
  var revision: Int { get }
  /// By offset.
  var builtRows: [Int: Element] { get }

  func buildRow(at offset: Int) -> Element
  func output(of row: Element, at offset: Int) -> Output
  /// The row's identifier and its element, which can be had without building it.
  func implicitTags(at offset: Int) -> [Any]
  func setVisible(_ isVisible: Bool, rowAt offset: Int)
  func discardRow(at offset: Int)
  /// What has happened to the rows since this was last called.
  func takeSplices() -> [Splice]
}

final class ForEachElement<Data: RandomAccessCollection, ID: Hashable, Content: View>:
  ViewElement<ForEach<Data, ID, Content>>, RowSource, ScrollTargets
{
  private struct Row: View {
    let element: Data.Element
    let content: (Data.Element) -> Content

    var body: Content { content(element) }
  }

  private(set) var builtRows: [Int: Element] = [:]
  private(set) var revision: Int = 0

  /// Identifiers are not kept, but read from the old and the new elements at the same moment. So a list pays nothing
  /// for those that it never compares, and an object whose identifier has changed is still found to be itself.
  private var elements: [Data.Element] = []
  private var splices: [Splice] = []
  private var hiddenRows: Set<ObjectIdentifier> = []
  private var isLazy: Bool = false

  var count: Int { elements.count }

  override var holdsState: Bool { builtRows.values.contains { $0.holdsState } }

  override func evaluate() {
    isLazy = environment.context.buildsRowsLazily && Content.makesOneRow
    adopt(Array(view.data))
    for offset in isLazy ? builtRows.keys.sorted() : Array(elements.indices) { showRow(at: offset) }
  }

  override func assemble() {
    let rows: [(key: Int, value: Element)] = builtRows.sorted { $0.key < $1.key }
    output =
      isLazy
      ? Output(items: [Item(content: .rows(self))], notes: rows.flatMap(\.value.output.notes))
      : Output(joining: rows.map { output(of: $0.value, at: $0.key) })
  }

  override func unmount() {
    for row in builtRows.values { row.unmount() }
    (builtRows, elements) = ([:], [])
    super.unmount()
  }

  func buildRow(at offset: Int) -> Element {
    if let row = builtRows[offset] { return row }
    graph.noteUnassembled(self)
    return showRow(at: offset)
  }

  func output(of row: Element, at offset: Int) -> Output {
    var output: Output = row.output
    let tags: [Any] = implicitTags(at: offset)
    output.changeTraits { ($0.tags, $0.place) = ($0.tags + tags, RowPlace(offset: offset, count: count)) }
    return output
  }

  func implicitTags(at offset: Int) -> [Any] { [elements[offset][keyPath: view.id], elements[offset]] }

  func setVisible(_ isVisible: Bool, rowAt offset: Int) {
    guard let row = builtRows[offset], hiddenRows.contains(ObjectIdentifier(row)) == isVisible else { return }
    hiddenRows.formSymmetricDifference([ObjectIdentifier(row)])
    showRow(at: offset)
    graph.noteUnassembled(self)
  }

  func discardRow(at offset: Int) {
    builtRows.removeValue(forKey: offset).map(discard)
    graph.noteUnassembled(self)
  }

  var rowElements: [Element] { Array(builtRows.values) }

  func target(for id: any Hashable) -> (item: Item, offset: Int)? {
    guard let wanted = (id as? ID).map(settled),
      let offset = elements.firstIndex(where: { settled($0[keyPath: view.id]) == wanted })
    else { return nil }
    return isLazy ? (Item(content: .rows(self)), offset) : builtRows[offset]?.output.items.first.map { ($0, 0) }
  }

  func takeSplices() -> [Splice] { exchange(&splices, with: []) }

  @discardableResult private func showRow(at offset: Int) -> Element {
    let old: Element? = builtRows[offset]
    var inner: EnvironmentValues = environment
    if let old, hiddenRows.contains(ObjectIdentifier(old)) { inner.isVisible = false }
    let row: Element = reconcile(old, with: Row(element: elements[offset], content: view.content), in: inner)
    builtRows[offset] = row
    return row
  }

  private func discard(_ row: Element) {
    hiddenRows.remove(ObjectIdentifier(row))
    row.unmount()
  }

  /// Moves the rows that are built to the offsets that their elements now have.
  private func adopt(_ new: [Data.Element]) {
    let old: [Data.Element] = exchange(&elements, with: new)
    guard !haveSameBytes(old, new) else { return }
    let isProvisional: Bool = ID.self is any ProvisionalIdentifier.Type
    func id(_ element: Data.Element) -> ID {
      isProvisional ? settled(element[keyPath: view.id]) : element[keyPath: view.id]
    }
    let reordering = Reordering(
      from: old.count, to: new.count, matches: { haveSameBytes(old[$0], new[$1]) || id(old[$0]) == id(new[$1]) },
      oldKey: { id(old[$0]) }, newKey: { id(new[$0]) })
    guard !reordering.splices.isEmpty else { return }
    revision += 1
    if isLazy { splices += reordering.splices }
    for (offset, row) in exchange(&builtRows, with: [:]) {
      if let destination = reordering.destination(of: offset) { builtRows[destination] = row } else { discard(row) }
    }
  }
}
