extension View {
  /// Hands a sheet, an alert or a file chooser to the window.
  func presenting(_ presentation: some View) -> some View {
    let detached: some View = presentation.changingEnvironment { environment in
      environment.detach(to: .content)
      (environment.isVisible, environment.isEnabled) = (true, true)
      environment[own: PresentationLevel.self].depth += 1
    }
    return annotated(with: detached) { $0.notes += $1.nodes.map(Note.presentation) }
  }
}

/// How many presentations a view lies within.
private struct PresentationLevel: EnvironmentDefault {
  var depth: Int = 0
}

/// Shows its content while that is wanted, and it has the turn among presentations of its type.
///
/// Apps put a dialog on each row of a list and give them all one flag. Only one of those is to open.
struct Presenter<Content: View>: Primitive {
  let isWanted: Bool
  let content: Content

  static var isSingleItem: Bool { false }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { PresenterElement(self, in: parent) }
}

private final class PresenterElement<Content: View>: ViewElement<Presenter<Content>> {
  private let refusals: Refusals = Refusals()

  private var kind: PresenterQueue.Kind {
    PresenterQueue.Kind(type: ObjectIdentifier(Content.self), depth: environment[own: PresentationLevel.self].depth)
  }

  override func evaluate() {
    if !view.isWanted { graph.presenters.withdraw(self, from: kind) }
    guard view.isWanted, graph.presenters.hasTurn(self, among: kind) else { return removeChildren() }
    var inner: EnvironmentValues = environment
    inner.refusals = refusals
    show(view.content, in: inner)
  }

  override func unmount() {
    graph.presenters.withdraw(self, from: kind)
    super.unmount()
  }
}

/// Gives presentations their turns. Of those that are waiting, the one nearest to what the user last acted on is next.
@MainActor final class PresenterQueue {
  struct Kind: Hashable {
    let type: ObjectIdentifier
    let depth: Int
  }

  private struct Line {
    var holder: Element?
    /// Each with the order in which it came.
    var waiting: [ObjectIdentifier: (element: Element, rank: Int)] = [:]
  }

  private var lines: [Kind: Line] = [:]
  private var nextRank: Int = 0
  private weak var lastActor: Element?

  func noteAction(in element: Element) {
    lastActor = element
  }

  /// If it has not, it waits, and is evaluated again when it has.
  fileprivate func hasTurn(_ element: Element, among kind: Kind) -> Bool {
    guard lines[kind]?.holder !== element else { return true }
    if lines[kind]?.waiting[ObjectIdentifier(element)] == nil {
      nextRank += 1
      lines[kind, default: Line()].waiting[ObjectIdentifier(element)] = (element, nextRank)
      element.graph.later { self.grantTurn(among: kind) }
    }
    return false
  }

  fileprivate func withdraw(_ element: Element, from kind: Kind) {
    lines[kind]?.waiting[ObjectIdentifier(element)] = nil
    guard lines[kind]?.holder === element else { return }
    lines[kind]?.holder = nil
    element.graph.later { self.grantTurn(among: kind) }
  }

  private func grantTurn(among kind: Kind) {
    guard let line = lines[kind], line.holder == nil else { return }
    let lineage = Set<ObjectIdentifier>(
      lastActor.map { sequence(first: $0, next: \.parent).map(ObjectIdentifier.init) } ?? [])
    let ranked: [(element: Element, order: (Int, Int))] = line.waiting.values.map { element, rank in
      (
        element,
        (sequence(first: element, next: \.parent).first { lineage.contains(ObjectIdentifier($0)) }?.depth ?? 0, -rank)
      )
    }
    guard let next = ranked.max(by: { $0.order < $1.order })?.element else { return }
    lines[kind]?.waiting[ObjectIdentifier(next)] = nil
    lines[kind]?.holder = next
    next.invalidate()
  }
}
