/// Where a view stands.
struct Context {
  /// That of the nearest stack.
  var axis: Axis? = .vertical
  var place: Widget.Place = .content
  /// Whether a `ForEach` here gives its rows straight to a list.
  var buildsRowsLazily: Bool = false

  /// Makes links and context menus act for themselves, and not for the row that they are in.
  mutating func leaveRow() {
    if place == .row { place = .content }
  }
}

/// How the controls within a view look.
struct ControlStyles {
  var button: Widget.ButtonKind = .automatic
  var customButton: (any ButtonStyle)?
  var picker: Widget.PickerKind = .menu
  var list: Widget.ListKind?
  var label: Widget.LabelParts?
  var customLabel: (any LabelStyle)?
  var customToggle: (any ToggleStyle)?
  var hidesLabels: Bool = false
  var fieldHasBorder: Bool?
  var listHasBackground: Bool = true
  var tint: Paint?
}

/// What the controls within a view do besides their own actions.
struct ControlActions {
  var submitText: (() -> Void)?
  var submitSearch: (() -> Void)?
  /// Follows a button's or a link's own action, as to close the alert that it is in.
  var afterButton: (() -> Void)?
  var focus: Binding<Bool>?
  var shortcut: Widget.Shortcut?
}

/// A value of the framework's own, whose type is its key.
protocol EnvironmentDefault {
  init()
}

extension Context: EnvironmentDefault {}
extension ControlStyles: EnvironmentDefault {}
extension ControlActions: EnvironmentDefault {}

extension Optional: EnvironmentDefault {
  init() {
    self = nil
  }
}

extension EnvironmentValues {
  private enum DefaultKey<Value: EnvironmentDefault>: EnvironmentKey {
    static var defaultValue: Value { Value() }
  }

  private enum VisibilityKey: EnvironmentKey {
    static var defaultValue: Bool { true }
  }

  subscript<Value: EnvironmentDefault>(own type: Value.Type) -> Value {
    get { self[DefaultKey<Value>.self] }
    set { self[DefaultKey<Value>.self] = newValue }
  }

  var context: Context {
    get { self[own: Context.self] }
    set { self[own: Context.self] = newValue }
  }

  var styles: ControlStyles {
    get { self[own: ControlStyles.self] }
    set { self[own: ControlStyles.self] = newValue }
  }

  var actions: ControlActions {
    get { self[own: ControlActions.self] }
    set { self[own: ControlActions.self] = newValue }
  }

  var textStyle: TextAttributes {
    get { self[own: TextAttributes.self] }
    set { self[own: TextAttributes.self] = newValue }
  }

  var navigation: NavigationContext {
    get { self[own: NavigationContext.self] }
    set { self[own: NavigationContext.self] = newValue }
  }

  package var window: WindowServices? {
    get { self[own: WindowServices?.self] }
    set { self[own: WindowServices?.self] = newValue }
  }

  /// False on a page that another covers, and in a row that is out of sight.
  var isVisible: Bool {
    get { self[VisibilityKey.self] }
    set { self[VisibilityKey.self] = newValue }
  }

  /// The colour that the app gives controls, by a modifier or in its asset catalog.
  var tint: Paint? {
    (styles.tint ?? Self.catalogTint)?.resolved(isDark: colorScheme == .dark, accent: Self.catalogTint)
  }

  private static let catalogTint: Paint? = AssetCatalogs.main.color(named: "AccentColor")

  /// Forgets what applied only to the view that a bar, a menu or a presentation is attached to.
  mutating func detach(to place: Widget.Place) {
    context = Context(axis: place == .toolbar ? .horizontal : .vertical, place: place)
    textStyle = TextAttributes()
    styles = ControlStyles(tint: styles.tint)
    actions = ControlActions(submitSearch: actions.submitSearch)
  }
}
