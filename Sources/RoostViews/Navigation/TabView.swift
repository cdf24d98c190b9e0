/// Several pages, of which the user chooses one to see.
public struct TabView<SelectionValue: Hashable, Content: View>: View {
  private let selection: Binding<SelectionValue>?
  private let content: Content

  public init(selection: Binding<SelectionValue>?, @TabContentBuilder<SelectionValue> content: () -> Content) {
    self.selection = selection
    self.content = content()
  }

  public init(@ViewBuilder content: () -> Content) where SelectionValue == Int {
    self.init(selection: nil, content: content)
  }

  public var body: some View {
    Tabs(selection: selection?.wrappedValue, select: { selection?.wrappedValue = $0 }, content: content)
  }
}

extension View {
  /// Makes the view a page of its tab view, with a label.
  public func tabItem<Label: View>(@ViewBuilder _ label: () -> Label) -> some View {
    TabPage(content: self).annotated(with: Single(label())) { output, label in
      output.changeTraits { $0.tab = label.nodes.first.map(Widget.Choice.Option.init) }
    }
  }
}

extension Widget.Choice.Option {
  @MainActor init(_ node: Node) {
    self.init(title: node.plainText, symbol: node.symbol, paint: node.swatch)
  }
}

/// Which of a tab view's pages is in sight. Pages tell it their nodes as they are assembled.
private final class TabChoice: EnvironmentDefault {
  let page: StateStorage<ObjectIdentifier?> = StateStorage(nil)
}

/// A page that counts as visible only while it is chosen. The tags of its content are its own.
private struct TabPage<Content: View>: Primitive {
  let content: Content

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { TabPageElement(self, in: parent) }
}

private final class TabPageElement<Content: View>: ViewElement<TabPage<Content>> {
  private var tags: [Any] = []

  override func evaluate() {
    let chosen: ObjectIdentifier? = tracking { environment[own: TabChoice.self].page.value }
    var inner: EnvironmentValues = environment
    if chosen == nil || chosen != output.items.first?.identity { inner.isVisible = false }
    let content: some View = view.content.changingTraits { [weak self] in self?.tags = $0.tags }
    show(Page(content: content), in: inner)
  }

  override func assemble() {
    super.assemble()
    output.notes.removeAll(where: \.isHeir)
    output.changeTraits { $0.tags = tags }
  }
}

private struct Tabs<Value: Hashable, Content: View>: View {
  let selection: Value?
  let select: (Value) -> Void
  let content: Content
  @State var choice: TabChoice = TabChoice()
  /// Used when no page is tagged with the selection.
  @State var chosenIndex: Int = 0

  var body: some View {
    let (choice, chosenIndex): (TabChoice, Int) = (choice, chosenIndex)
    NodeView(content.changingEnvironment { $0[own: TabChoice.self] = choice }) { pages in
      let tagged: Int? = pages.items.firstIndex { selection != nil && $0.traits.tag(as: Value.self) == selection }
      let index: Int? = pages.items.isEmpty ? nil : tagged ?? min(chosenIndex, pages.items.count - 1)
      choice.page.value = index.map { pages.items[$0].identity }
      let options: [Widget.Choice.Option] = pages.items.enumerated().map {
        $1.traits.tab ?? Widget.Choice.Option(title: String($0 + 1))
      }
      return .tabs(Widget.Choice(options: options, selected: index))
    } handle: { event, pages in
      guard case .choose(let index) = event, pages.items.indices.contains(index) else { return }
      self.chosenIndex = index
      pages.items[index].traits.tag(as: Value.self).map(select)
    }
  }
}
