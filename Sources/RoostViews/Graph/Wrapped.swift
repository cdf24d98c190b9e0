/// Puts a node around each node of its content.
struct Wrapped<Content: View, Side: View>: Primitive {
  /// The widget that goes around a node, if any, and the children that follow that node.
  typealias Wrap = (_ node: Node, _ side: [Node]) -> (widget: Widget, others: [Node])?

  let content: Content
  let side: Side
  let wrap: Wrap
  var handle: ((Node.Event) -> Void)?

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { WrappedElement(self, in: parent) }
}

private final class WrappedElement<Content: View, Side: View>: ViewElement<Wrapped<Content, Side>> {
  private var wrappers: [ObjectIdentifier: Node] = [:]

  override func evaluate() {
    var inner: EnvironmentValues = environment
    if inner.context.buildsRowsLazily { inner.context.buildsRowsLazily = false }
    show(view.content, in: inner)
    if Side.self != EmptyView.self { show(view.side, at: 1, in: inner) }
  }

  override func assemble() {
    let old: [ObjectIdentifier: Node] = exchange(&wrappers, with: [:])
    let sideOutput: Output = children.count > 1 ? children[1].output : Output()
    var side: [Node] = sideOutput.nodes
    output = children[0].output
    output.notes += sideOutput.notes
    for (index, item) in output.items.enumerated() where item.traits.role == .content {
      guard let node = item.node, let (widget, others) = view.wrap(node, side) else { continue }
      // A link behind a row's content is how apps do without the chevron.
      for behind in sideOutput.items where !others.isEmpty { output.items[index].traits.lift(from: behind.traits) }
      // A node has one parent.
      if !others.isEmpty { side = [] }
      let wrapper: Node = old[item.identity] ?? makeWrapper(widget)
      graph.set(wrapper, to: widget.resolvingPaints(in: environment), children: [node] + others)
      wrappers[item.identity] = wrapper
      output.items[index].content = .node(wrapper)
    }
  }

  private func makeWrapper(_ widget: Widget) -> Node {
    let node = Node(widget)
    graph.connect(node, to: self) { element, event in
      if element.environment.isEnabled { element.view.handle?(event) }
    }
    return node
  }
}

extension View {
  func effect(_ effect: Effect, handle: ((Node.Event) -> Void)? = nil) -> Wrapped<Self, EmptyView> {
    Wrapped(content: self, side: EmptyView(), wrap: { _, _ in (.effect(effect), []) }, handle: handle)
  }
}
