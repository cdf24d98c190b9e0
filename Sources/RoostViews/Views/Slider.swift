/// A control for choosing a number from a range.
public struct Slider<Label: View, ValueLabel: View>: View {
  @Binding private var value: Double
  private let range: ClosedRange<Double>
  private let step: Double?
  private let label: Label
  private let ends: (minimum: ValueLabel, maximum: ValueLabel)

  /// Creates a slider that has a label at each end.
  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil, @ViewBuilder label: () -> Label,
    @ViewBuilder minimumValueLabel: () -> ValueLabel, @ViewBuilder maximumValueLabel: () -> ValueLabel
  ) {
    _value = Binding(get: { Double(value.wrappedValue) }, set: { value.wrappedValue = Value($0) })
    range = Double(bounds.lowerBound)...Double(bounds.upperBound)
    self.step = step.map { Double($0) }
    self.label = label()
    ends = (minimumValueLabel(), maximumValueLabel())
  }

  /// Creates a slider, whose label names it for screen readers.
  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    @ViewBuilder label: () -> Label = { EmptyView() }
  ) where ValueLabel == EmptyView {
    self.init(value: value, in: bounds, step: step, label: label, minimumValueLabel: {}, maximumValueLabel: {})
  }

  /// Creates a slider that says when it is moved: each move begins and ends an edit.
  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    onEditingChanged: @escaping (Bool) -> Void
  ) where Label == EmptyView, ValueLabel == EmptyView {
    let reporting = Binding<Value> {
      value.wrappedValue
    } set: { new in
      onEditingChanged(true)
      value.wrappedValue = new
      onEditingChanged(false)
    }
    self.init(value: reporting, in: bounds, step: step, label: {})
  }

  public var body: some View {
    Labeled(label: label, hidesLabel: true) { name in
      ends.minimum
      NodeView(.slider(name: name, value: value, range: range, step: step)) { event in
        guard case .setNumber(let number) = event else { return }
        value = range.clamp(step.map { range.lowerBound + ((number - range.lowerBound) / $0).rounded() * $0 } ?? number)
      }
      ends.maximum
    }
  }
}
