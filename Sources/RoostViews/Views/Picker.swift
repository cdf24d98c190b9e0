/// A control for choosing one of some tagged views.
public struct Picker<Label: View, SelectionValue: Hashable, Content: View>: View {
  @Binding private var selection: SelectionValue
  private let label: Label
  private let content: Content
  @Environment(\.styles.picker) private var style: Widget.PickerKind
  @Environment(\.context.place) private var place: Widget.Place

  /// Creates a picker whose options are those views that have a tag, or an identifier, of the selection's type.
  public init(selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label)
  {
    self.init(selection: selection, label: label(), content: content)
  }

  /// Creates a picker with a label.
  public init(selection: Binding<SelectionValue>, label: Label, @ViewBuilder content: () -> Content) {
    _selection = selection
    self.label = label
    self.content = content()
  }

  public var body: some View {
    let style: Widget.PickerKind = place == .menu ? .inline : style
    Labeled(label: label, hidesLabel: style == .segmented || place == .toolbar || place == .menu) { name in
      let current: SelectionValue = settled(selection)
      NodeView(content) { content in
        let options: [(node: Node, value: SelectionValue)] = Self.options(in: content)
        content.items = []
        let choice = Widget.Choice(
          options: options.map { Widget.Choice.Option($0.node) }, selected: options.firstIndex { $0.value == current })
        return .picker(name: name, choice, style: style)
      } handle: { event, content in
        let options: [(node: Node, value: SelectionValue)] = Self.options(in: content)
        if case .choose(let index) = event, options.indices.contains(index) { selection = options[index].value }
      }
    }
  }

  private static func options(in content: Output) -> [(node: Node, value: SelectionValue)] {
    content.items.filter { $0.traits.role == .content }.compactMap { item in
      item.node.flatMap { node in item.traits.tag(as: SelectionValue.self).map { (node, $0) } }
    }
  }
}

extension Picker {
  /// Creates a picker with a title.
  public init(_ titleKey: LocalizedStringKey, selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(selection: selection, label: Text(titleKey), content: content)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content)
  where Label == Text {
    self.init(selection: selection, label: Text(title), content: content)
  }

  /// Creates a picker with a title and a symbol.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == RoostViews.Label<Text, Image> {
    self.init(selection: selection, label: Label(titleKey, systemImage: systemImage), content: content)
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, selection: Binding<SelectionValue>,
    @ViewBuilder content: () -> Content
  ) where Label == RoostViews.Label<Text, Image> {
    self.init(selection: selection, label: Label(title, systemImage: systemImage), content: content)
  }
}
