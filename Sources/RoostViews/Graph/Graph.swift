import Foundation

/// Keeps the nodes of one window up to date with its views.
///
/// An update has four steps: evaluate the elements that are out of date, outermost first; assemble their ancestors'
/// output, innermost first; run actions such as `onAppear`; and, once those change nothing more, tell the backend.
@MainActor package final class Graph {
  /// Views that keep changing their own state get this many rounds at a time, so that the window still answers.
  private static let mostRounds: Int = 100

  /// The root of the tree.
  package let window: Node = Node(.window(Widget.Window(title: "")))
  let services: WindowServices = WindowServices()
  let presenters: PresenterQueue = PresenterQueue()

  private var root: Element?
  private var outdated: [Element] = []
  /// By depth.
  private var unassembled: [Int: [Element]] = [:]
  private var actions: [() -> Void] = []
  private var deliveries: [() -> Void] = []
  private var waiting: [(isDue: () -> Bool, action: () -> Void)] = []
  private var isUpdating: Bool = false

  /// - Parameter scheme: The desktop's appearance.
  package init(_ view: some View, scheme: ColorScheme = .light) {
    var environment = EnvironmentValues()
    (environment.window, environment.colorScheme, environment.refusals) = (services, scheme, Refusals())
    services.inbox.graph = self
    root = Element(graph: self)
    perform { [self] in
      root?.show(WindowRoot(content: view), in: environment)
    }
  }

  /// Takes the views down, which runs their `onDisappear` actions and cancels their tasks.
  package func close() {
    perform { [self] in
      root?.unmount()
      (root, waiting) = (nil, [])
    }
  }

  /// Runs an action and updates or, during an update, adds the action to it.
  func perform(_ action: @escaping () -> Void) {
    actions.append(action)
    update()
  }

  /// Runs an action once the elements are up to date.
  func later(_ action: @escaping () -> Void) {
    actions.append(action)
    schedule()
  }

  /// Runs an action in the first update that finds a condition to hold. It is for conditions that cannot be observed.
  func when(_ isDue: @escaping () -> Bool, _ action: @escaping () -> Void) {
    waiting.append((isDue, action))
  }

  func noteOutdated(_ element: Element) {
    outdated.append(element)
    schedule()
  }

  func noteUnassembled(_ element: Element?) {
    guard let element, !element.needsAssembly else { return }
    element.needsAssembly = true
    unassembled[element.depth, default: []].append(element)
    schedule()
  }

  /// Tells the backend something once the tree is consistent.
  func deliver(_ delivery: @escaping () -> Void) {
    deliveries.append(delivery)
    schedule()
  }

  func update() {
    guard !isUpdating else { return }
    isUpdating = true
    for _ in 0..<Self.mostRounds {
      if !evaluate(), !runAll(\.actions), !runDue(), !runAll(\.deliveries) { break }
    }
    runAll(\.deliveries)
    isUpdating = false
    if !outdated.isEmpty || !unassembled.isEmpty || !actions.isEmpty || !deliveries.isEmpty { schedule() }
  }

  /// Returns whether there was anything to do.
  private func evaluate() -> Bool {
    services.inbox.drain()
    guard !outdated.isEmpty || !unassembled.isEmpty else { return false }
    let elements: [Element] = outdated.sorted { $0.depth < $1.depth }
    outdated = []
    for element in elements where element.isOutdated && element.isMounted {
      element.refresh()
      noteUnassembled(element.parent)
    }
    while let depth = unassembled.keys.max() {
      for element in unassembled.removeValue(forKey: depth) ?? [] where element.isMounted {
        element.needsAssembly = false
        element.assemble()
        noteUnassembled(element.parent)
      }
    }
    return true
  }

  /// Returns whether anything was due.
  private func runDue() -> Bool {
    guard let index = waiting.firstIndex(where: { $0.isDue() }) else { return false }
    waiting.remove(at: index).action()
    return true
  }

  /// Returns whether there was anything to run.
  @discardableResult private func runAll(_ queue: ReferenceWritableKeyPath<Graph, [() -> Void]>) -> Bool {
    let closures: [() -> Void] = self[keyPath: queue]
    self[keyPath: queue] = []
    for closure in closures { closure() }
    return !closures.isEmpty
  }

  private func schedule() {
    if !isUpdating { services.inbox.wake() }
  }
}
