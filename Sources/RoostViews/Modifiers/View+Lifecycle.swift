import RoostPublishers

extension View {
  /// Runs an action each time that the view comes into sight.
  public func onAppear(perform action: (() -> Void)? = nil) -> some View {
    Appearance(content: self, id: true, begin: action)
  }

  /// Runs an action each time that the view goes out of sight.
  public func onDisappear(perform action: (() -> Void)? = nil) -> some View {
    Appearance(content: self, id: true, end: action)
  }

  /// Starts a task when the view comes into sight, and cancels it when the view goes.
  public func task(
    priority: TaskPriority = .userInitiated, @_inheritActorContext _ action: @escaping @Sendable () async -> Void
  ) -> some View {
    task(id: true, priority: priority, action)
  }

  /// The same, with a task that also starts over whenever `id` changes.
  public func task<ID: Equatable>(
    id: ID, priority: TaskPriority = .userInitiated,
    @_inheritActorContext _ action: @escaping @Sendable () async -> Void
  ) -> some View {
    Appearance(content: self, id: id, start: { Task(priority: priority) { await action() } })
  }

  /// Runs an action when a value has changed.
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (_ oldValue: Value, _ newValue: Value) -> Void
  ) -> some View {
    ChangeWatch(content: self, value: value, isInitial: initial, action: action)
  }

  /// Runs an action when a value has changed.
  public func onChange<Value: Equatable>(of value: Value, initial: Bool = false, _ action: @escaping () -> Void)
    -> some View
  {
    onChange(of: value, initial: initial) { _, _ in action() }
  }

  @_disfavoredOverload
  public func onChange<Value: Equatable>(of value: Value, perform action: @escaping (Value) -> Void) -> some View {
    onChange(of: value) { _, new in action(new) }
  }
}

extension View {
  /// Runs an action for each value of a publisher, for as long as the view lasts.
  public func onReceive<Source: Publisher>(_ publisher: Source, perform action: @escaping (Source.Output) -> Void)
    -> some View where Source.Failure == Never
  {
    Receiver(content: self, publisher: publisher, action: action)
  }
}

private struct Appearance<Content: View, ID: Equatable>: Primitive {
  let content: Content
  let id: ID
  var begin: (() -> Void)?
  var start: (() -> Task<Void, Never>)?
  var end: (() -> Void)?

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { AppearanceElement(self, in: parent) }
}

private final class AppearanceElement<Content: View, ID: Equatable>: ViewElement<Appearance<Content, ID>> {
  /// The identifier that the view has appeared with, if it is in sight.
  private var appeared: ID?
  private var task: Task<Void, Never>?

  private var wanted: ID? { isMounted && environment.isVisible ? view.id : nil }

  override func evaluate() {
    if wanted != appeared { graph.later(catchUp) }
    show(view.content, in: environment)
  }

  override func unmount() {
    super.unmount()
    if appeared != nil { graph.later(catchUp) }
  }

  /// A view that came and went within one update has nothing to catch up with.
  private func catchUp() {
    guard wanted != appeared else { return }
    if exchange(&appeared, with: wanted) != nil {
      task?.cancel()
      view.end?()
    }
    guard appeared != nil else { return }
    view.begin?()
    task = view.start?()
  }
}

private struct ChangeWatch<Content: View, Value: Equatable>: Primitive {
  let content: Content
  let value: Value
  let isInitial: Bool
  let action: (Value, Value) -> Void

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { ChangeElement(self, in: parent) }
}

private final class ChangeElement<Content: View, Value: Equatable>: ViewElement<ChangeWatch<Content, Value>> {
  private var last: Value?

  override func evaluate() {
    let (old, new): (Value?, Value) = (exchange(&last, with: view.value), view.value)
    // NaN differs from itself, but is no change.
    if old.map({ $0 != new && !isSame($0, new) }) ?? view.isInitial {
      graph.later { [self] in if isMounted { view.action(old ?? new, new) } }
    }
    show(view.content, in: environment)
  }
}

private struct Receiver<Content: View, Source: Publisher>: Primitive where Source.Failure == Never {
  let content: Content
  let publisher: Source
  let action: (Source.Output) -> Void

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { ReceiverElement(self, in: parent) }
}

private final class ReceiverElement<Content: View, Source: Publisher>: ViewElement<Receiver<Content, Source>>
where Source.Failure == Never {
  private var subscription: (source: Source, handle: AnyCancellable)?

  override func evaluate() {
    if subscription.map({ isSame($0.source, view.publisher) }) != true { subscribe() }
    show(view.content, in: environment)
  }

  override func unmount() {
    subscription = nil
    super.unmount()
  }

  /// Values may come on any thread, and in the middle of an update.
  private func subscribe() {
    let handle: AnyCancellable = view.publisher.sink { [weak self, inbox = graph.services.inbox] value in
      nonisolated(unsafe) let value: Source.Output = value
      inbox.post { [element = self] in
        element?.graph.later { if element?.isMounted == true { element?.view.action(value) } }
      }
    }
    subscription = (view.publisher, handle)
  }
}
