/// A control for raising and lowering a value in steps.
public struct Stepper<Label: View>: View {
  private let label: Label
  /// The actions that are possible now. Calling it reads the value.
  private let steps: () -> (down: (() -> Void)?, up: (() -> Void)?)

  /// Creates a stepper that runs actions. A direction without one is disabled.
  public init(@ViewBuilder label: () -> Label, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?) {
    self.label = label()
    steps = { (onDecrement, onIncrement) }
  }

  /// Creates a stepper that keeps a value within its bounds.
  public init<Value: Strideable>(
    value: Binding<Value>, in bounds: ClosedRange<Value>? = nil, step: Value.Stride = 1, @ViewBuilder label: () -> Label
  ) {
    self.label = label()
    steps = {
      let current: Value = value.wrappedValue
      func action(by distance: Value.Stride, unlessAt limit: Value?) -> (() -> Void)? {
        guard current != limit else { return nil }
        return {
          let next: Value = current.stepped(by: distance)
          value.wrappedValue = bounds?.clamp(next) ?? next
        }
      }
      return (action(by: -step, unlessAt: bounds?.lowerBound), action(by: step, unlessAt: bounds?.upperBound))
    }
  }

  /// Creates a stepper with a title and limits.
  public init<Value: Strideable>(
    _ titleKey: LocalizedStringKey, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil, step: Value.Stride = 1
  ) where Label == Text {
    self.init(value: value, in: bounds, step: step) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init<Value: Strideable>(
    _ title: some StringProtocol, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil, step: Value.Stride = 1
  ) where Label == Text {
    self.init(value: value, in: bounds, step: step) { Text(title) }
  }

  /// Creates a stepper with a title.
  public init(_ titleKey: LocalizedStringKey, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?)
  where Label == Text {
    self.init(label: { Text(titleKey) }, onIncrement: onIncrement, onDecrement: onDecrement)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?)
  where Label == Text {
    self.init(label: { Text(title) }, onIncrement: onIncrement, onDecrement: onDecrement)
  }

  public var body: some View {
    Labeled(label: label) { name in
      NodeView(.stepper(name: name, canDecrement: steps().down != nil, canIncrement: steps().up != nil)) {
        if case .step(let direction) = $0 { (direction < 0 ? steps().down : steps().up)?() }
      }
    }
  }
}

extension Strideable {
  /// An integer stops at the end of its type, where `advanced(by:)` would trap.
  fileprivate func stepped(by distance: Stride) -> Self {
    func sum<Number: FixedWidthInteger>(_ number: Number, _ step: Int) -> Self? {
      Number(clamping: Int128(clamping: number) + Int128(step)) as? Self
    }
    guard let number = self as? any FixedWidthInteger, let step = distance as? Int else {
      return advanced(by: distance)
    }
    return sum(number, step) ?? self
  }
}
