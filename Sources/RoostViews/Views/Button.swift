/// What pressing a button means.
public struct ButtonRole: Hashable, Sendable {
  fileprivate let title: String

  public static let destructive: Self = Self(title: "Delete")
  public static let cancel: Self = Self(title: "Cancel")
  public static let confirm: Self = Self(title: "Done")
  public static let close: Self = Self(title: "Close")
}

/// A control that runs an action.
public struct Button<Label: View>: View {
  private let role: ButtonRole?
  private let action: () -> Void
  private let label: Label
  @Environment(\.styles) private var styles: ControlStyles
  @Environment(\.actions) private var actions: ControlActions
  @Environment(\.context.place) private var place: Widget.Place
  @Environment(\.refusals) private var refusals: Refusals?

  /// Creates a button with any label.
  public init(role: ButtonRole? = nil, action: @escaping () -> Void, @ViewBuilder label: () -> Label) {
    self.role = role
    self.action = action
    self.label = label()
  }

  public var body: some View {
    let button = Widget.Button(
      kind: styles.button, place: place, isDestructive: role == .destructive, isCancel: role == .cancel,
      shortcut: actions.shortcut)
    ButtonBody(button: button, role: role, label: label) {
      guard role == .cancel || role == .close || refusals?.pointOutFirst() != true else { return }
      action()
      actions.afterButton?()
    }
  }
}

/// What a button and a link both are.
struct ButtonBody<Label: View>: View {
  let button: Widget.Button
  var role: ButtonRole?
  let label: Label
  let action: () -> Void

  @Environment(\.styles.customButton) var style: (any ButtonStyle)?

  var body: some View {
    NodeView(Single(styledLabel, axis: .horizontal), widget: widget) { event, _ in if event == .activate { action() } }
  }

  @ViewBuilder private var styledLabel: some View {
    if let style {
      style.view(for: ButtonStyleConfiguration(role: role, label: .init(content: AnyView(label))))
    } else {
      label
    }
  }

  /// A label with looks of its own was made for a phone, where a button has no bezel.
  private func widget(around label: inout Output) -> Widget {
    var button: Widget.Button = button
    if button.kind == .automatic, button.place == .content, !label.nodes.allSatisfy(\.isUnstyled) {
      button.kind = .bare
    }
    return .button(button)
  }
}

extension Button where Label == Text {
  /// Creates a button that is named after its role.
  public init(role: ButtonRole, action: @escaping () -> Void) {
    self.init(role: role, action: action) { Text(verbatim: role.title) }
  }

  /// Creates a button with a title.
  public init(_ titleKey: LocalizedStringKey, role: ButtonRole? = nil, action: @escaping () -> Void) {
    self.init(role: role, action: action) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, role: ButtonRole? = nil, action: @escaping () -> Void) {
    self.init(role: role, action: action) { Text(title) }
  }
}

extension Button where Label == RoostViews.Label<Text, Image> {
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String, role: ButtonRole? = nil,
    action: @escaping () -> Void
  ) {
    self.init(role: role, action: action) { Label(titleKey, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, role: ButtonRole? = nil, action: @escaping () -> Void
  ) {
    self.init(role: role, action: action) { Label(title, systemImage: systemImage) }
  }
}
