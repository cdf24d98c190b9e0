import Foundation

/// A list or a form, with its selection already read.
struct RowList<Value: Hashable, Content: View>: Primitive {
  let kind: Widget.ListKind
  var mode: Widget.List.SelectionMode = .none
  var selection: Set<Value> = []
  var select: (Set<Value>) -> Void = { _ in }
  var isEditing: Bool = false
  let content: Content

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { ListElement(self, in: parent) }
}

private final class ListElement<Value: Hashable, Content: View>: ViewElement<RowList<Value, Content>>, RowTableOwner,
  ScrollingList
{
  /// Where some selected values were found among rows that are not built.
  private struct Search {
    let values: Set<Value>
    let revision: Int
    let offsets: IndexSet
  }

  private let node: Node = Node(.list(Widget.List(kind: .plain, selectionMode: .none, selection: [])))
  private lazy var table: RowTable<ListElement> = RowTable(owner: self, list: node)
  private var selected: IndexSet = []
  private var searches: [ObjectIdentifier: Search] = [:]
  /// In a sidebar that has no selection of its own, the link that was last followed.
  private var currentLink: Node?
  /// What that link's row stands for.
  private var currentSubjects: [Any] = []
  /// The selection that the next column was last brought into line with.
  private var shownSelection: Set<Value> = []
  /// The selected rows that the user has asked to delete, where built. The app may first ask for confirmation.
  private var doomed: [BuiltRow] = []
  /// What all of those rows stand for, built or not.
  private var doomedValues: Set<Value> = []

  private var followsLinks: Bool { view.mode == .none && environment.navigation.leadsToNextColumn }
  var isEditing: Bool { view.isEditing }

  override init(_ view: RowList<Value, Content>, in parent: Element) {
    super.init(view, in: parent)
    node.rows = table
    graph.connect(node, to: self) { list, event in
      if case .select(let positions) = event { list.select(positions) }
      if event == .delete { list.delete(list.selected) }
    }
  }

  override func evaluate() {
    var inner: EnvironmentValues = environment
    inner.context = Context(axis: .horizontal, place: .row, buildsRowsLazily: true)
    show(view.content, in: inner)
  }

  override func assemble() {
    table.update(with: children[0].output.items)
    selected = selectedPositions()
    if followsLinks, selected.isEmpty { forgetLink() }
    correctSelection()
    showSelection()
    let list = Widget.List(
      kind: view.kind, selectionMode: followsLinks ? .single : view.mode, selection: selected,
      hasBackground: environment.styles.listHasBackground)
    graph.set(node, to: .list(list), children: [], isEnabled: environment.isEnabled)
    output = Output(items: [Item(content: .node(node))], notes: children[0].output.notes)
  }

  override func unmount() {
    forgetLink()
    super.unmount()
  }

  /// In edit mode, a click on one of several rows that can be selected does only that.
  func isActivatable(_ traits: Traits) -> Bool {
    traits.primary?.isEnabled == true && !(isEditing && view.mode == .multiple && isSelectable(traits))
  }

  func isSelectable(_ traits: Traits) -> Bool {
    if followsLinks { return traits.primary?.button?.isLink == true }
    return view.mode != .none && value(of: traits) != nil
  }

  func scroll(to item: Item, offset: Int, anchor: UnitPoint?) -> Bool {
    func holds(_ node: Node?) -> Bool { node === item.node || node?.children.contains(where: holds) == true }
    guard
      let segment = table.index.segments.first(where: {
        item.node == nil ? $0.item.identity == item.identity : holds($0.item.node)
      })
    else { return false }
    graph.scroll(node, as: ScrollRequest(row: segment.range.lowerBound + offset, anchor: anchor))
    return true
  }

  func isSelected(_ position: Int) -> Bool { selected.contains(position) }

  func handle(_ event: Node.Event, in row: BuiltRow) {
    switch event {
    case .activate:
      if view.mode == .single, isSelectable(row.traits) { select([row.position]) }
      follow(row.traits)
    case .delete: delete([row.position])
    case .move(let distance):
      guard let move = row.traits.move, let place = move.place, !row.traits.isMoveDisabled else { return }
      let target: Int = min(max(place.offset + distance, 0), place.count - 1)
      if target != place.offset { move.action.perform(([place.offset], target > place.offset ? target + 1 : target)) }
    default: break
    }
  }

  private func value(of traits: Traits) -> Value? {
    traits.role == .content && !traits.isSelectionDisabled ? traits.tag(as: Value.self) : nil
  }

  private func follow(_ traits: Traits) {
    guard isActivatable(traits) else { return }
    if followsLinks, isSelectable(traits) {
      (currentLink, currentSubjects) = (traits.primary, traits.tags)
      graph.noteUnassembled(self)
    }
    traits.primary?.send(.activate)
  }

  /// The traits of the only row among `positions`, if it is a link.
  private func link(at positions: IndexSet) -> Traits? {
    guard positions.count == 1, let traits = positions.first.flatMap(table.inspect(at:))?.traits else { return nil }
    return traits.primary?.button?.isLink == true ? traits : nil
  }

  /// Has the next column show the page of the selected link, whether the user or the app has selected it.
  private func showSelection() {
    // A row that is selected before it is in the list is shown once it arrives.
    guard view.mode != .none, environment.navigation.leadsToNextColumn, selected.isEmpty == view.selection.isEmpty,
      Set(exchange(&shownSelection, with: view.selection).map(settled)) != Set(view.selection.map(settled))
    else { return }
    graph.later { [self] in
      guard isMounted else { return }
      if let traits = link(at: selected) { follow(traits) } else { environment.navigation.navigator?.closeLinkedPage() }
      if view.selection.isEmpty { environment.navigation.column?.retreat() }
    }
  }

  private func select(_ positions: IndexSet) {
    // Moving through a sidebar with the keyboard shows each page.
    if environment.navigation.leadsToNextColumn, let traits = link(at: positions) { follow(traits) }
    guard view.mode != .none else { return }
    if view.mode == .single, environment.navigation.leadsToNextColumn, !positions.isEmpty {
      environment.navigation.column?.advance()
    }
    let values: Set<Value> = values(at: positions)
    guard values.isEmpty == positions.isEmpty, values != Set(view.selection.map(settled)) else { return }
    view.select(values)
    environment.navigation.resetLaterColumns()
  }

  /// Of several rows, it builds only those whose tags cannot be told otherwise.
  private func values(at positions: IndexSet) -> Set<Value> {
    let implicit = Set<ObjectIdentifier>(table.index.segments.filter(hasImplicitTags).map(\.item.identity))
    let isSeveral: Bool = positions.count > 1
    let values: [Value] = positions.compactMap { position in
      guard isSeveral, let segment = table.index.segment(at: position), let source = segment.item.source,
        implicit.contains(segment.item.identity), source.builtRows[position - segment.range.lowerBound] == nil
      else { return table.inspect(at: position).flatMap { value(of: $0.traits) } }
      return implicitValue(at: position - segment.range.lowerBound, in: source)
    }
    return Set(values)
  }

  private func delete(_ positions: IndexSet) {
    var (deletable, edits, buttons): (IndexSet, [RowEdit<IndexSet>], [Node]) = ([], [], [])
    // Every row is asked, as only its body knows whether it has `deleteDisabled`.
    for position in positions {
      guard let traits = table.traits(at: position), traits.canDelete else { continue }
      deletable.insert(position)
      if let edit = traits.deletion {
        edits.append(edit)
      } else if let button = table.inspect(at: position)?.traits.swipeActions.first(where: \.isDestructive) {
        buttons.append(button)
      }
    }
    deletable.formIntersection(selected)
    if !deletable.isEmpty { currentSubjects = [] }
    // One row at least is kept built, to see it go.
    _ = deletable.first.flatMap(table.inspect(at:))
    doomed = table.built.values.filter { deletable.contains($0.position) }
    doomedValues = values(at: deletable)
    let groups: [ObjectIdentifier: [RowEdit<IndexSet>]] = Dictionary(grouping: edits) { ObjectIdentifier($0.action) }
    for group in groups.values { group[0].action.perform(IndexSet(group.compactMap(\.place?.offset))) }
    for button in buttons { button.withoutEffects.send(.activate) }
  }

  /// Takes deleted rows out of the app's selection, and puts permanent identifiers in place of temporary ones.
  private func correctSelection() {
    let hasLostRows: Bool = doomed.contains { !table.contains($0) }
    let suspects: Set<Value> = hasLostRows ? doomedValues : []
    doomed = doomed.filter { table.contains($0) && selected.contains($0.position) }
    if doomed.isEmpty { doomedValues = [] }
    let isProvisional: Bool = Value.self is any ProvisionalIdentifier.Type
    guard hasLostRows || isProvisional && view.selection.contains(where: { settled($0) != $0 }) else { return }
    graph.later { [self] in
      let gone: Set<Value> = hasLostRows ? Set(suspects.map(settled)).subtracting(values(at: selected)) : []
      let kept: Set<Value> = Set(view.selection.map(settled)).subtracting(gone)
      if kept != view.selection { view.select(kept) }
      if hasLostRows, environment.navigation.leadsToNextColumn { environment.navigation.closeLaterColumns() }
    }
  }

  /// Closes the page of the link that was followed, once what it shows has been deleted. Its row may only have left a
  /// search's results, and that through what is being typed on the page.
  private func forgetLink() {
    guard exchange(&currentLink, with: nil) != nil, let navigator = environment.navigation.navigator else { return }
    let (subjects, isSearching): ([Any], Bool) = (currentSubjects, environment.isSearching)
    navigator.closeLinkedPage { [services = graph.services] in
      subjects.lazy.compactMap(services.isDeleted).first ?? (subjects.isEmpty || !isSearching)
    }
  }

  private func selectedPositions() -> IndexSet {
    let old: [ObjectIdentifier: Search] = exchange(&searches, with: [:])
    guard followsLinks ? currentLink != nil : !view.selection.isEmpty else { return [] }
    let known: [(position: Int, traits: Traits)] =
      table.built.values.map { ($0.position, $0.traits) }
      + table.index.segments.filter { $0.item.source == nil }.map { ($0.range.lowerBound, $0.item.traits) }
    if followsLinks { return IndexSet(known.filter { $0.traits.primary === currentLink }.map(\.position)) }
    let values = Set<Value>(view.selection.map(settled))
    let found: [(position: Int, value: Value)] = known.compactMap { row in
      value(of: row.traits).flatMap { values.contains($0) ? (row.position, $0) : nil }
    }
    var positions = IndexSet(found.map(\.position))
    guard Set(found.map(\.value)) != values else { return positions }
    for segment in table.index.segments.filter(hasImplicitTags) {
      guard let source = segment.item.source else { continue }
      let search: Search = search(for: values, in: source, last: old[segment.item.identity])
      searches[segment.item.identity] = search
      positions.formUnion(IndexSet(search.offsets.map { $0 + segment.range.lowerBound }))
    }
    return positions
  }

  private func search(for values: Set<Value>, in source: any RowSource, last: Search?) -> Search {
    if let last, last.revision == source.revision, last.values == values { return last }
    let offsets: [Int] = (0..<source.count).filter { implicitValue(at: $0, in: source).map(values.contains) == true }
    return Search(values: values, revision: source.revision, offsets: IndexSet(offsets))
  }

  private func implicitValue(at offset: Int, in source: any RowSource) -> Value? {
    Traits(tags: source.implicitTags(at: offset)).tag(as: Value.self)
  }

  /// Whether, going by one that is built, a lazy segment's rows stand for their own identifiers or elements.
  private func hasImplicitTags(_ segment: RowIndex.Segment) -> Bool {
    guard let source = segment.item.source, let implicit = implicitValue(at: 0, in: source) else { return false }
    guard let (offset, row) = source.builtRows.first else { return true }
    return source.output(of: row, at: offset).items.first?.traits.tag(as: Value.self)
      == (offset == 0 ? implicit : implicitValue(at: offset, in: source))
  }
}
