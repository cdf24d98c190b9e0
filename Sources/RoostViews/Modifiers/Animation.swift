import Foundation

/// A way to animate a change. Changes are shown at once, so all are alike.
public struct Animation: Equatable, Sendable {
  public static let `default`: Animation = Animation()
  public static let linear: Animation = Animation()
  public static let easeIn: Animation = Animation()
  public static let easeOut: Animation = Animation()
  public static let easeInOut: Animation = Animation()
  public static let spring: Animation = Animation()
  public static let bouncy: Animation = Animation()
  public static let smooth: Animation = Animation()
  public static let snappy: Animation = Animation()

  public static func linear(duration: TimeInterval) -> Animation { .default }
  public static func easeIn(duration: TimeInterval) -> Animation { .default }
  public static func easeOut(duration: TimeInterval) -> Animation { .default }
  public static func easeInOut(duration: TimeInterval) -> Animation { .default }
  public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation { .default }
  public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation { .default }
  public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation { .default }

  public static func spring(duration: TimeInterval = 0.5, bounce: Double = 0, blendDuration: Double = 0) -> Animation {
    .default
  }

  @_disfavoredOverload
  public static func spring(response: Double = 0.5, dampingFraction: Double = 0.825, blendDuration: TimeInterval = 0)
    -> Animation
  {
    .default
  }

  public static let interactiveSpring: Animation = Animation()

  public static func interactiveSpring(
    response: Double = 0.15, dampingFraction: Double = 0.86, blendDuration: TimeInterval = 0.25
  ) -> Animation { .default }

  public static func interpolatingSpring(
    mass: Double = 1, stiffness: Double, damping: Double, initialVelocity: Double = 0
  ) -> Animation { .default }

  public static func interpolatingSpring(duration: TimeInterval = 0.5, bounce: Double = 0) -> Animation { .default }

  public static func timingCurve(
    _ p1x: Double, _ p1y: Double, _ p2x: Double, _ p2y: Double, duration: TimeInterval = 0.35
  )
    -> Animation
  { .default }

  public func delay(_ delay: TimeInterval) -> Animation { self }
  public func speed(_ speed: Double) -> Animation { self }
  public func repeatForever(autoreverses: Bool = true) -> Animation { self }
  public func repeatCount(_ repeatCount: Int, autoreverses: Bool = true) -> Animation { self }
}

/// The animation that goes with a change.
public struct Transaction: Sendable {
  public var animation: Animation?
  public var disablesAnimations: Bool = false

  public init(animation: Animation? = nil) {
    self.animation = animation
  }
}

/// A way for a view to come and go. Views do so at once, so all are alike.
public struct AnyTransition: Sendable {
  public static let identity: AnyTransition = AnyTransition()
  public static let opacity: AnyTransition = AnyTransition()
  public static let scale: AnyTransition = AnyTransition()
  public static let slide: AnyTransition = AnyTransition()

  public static let blurReplace: AnyTransition = AnyTransition()

  public static func offset(x: CGFloat = 0, y: CGFloat = 0) -> AnyTransition { .identity }
  public static func scale(_ scale: Double, anchor: UnitPoint = .center) -> AnyTransition { .identity }
  public static func move(edge: Edge) -> AnyTransition { .identity }
  public static func push(from edge: Edge) -> AnyTransition { .identity }
  public static func scale(scale: CGFloat, anchor: UnitPoint = .center) -> AnyTransition { .identity }
  public static func asymmetric(insertion: AnyTransition, removal: AnyTransition) -> AnyTransition { .identity }

  public func combined(with other: AnyTransition) -> AnyTransition { self }
  public func animation(_ animation: Animation?) -> AnyTransition { self }
}

/// Runs `body`, whose changes are shown without animation.
public func withAnimation<Result>(_ animation: Animation? = .default, _ body: () throws -> Result) rethrows -> Result {
  try body()
}

/// The same, and then runs `completion` from the main queue.
@MainActor @preconcurrency public func withAnimation<Result>(
  _ animation: Animation? = .default, _ body: () throws -> Result, completion: @escaping () -> Void
) rethrows -> Result {
  defer { Task { completion() } }
  return try body()
}

/// Runs `body`, whose changes are shown without animation.
public func withTransaction<Result>(_ transaction: Transaction, _ body: () throws -> Result) rethrows -> Result {
  try body()
}

extension View {
  /// Has no effect.
  public func animation(_ animation: Animation?, value: some Equatable) -> some View { self }
  /// Has no effect.
  public func animation(_ animation: Animation?) -> some View { self }

  /// Has no effect.
  public func transaction(_ transform: @escaping (inout Transaction) -> Void) -> some View { self }

  /// Has no effect.
  public func transition(_ transition: AnyTransition) -> some View { self }

  /// Has no effect.
  public func matchedGeometryEffect(
    id: some Hashable, in namespace: Namespace.ID, anchor: UnitPoint = .center, isSource: Bool = true
  ) -> some View { self }

  /// Has no effect.
  public func matchedTransitionSource(id: some Hashable, in namespace: Namespace.ID) -> some View { self }

  /// Has no effect.
  public func navigationTransition(_ style: NavigationTransition) -> some View { self }

  /// Has no effect.
  public func symbolEffect(_ effect: SymbolEffect, options: SymbolEffectOptions = .default, isActive: Bool = true)
    -> some View
  { self }

  /// Has no effect.
  public func symbolEffect(_ effect: SymbolEffect, options: SymbolEffectOptions = .default, value: some Equatable)
    -> some View
  { self }
}

/// Would tie together the views of one animation.
@propertyWrapper public struct Namespace: Sendable {
  /// Names a namespace.
  public struct ID: Hashable, Sendable {}

  public let wrappedValue: ID = ID()

  public init() {}
}

/// A way for a page to come.
public struct NavigationTransition: Sendable {
  public static let automatic: Self = Self()

  public static func zoom(sourceID: some Hashable, in namespace: Namespace.ID) -> Self { .automatic }
}

/// A way for a symbol to move.
public struct SymbolEffect: Sendable {
  public static let automatic: Self = Self()
  public static let bounce: Self = Self()
  public static let pulse: Self = Self()
  public static let scale: Self = Self()
  public static let variableColor: Self = Self()
  public static let replace: Self = Self()
  public static let appear: Self = Self()
  public static let disappear: Self = Self()
  public static let wiggle: Self = Self()
  public static let rotate: Self = Self()
  public static let breathe: Self = Self()

  public var up: Self { self }
  public var down: Self { self }
  public var downUp: Self { self }
  public var offUp: Self { self }
  public var byLayer: Self { self }
  public var wholeSymbol: Self { self }
  public var iterative: Self { self }
  public var reversing: Self { self }
}

/// How often and how fast a symbol moves.
public struct SymbolEffectOptions: Sendable {
  public static let `default`: Self = Self()
  public static let repeating: Self = Self()
  public static let nonRepeating: Self = Self()

  public static func speed(_ speed: Double) -> Self { .default }
  public static func `repeat`(_ count: Int?) -> Self { .default }

  public func speed(_ speed: Double) -> Self { self }
  public func `repeat`(_ count: Int?) -> Self { self }
}
