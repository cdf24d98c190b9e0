/// A primitive that resolves to one node, whose children are those of its content.
protocol WidgetView: Primitive {
  associatedtype Content: View = EmptyView

  var content: Content { get }

  /// Adjusts the environment for the content.
  func prepare(_ context: inout Context)
  /// May take items and notes out of `content`. The items that are left become the children.
  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget
  func handle(_ event: Node.Event, content: Output)
}

extension WidgetView {
  static var isSingleItem: Bool { true }

  func makeElement(in parent: Element) -> Element { WidgetElement(self, in: parent) }
  func prepare(_ context: inout Context) {}
  func handle(_ event: Node.Event, content: Output) {}
}

extension WidgetView where Content == EmptyView {
  var content: EmptyView { EmptyView() }
}

private final class WidgetElement<Content: WidgetView>: ViewElement<Content> {
  private var node: Node?

  private var content: Output { children.first?.output ?? Output() }

  override func evaluate() {
    guard Content.Content.self != EmptyView.self else { return }
    var inner: EnvironmentValues = environment
    inner.context.buildsRowsLazily = false
    view.prepare(&inner.context)
    show(view.content, in: inner)
  }

  override func assemble() {
    var content: Output = content
    let widget: Widget = view.widget(in: environment, content: &content).resolvingPaints(in: environment)
    let node: Node = node ?? makeNode(widget)
    graph.set(
      node, to: widget, children: content.nodes, isEnabled: environment.isEnabled,
      tint: widget.takesTint ? environment.tint : nil)
    var item: Item = content.item(for: node)
    if node.button != nil { item.traits.primary = node }
    output = Output(items: [item], notes: content.notes)
  }

  private func makeNode(_ widget: Widget) -> Node {
    let made = Node(widget)
    graph.connect(made, to: self) { $0.view.handle($1, content: $0.content) }
    node = made
    return made
  }
}

/// A node in the body of a view, which has read whatever the widget depends on.
struct NodeView<Content: View>: WidgetView {
  let content: Content
  private let makeWidget: (inout Output) -> Widget
  private let handler: (Node.Event, Output) -> Void

  init(_ widget: Widget, @ViewBuilder content: () -> Content, handle: @escaping (Node.Event) -> Void = { _ in }) {
    self.init(content(), widget: { _ in widget }, handle: { event, _ in handle(event) })
  }

  init(_ widget: Widget, handle: @escaping (Node.Event) -> Void) where Content == EmptyView {
    self.init(widget, content: {}, handle: handle)
  }

  /// Creates a node whose widget depends on what its content resolves to.
  init(_ content: Content, widget: @escaping (inout Output) -> Widget, handle: @escaping (Node.Event, Output) -> Void) {
    self.content = content
    makeWidget = widget
    handler = handle
  }

  var body: Never { noBody }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget { makeWidget(&content) }

  func handle(_ event: Node.Event, content: Output) {
    handler(event, content)
  }
}
