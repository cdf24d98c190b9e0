import Foundation

/// Fills in a graph's window node.
struct WindowRoot<Content: View>: Primitive {
  let content: Content

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { WindowElement(self, in: parent) }
}

private final class WindowElement<Content: View>: ViewElement<WindowRoot<Content>> {
  /// A window that is narrower is laid out as a phone is.
  private static var regularWidth: CGFloat { 600 }

  private var sizeClass: UserInterfaceSizeClass = .regular
  private var desktopScheme: ColorScheme?
  private var preferredScheme: ColorScheme?
  private var phase: ScenePhase = .active
  private var presentations: [Node] = []

  override init(_ view: WindowRoot<Content>, in parent: Element) {
    super.init(view, in: parent)
    graph.connect(graph.window, to: self) { $0.handle($1) }
    graph.later { NotificationCenter.default.post(name: UIApplication.didBecomeActiveNotification, object: nil) }
  }

  override func evaluate() {
    var inner: EnvironmentValues = environment
    (inner.scenePhase, inner.horizontalSizeClass) = (phase, sizeClass)
    inner.colorScheme = preferredScheme ?? desktopScheme ?? environment.colorScheme
    show(Page(content: view.content), in: inner)
  }

  override func assemble() {
    var window = Widget.Window(title: ProcessInfo.processInfo.processName)
    var wanted: [Node] = []
    for note in children[0].output.notes {
      if case .presentation(let node) = note { wanted.append(node) }
      if case .windowTitle(let title) = note { window.title = title }
      if case .windowSize(let size) = note { window.defaultSize = size }
      if case .scheme(let scheme) = note { window.scheme = scheme }
    }
    if exchange(&preferredScheme, with: window.scheme) != window.scheme { invalidate() }
    // What opened last lies on top, wherever in the tree it comes from.
    presentations.removeAll { open in !wanted.contains { $0 === open } }
    presentations += wanted.filter { new in !presentations.contains { $0 === new } }
    graph.set(graph.window, to: .window(window), children: children[0].output.nodes + presentations)
  }

  private func handle(_ event: Node.Event) {
    switch event {
    case .undo: graph.services.undoer?.undoIfPossible()
    case .redo: graph.services.undoer?.redoIfPossible()
    case .setScheme(let scheme): if exchange(&desktopScheme, with: scheme) != scheme { invalidate() }
    case .resize(let size):
      let new: UserInterfaceSizeClass = size.width < Self.regularWidth ? .compact : .regular
      if exchange(&sizeClass, with: new) != new { invalidate() }
    case .dismiss:
      for name in [
        UIApplication.willResignActiveNotification, UIApplication.didEnterBackgroundNotification,
        UIApplication.willTerminateNotification,
      ] { NotificationCenter.default.post(name: name, object: nil) }
      phase = .background
      invalidate()
      // The actions that the new phase sets off are queued behind the first of these, and ahead of the second.
      graph.later { [graph] in graph.later { graph.close() } }
    default: break
    }
  }
}
