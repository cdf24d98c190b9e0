import Foundation

/// Something that the user does with the pointer.
@MainActor @preconcurrency public protocol Gesture<Value> {
  associatedtype Value

  var _recognizer: _Recognizer<Value> { get }
}

/// A gesture, with its actions.
public struct _Recognizer<Value>: Gesture {
  fileprivate let effect: Effect
  /// The gesture's value at an event, and whether that ends it.
  fileprivate let read: (Node.Event) -> (value: Value, isOver: Bool)?
  fileprivate var actions: [(Value, _ isOver: Bool) -> Void] = []

  public var _recognizer: Self { self }

  fileprivate func adding(_ action: @escaping (Value, _ isOver: Bool) -> Void) -> Self {
    Self(effect: effect, read: read, actions: actions + [action])
  }

  fileprivate func handle(_ event: Node.Event) {
    guard let (value, isOver) = read(event) else { return }
    for action in actions { action(value, isOver) }
  }
}

extension Gesture {
  /// Runs an action as the gesture goes on.
  public func onChanged(_ action: @escaping (Value) -> Void) -> _Recognizer<Value> {
    _recognizer.adding { if !$1 { action($0) } }
  }

  /// Runs an action when the gesture is over.
  public func onEnded(_ action: @escaping (Value) -> Void) -> _Recognizer<Value> {
    _recognizer.adding { if $1 { action($0) } }
  }

  /// Keeps some state up to date as the gesture goes on, and resets it afterwards.
  public func updating<State>(
    _ state: GestureState<State>, body: @escaping (Value, inout State, inout Transaction) -> Void
  ) -> _Recognizer<Value> {
    _recognizer.adding { value, isOver in
      var (current, transaction): (State, Transaction) = (state.wrappedValue, Transaction())
      if !isOver { body(value, &current, &transaction) }
      state.current.wrappedValue = isOver ? state.initial : current
    }
  }
}

/// State that lasts as long as a gesture.
@propertyWrapper public struct GestureState<Value>: DynamicProperty {
  fileprivate let initial: Value
  fileprivate let current: State<Value>

  public init(wrappedValue: Value) {
    (initial, current) = (wrappedValue, State(initialValue: wrappedValue))
  }

  public var wrappedValue: Value { current.wrappedValue }
  public var projectedValue: Self { self }
}

/// Some clicks.
public struct TapGesture: Gesture {
  public var count: Int

  public init(count: Int = 1) {
    self.count = count
  }

  public var _recognizer: _Recognizer<Void> {
    _Recognizer(effect: .tap(count: count)) { $0 == .activate ? ((), true) : nil }
  }
}

/// A click that is held for as long as the desktop says.
public struct LongPressGesture: Gesture {
  public init(minimumDuration: Double = 0.5, maximumDistance: CGFloat = 10) {}

  public var _recognizer: _Recognizer<Bool> { _Recognizer(effect: .longPress) { $0 == .activate ? (true, true) : nil } }
}

/// A move of the pointer with its button held.
public struct DragGesture: Gesture {
  /// How far a drag has come.
  public struct Value: Equatable, Sendable {
    public var startLocation: CGPoint
    public var translation: CGSize

    public var location: CGPoint {
      CGPoint(x: startLocation.x + translation.width, y: startLocation.y + translation.height)
    }
    /// A pointer has no momentum.
    public var predictedEndTranslation: CGSize { translation }
    public var predictedEndLocation: CGPoint { location }
    public var velocity: CGSize { .zero }
  }

  public var minimumDistance: CGFloat

  public init(minimumDistance: CGFloat = 10, coordinateSpace: CoordinateSpace = .local) {
    self.minimumDistance = minimumDistance
  }

  public var _recognizer: _Recognizer<Value> {
    _Recognizer(effect: .drag(minimumDistance: minimumDistance)) { event in
      guard case .drag(let start, let distance, let isOver) = event else { return nil }
      return (Value(startLocation: start, translation: distance), isOver)
    }
  }
}

extension View {
  /// Has the view take a gesture.
  public func gesture(_ gesture: some Gesture) -> some View {
    effect(gesture._recognizer.effect, handle: gesture._recognizer.handle)
  }

  /// The same. A click on a button or a link runs the gesture's action after its own.
  public func simultaneousGesture<Kind: Gesture>(_ gesture: Kind) -> some View {
    let recognizer: _Recognizer<Kind.Value> = gesture._recognizer
    let isClick: Bool = recognizer.effect == .tap(count: 1)
    let content: some View = changingEnvironment { environment in
      guard isClick else { return }
      environment.actions.afterButton = { [outer = environment.actions.afterButton] in
        recognizer.handle(.activate)
        outer?()
      }
    }
    return Wrapped(
      content: content, side: EmptyView(),
      wrap: { node, _ in isClick && node.withoutEffects.button != nil ? nil : (.effect(recognizer.effect), []) },
      handle: recognizer.handle)
  }

  /// The same as `gesture`.
  public func highPriorityGesture(_ gesture: some Gesture) -> some View { self.gesture(gesture) }

  /// Runs an action when the view is clicked.
  public func onTapGesture(count: Int = 1, perform action: @escaping () -> Void) -> some View {
    gesture(TapGesture(count: count).onEnded(action))
  }

  /// Runs an action when a click on the view is held.
  public func onLongPressGesture(
    minimumDuration: Double = 0.5, maximumDistance: CGFloat = 10, perform action: @escaping () -> Void,
    onPressingChanged: ((Bool) -> Void)? = nil
  ) -> some View {
    gesture(LongPressGesture().onEnded { _ in action() })
  }

  /// The older form of that.
  @_disfavoredOverload
  public func onLongPressGesture(
    minimumDuration: Double = 0.5, maximumDistance: CGFloat = 10, pressing: ((Bool) -> Void)?,
    perform action: @escaping () -> Void
  ) -> some View {
    onLongPressGesture(perform: action)
  }

  /// Runs an action when the pointer comes over the view, and when it leaves.
  public func onHover(perform action: @escaping (Bool) -> Void) -> some View {
    effect(.hover) { if case .hover(let isInside) = $0 { action(isInside) } }
  }
}
