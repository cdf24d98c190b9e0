import Foundation

/// Closes the sheet that a view is in, or goes back from its page.
public struct DismissAction: EnvironmentDefault {
  var action: (() -> Void)?

  init() {}

  init(_ action: @escaping () -> Void) {
    self.action = action
  }

  /// Runs the action.
  @MainActor @preconcurrency public func callAsFunction() {
    action?()
  }
}

/// Empties a search field.
public struct DismissSearchAction {
  var action: (() -> Void)?

  /// Runs the action.
  @MainActor @preconcurrency public func callAsFunction() {
    action?()
  }
}

/// Whether lists show their buttons for deleting and moving.
public enum EditMode: Hashable, Sendable {
  case inactive, transient, active

  public var isEditing: Bool { self != .inactive }
}

/// A light or a dark appearance.
public enum ColorScheme: Hashable, CaseIterable, Sendable {
  case light, dark
}

/// How much room there is.
public enum UserInterfaceSizeClass: Hashable, Sendable {
  case compact, regular
}

/// Whether a scene is in use.
public enum ScenePhase: Comparable, Hashable, Sendable {
  case background, inactive, active
}

extension EnvironmentValues {
  private struct Standard: EnvironmentDefault {
    var isEnabled: Bool = true
    var editMode: Binding<EditMode>?
    var isSearching: Bool = false
    var dismissSearch: DismissSearchAction = DismissSearchAction()
    var colorScheme: ColorScheme = .light
    var horizontalSizeClass: UserInterfaceSizeClass? = .regular
    var scenePhase: ScenePhase = .active
  }

  private var standard: Standard {
    get { self[own: Standard.self] }
    set { self[own: Standard.self] = newValue }
  }

  /// Closes the current sheet, or goes back from the current page.
  public internal(set) var dismiss: DismissAction {
    get { self[own: DismissAction.self] }
    set { self[own: DismissAction.self] = newValue }
  }

  /// Whether ``dismiss`` has anything to close.
  public var isPresented: Bool { dismiss.action != nil }

  /// Whether controls take input.
  public var isEnabled: Bool {
    get { standard.isEnabled }
    set { standard.isEnabled = newValue }
  }

  /// The edit mode of the current page.
  public var editMode: Binding<EditMode>? {
    get { standard.editMode }
    set { standard.editMode = newValue }
  }

  /// Whether the enclosing search field holds any text.
  public internal(set) var isSearching: Bool {
    get { standard.isSearching }
    set { standard.isSearching = newValue }
  }

  /// Empties the enclosing search field.
  public internal(set) var dismissSearch: DismissSearchAction {
    get { standard.dismissSearch }
    set { standard.dismissSearch = newValue }
  }

  /// The desktop's appearance, or the one that the app prefers.
  public var colorScheme: ColorScheme {
    get { standard.colorScheme }
    set { standard.colorScheme = newValue }
  }

  /// Compact in a window that is less than 600 points wide.
  public var horizontalSizeClass: UserInterfaceSizeClass? {
    get { standard.horizontalSizeClass }
    set { standard.horizontalSizeClass = newValue }
  }

  /// Active, until the window is being closed.
  public var scenePhase: ScenePhase {
    get { standard.scenePhase }
    set { standard.scenePhase = newValue }
  }
}
