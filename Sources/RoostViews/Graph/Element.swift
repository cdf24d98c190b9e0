/// The lasting counterpart of a view: its identity, its state and what it has resolved to.
@MainActor class Element {
  let graph: Graph
  let depth: Int
  private(set) var parent: Element?
  private(set) var isMounted: Bool = true
  private(set) var isOutdated: Bool = false
  var needsAssembly: Bool = false
  var environment: EnvironmentValues = EnvironmentValues()
  var children: [Element] = []
  var output: Output = Output()

  private var subscription: Subscription?

  init(graph: Graph) {
    self.graph = graph
    depth = 0
  }

  init(parent: Element) {
    self.parent = parent
    graph = parent.graph
    depth = parent.depth + 1
  }

  /// Brings the children into line with the view.
  func evaluate() {}

  /// Works out `output` from that of the children.
  func assemble() {
    output = children.count == 1 ? children[0].output : Output(joining: children.map(\.output))
  }

  func unmount() {
    subscription?.cancel()
    for child in children { child.unmount() }
    (isMounted, parent, children, output) = (false, nil, [], Output())
  }

  /// Whether anything would be lost by building the element anew.
  var holdsState: Bool { children.contains { $0.holdsState } }

  final func refresh() {
    evaluate()
    isOutdated = false
    assemble()
  }

  /// Has the element evaluated again in the next round.
  final func invalidate() {
    guard isMounted, !isOutdated else { return }
    isOutdated = true
    graph.noteOutdated(self)
  }

  /// Makes the element depend on what `body` reads, in place of what it depended on.
  final func tracking<Result>(_ body: () -> Result) -> Result {
    let current = Subscription()
    subscription?.cancel()
    subscription = current
    return current.track(body) { [weak self, inbox = graph.services.inbox] in
      inbox.post { [weak self] in if self?.subscription === current { self?.invalidate() } }
    }
  }

  /// Makes `view` the child at `index`, which keeps its state if its type is the same.
  final func show<Content: View>(_ view: Content, at index: Int = 0, in environment: EnvironmentValues) {
    if index < children.count {
      children[index] = reconcile(children[index], with: view, in: environment)
    } else {
      children.append(reconcile(nil, with: view, in: environment))
    }
  }

  final func removeChildren() {
    for child in children { child.unmount() }
    children = []
  }

  /// Updates a child to show `view`, or makes a new one in its place.
  final func reconcile<Content: View>(_ child: Element?, with view: Content, in environment: EnvironmentValues)
    -> Element
  {
    if let child = child as? ViewElement<Content> {
      child.receive(view, in: environment)
      return child
    }
    child?.unmount()
    let primitive: (any Primitive.Type)? = Content.self as? any Primitive.Type
    let element: Element = primitive?.makeElement(erased: view, in: self) ?? BodyElement(view, in: self)
    element.environment = environment
    element.refresh()
    return element
  }
}

/// The element of a view of a known type.
class ViewElement<Content: View>: Element {
  private(set) var view: Content
  /// False while an evaluation is only for the sake of the environment.
  private(set) var isViewNew: Bool = true

  init(_ view: Content, in parent: Element) {
    self.view = view
    super.init(parent: parent)
  }

  /// Whether a view may differ from the current one. Looking deeper pays only where it saves running a body.
  func differs(from new: Content) -> Bool { !haveSameBytes(view, new) }

  fileprivate final func receive(_ new: Content, in newEnvironment: EnvironmentValues) {
    let isEnvironmentNew: Bool = !newEnvironment.isEquivalent(to: environment)
    isViewNew = differs(from: new)
    defer { isViewNew = false }
    guard isViewNew || isEnvironmentNew || isOutdated else { return }
    if isViewNew { view = new }
    if isEnvironmentNew { environment = newEnvironment }
    refresh()
  }
}
