/// A control for choosing a colour.
public struct ColorPicker<Label: View>: View {
  @Binding private var selection: Color
  private let supportsOpacity: Bool
  private let label: Label

  public init(selection: Binding<Color>, supportsOpacity: Bool = true, @ViewBuilder label: () -> Label) {
    _selection = selection
    self.supportsOpacity = supportsOpacity
    self.label = label()
  }

  public init(_ titleKey: LocalizedStringKey, selection: Binding<Color>, supportsOpacity: Bool = true)
  where Label == Text {
    self.init(selection: selection, supportsOpacity: supportsOpacity) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, selection: Binding<Color>, supportsOpacity: Bool = true)
  where Label == Text {
    self.init(selection: selection, supportsOpacity: supportsOpacity) { Text(title) }
  }

  public var body: some View {
    Labeled(label: label) { name in
      NodeView(.colorPicker(name: name, color: selection.paint, hasOpacity: supportsOpacity)) {
        if case .setColor(let paint) = $0 { selection = Color(paint: paint) }
      }
    }
  }
}
