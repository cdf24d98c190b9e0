/// What pressing a button means.
public struct ButtonRole: Hashable, Sendable {
  private let name: String

  public static let destructive: Self = Self(name: "destructive")
  public static let cancel: Self = Self(name: "cancel")
  public static let confirm: Self = Self(name: "confirm")
  public static let close: Self = Self(name: "close")
}

/// A control that runs an action.
public struct Button<Label: View>: View {
  private let role: ButtonRole?
  private let action: () -> Void
  private let label: Label
  @Environment(\.styles) private var styles: ControlStyles
  @Environment(\.actions) private var actions: ControlActions
  @Environment(\.context.place) private var place: Widget.Place

  /// Creates a button with any label.
  public init(role: ButtonRole? = nil, action: @escaping () -> Void, @ViewBuilder label: () -> Label) {
    self.role = role
    self.action = action
    self.label = label()
  }

  public var body: some View {
    let button = Widget.Button(
      kind: styles.button, place: place, isDestructive: role == .destructive, isCancel: role == .cancel,
      tint: styles.tint, shortcut: actions.shortcut)
    NodeView(.button(button)) {
      if let style = styles.customButton {
        Single(
          style.view(for: ButtonStyleConfiguration(role: role, label: .init(content: AnyView(label)))),
          axis: .horizontal)
      } else {
        Single(label, axis: .horizontal)
      }
    } handle: { event in
      guard event == .activate else { return }
      action()
      actions.afterButton?()
    }
  }
}

extension Button where Label == Text {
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
