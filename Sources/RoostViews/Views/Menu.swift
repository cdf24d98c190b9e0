/// A button that opens a list of controls.
public struct Menu<Label: View, Content: View>: View, WidgetView {
  private let label: Label
  private let items: Content

  /// Creates a menu with a label.
  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    items = content()
    self.label = label()
  }

  public var body: Never { noBody }

  @ViewBuilder var content: some View {
    Single(label, axis: .horizontal)
    items.detached(to: .menu)
  }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    // A section ends in a divider.
    if case .divider = content.items.last?.node?.widget { content.items.removeLast() }
    return .menu(environment.context.place)
  }
}

extension Menu {
  /// Creates a menu with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content) where Label == Text {
    self.init(content: content) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content) where Label == Text {
    self.init(content: content) { Text(title) }
  }

  /// Creates a menu with a title and a symbol.
  public init(_ titleKey: LocalizedStringKey, systemImage: String, @ViewBuilder content: () -> Content)
  where Label == RoostViews.Label<Text, Image> {
    self.init(content: content) { Label(titleKey, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, systemImage: String, @ViewBuilder content: () -> Content)
  where Label == RoostViews.Label<Text, Image> {
    self.init(content: content) { Label(title, systemImage: systemImage) }
  }
}

extension Menu {
  func omittedIfEmpty() -> some View {
    annotated(with: EmptyView()) { output, _ in output.items.removeAll { $0.node?.children.count == 1 } }
  }
}
