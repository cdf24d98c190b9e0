/// A title with an icon.
public struct Label<Title: View, Icon: View>: View {
  private let title: Title
  private let icon: Icon
  @Environment(\.styles) private var styles: ControlStyles
  @Environment(\.context.place) private var place: Widget.Place

  public init(@ViewBuilder title: () -> Title, @ViewBuilder icon: () -> Icon) {
    self.title = title()
    self.icon = icon()
  }

  public var body: some View {
    if let style = styles.customLabel {
      Single(
        style.view(
          for: LabelStyleConfiguration(title: .init(content: AnyView(title)), icon: .init(content: AnyView(icon)))),
        axis: .horizontal)
    } else {
      NodeView(
        .label(styles.label ?? (place == .toolbar ? .icon : .both)),
        content: {
          Single(icon)
          Single(title, alignment: .leading)
        })
    }
  }
}

extension Label where Title == Text, Icon == Image {
  /// Creates a label with a title and a symbol.
  public init(_ titleKey: LocalizedStringKey, systemImage name: String) {
    self.init(title: { Text(titleKey) }, icon: { Image(systemName: name) })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, systemImage name: String) {
    self.init(title: { Text(title) }, icon: { Image(systemName: name) })
  }

  /// Creates a label with a title.
  public init(_ titleKey: LocalizedStringKey, image name: String) {
    self.init(title: { Text(titleKey) }, icon: { Image(name) })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, image name: String) {
    self.init(title: { Text(title) }, icon: { Image(name) })
  }
}

/// A value or a control, with a label that says what it is.
public struct LabeledContent<Label: View, Content: View>: View {
  private let label: Label
  private let content: Content

  /// Creates a pair with a label.
  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label) {
    self.content = content()
    self.label = label()
  }

  public var body: some View {
    Labeled(label: label) { _ in content.changingEnvironment { $0.textStyle.paint = Color.secondary.paint } }
  }
}

extension LabeledContent where Label == Text {
  /// Creates a pair with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content) {
    self.init(content: content) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content) {
    self.init(content: content) { Text(title) }
  }

  /// Creates a pair with a title.
  public init(_ titleKey: LocalizedStringKey, value: some StringProtocol) where Content == Text {
    self.init(titleKey) { Text(value) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, value: some StringProtocol) where Content == Text {
    self.init(title) { Text(value) }
  }

  /// Creates a pair with a title and a formatted value.
  public init<Format: FormatStyle>(_ titleKey: LocalizedStringKey, value: Format.FormatInput, format: Format)
  where Format.FormatOutput == String, Content == Text {
    self.init(titleKey) { Text(value, format: format) }
  }

  @_disfavoredOverload
  public init<Format: FormatStyle>(_ title: some StringProtocol, value: Format.FormatInput, format: Format)
  where Format.FormatOutput == String, Content == Text {
    self.init(title) { Text(value, format: format) }
  }
}

/// A control beside its label, whose text it takes for its name even where the label is hidden.
struct Labeled<Label: View, Control: View>: Primitive {
  let label: Label
  var hidesLabel: Bool = false
  @ViewBuilder let control: (_ name: String) -> Control

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { LabeledElement(self, in: parent) }
}

private final class LabeledElement<Label: View, Control: View>: ViewElement<Labeled<Label, Control>> {
  private let node: Node = Node(.labeled(isInRow: false))
  private var name: String = ""

  private var labelText: String { children[0].output.nodes[0].plainText }

  override func evaluate() {
    show(Single(view.label, alignment: .leading), in: environment)
    name = labelText
    show(Single(Deferred { [view, name] in view.control(name) }, axis: .horizontal), at: 1, in: environment)
  }

  override func assemble() {
    if name != labelText { invalidate() }
    super.assemble()
    if view.hidesLabel || output.nodes[0].isBlank || environment.styles.hidesLabels {
      output.items.removeFirst()
    } else {
      graph.set(node, to: .labeled(isInRow: environment.context.place == .row), children: output.nodes)
      output.items = [output.item(for: node)]
    }
  }
}
