import Foundation

/// A stack of pages: a navigation stack, or a column of a split view.
struct PageStack: Primitive {
  let root: AnyView
  var path: Binding<[any Hashable]>?
  /// Whether it is a column itself, as opposed to a stack inside one.
  var isColumn: Bool = false
  /// What its root's back button does, if it has one.
  var goBack: (() -> Void)?

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { Navigator(self, in: parent) }
}

/// Keeps the pages of a stack in line with its path, its links and its `navigationDestination` modifiers.
final class Navigator: ViewElement<PageStack> {
  enum Target {
    case value(any Hashable)
    case link(StateStorage<AnyView?>)
    case presented(PresentedPage)
  }

  private final class Entry {
    let id: UUID = UUID()
    var target: Target
    var page: Element?
    var goBack: () -> Void = {}

    init(_ target: Target) {
      self.target = target
    }

    var value: (any Hashable)? { if case .value(let value) = target { value } else { nil } }
    var presented: PresentedPage? { if case .presented(let page) = target { page } else { nil } }
  }

  private let node: Node = Node(.navigationStack)
  private var root: Element?
  private var entries: [Entry] = []
  /// The destinations and presented pages that the last evaluation went by.
  private var requests: [AnyObject] = []
  private var seenResets: Int?

  /// Set if what it opens goes to the next column, and not on top of its root.
  private var nextColumn: Column? { view.isColumn ? environment.navigation.column?.next : nil }
  private var notes: [Note] { children.flatMap(\.output.notes) }

  func open(_ target: Target) {
    if case .value(let value) = target {
      guard Destination.view(for: value, among: notes) != nil else { return }
      if let path = view.path { return path.wrappedValue.append(value) }
    }
    if let nextColumn {
      defer { environment.navigation.column?.advance() }
      if entries.first?.target.isSame(as: target) == true { return }
      popToRoot()
      nextColumn.reset()
    }
    push(target)
    invalidate()
  }

  func popToRoot() {
    pop(from: 0)
  }

  /// Closes what a link has opened, and leaves alone a page that a binding holds open.
  func closeLinkedPage() {
    if entries.first?.presented == nil { popToRoot() }
  }

  /// Closes the page that is open now, and all beyond it, as soon as a condition holds.
  func closeLinkedPage(when isDue: @escaping () -> Bool) {
    guard let id = entries.first?.id else { return }
    graph.when { [weak self] in
      self?.entries.first?.id != id || isDue()
    } _: { [weak self] in
      guard let self, isMounted, entries.first?.id == id else { return }
      popToRoot()
      environment.navigation.resetLaterColumns()
    }
  }

  override func evaluate() {
    let (path, resets): ([any Hashable]?, Int?) = tracking {
      (view.path?.wrappedValue, environment.navigation.column?.resets.value)
    }
    if let seenResets, seenResets != resets { graph.later { self.popToRoot() } }
    seenResets = resets
    if let path { follow(path) }
    repeat { showPages() } while followPresentedPages()
    requests = Self.requests(in: notes)
  }

  override func assemble() {
    let notes: [Note] = notes
    if !Self.requests(in: notes).elementsEqual(requests, by: ===) { invalidate() }
    graph.set(node, to: .navigationStack, children: children.flatMap(\.output.nodes))
    let heir: [Note] = root?.output.notes.filter(\.isHeir) ?? []
    output = Output(items: [Item(content: .node(node))], notes: heir + notes.filter { !$0.isHeir && $0.request == nil })
  }

  private static func requests(in notes: [Note]) -> [AnyObject] { notes.compactMap(\.request) }

  private func push(_ target: Target) {
    let entry = Entry(target)
    entry.goBack = { [weak self, weak entry] in
      if let index = self?.entries.firstIndex(where: { $0 === entry }) { self?.pop(from: index) }
    }
    entries.append(entry)
  }

  /// Goes back, and tells the app's bindings so.
  private func pop(from index: Int) {
    guard index < entries.count else { return }
    let remaining: Int = entries[..<index].count { $0.value != nil }
    if let path = view.path, path.wrappedValue.count > remaining { path.wrappedValue.removeSubrange(remaining...) }
    if nextColumn != nil { environment.navigation.column?.retreat() }
    // A presented page goes when its binding says so.
    for entry in entries[index...] { entry.presented?.dismiss() }
    remove(from: entries[index].presented == nil || nextColumn != nil ? index : index + 1)
    invalidate()
  }

  private func remove(from index: Int) {
    for entry in entries[index...] { entry.page?.unmount() }
    entries.removeSubrange(index...)
  }

  private func follow(_ path: [any Hashable]) {
    let shown: [Int] = entries.indices.filter { entries[$0].value != nil }
    let common: Int = zip(shown, path).prefix { entries[$0].target.isSame(as: .value($1)) }.count
    if common < shown.count {
      for page in entries[shown[common]...].compactMap(\.presented) { graph.later(page.dismiss) }
      remove(from: shown[common])
    }
    for value in path[common...] { push(.value(value)) }
  }

  /// Returns whether a page has come or gone.
  private func followPresentedPages() -> Bool {
    let wanted: [PresentedPage] = notes.compactMap { $0.request as? PresentedPage }.filter { $0.isWanted() }
    for (index, entry) in entries.enumerated() {
      guard let old = entry.presented else { continue }
      guard let new = wanted.first(where: { $0.owner === old.owner }) else {
        remove(from: index)
        return true
      }
      entry.target = .presented(new)
      if new !== old { return true }
    }
    guard let new = wanted.first(where: { new in !entries.contains { $0.presented?.owner === new.owner } }),
      nextColumn == nil || entries.first?.presented == nil
    else { return false }
    if nextColumn != nil {
      remove(from: 0)
      environment.navigation.column?.advance()
    }
    push(.presented(new))
    return true
  }

  private func showPages() {
    let pages: [Entry] = nextColumn == nil ? entries : []
    var shared: EnvironmentValues = environment
    shared.navigation.navigator = self
    shared.navigation.leadsToNextColumn = nextColumn != nil
    var covered: EnvironmentValues = shared
    covered.isVisible = false

    let first: Element = reconcile(
      root, with: Page(content: view.root, goBack: view.goBack, sharesEditMode: !view.isColumn),
      in: pages.isEmpty ? shared : covered)
    (root, children) = (first, [first])
    for entry in pages {
      var inner: EnvironmentValues = entry === pages.last ? shared : covered
      inner.dismiss = DismissAction(entry.goBack)
      let page: Element = reconcile(
        entry.page, with: Page(content: content(of: entry), goBack: entry.goBack), in: inner)
      entry.page = page
      children.append(page)
    }
    nextColumn?.replacement.value = entries.first.map { entry in
      AnyView(content(of: entry).environment(\.dismiss, DismissAction(entry.goBack)).id(entry.id))
    }
  }

  private func content(of entry: Entry) -> AnyView {
    switch entry.target {
    case .value(let value): Destination.view(for: value, among: notes) ?? AnyView(EmptyView())
    case .link(let destination): AnyView(LinkedView(destination: destination))
    case .presented(let page): page.content
    }
  }
}

extension Navigator.Target {
  fileprivate func isSame(as other: Navigator.Target) -> Bool {
    switch (self, other) {
    case (.value(let first), .value(let second)): AnyHashable(settled(first)) == AnyHashable(settled(second))
    case (.link(let first), .link(let second)): first === second
    default: false
    }
  }
}

private struct LinkedView: View {
  let destination: StateStorage<AnyView?>

  var body: some View { destination.value }
}
