/// The items of a toolbar.
public protocol ToolbarContent: View {}

/// Builds toolbar content from the statements of a closure.
public typealias ToolbarContentBuilder = ViewBuilder

extension TupleView: ToolbarContent {}
extension EmptyView: ToolbarContent {}
extension Group: ToolbarContent where Content: ToolbarContent {}
extension Optional: ToolbarContent where Wrapped: ToolbarContent {}
extension _ConditionalContent: ToolbarContent where First: ToolbarContent, Second: ToolbarContent {}

/// Where in a page's bars an item goes.
public struct ToolbarItemPlacement: Sendable {
  fileprivate let resolved: Widget.ToolbarPlacement

  public static let automatic: Self = Self(resolved: .trailing)
  public static let primaryAction: Self = .automatic
  public static let secondaryAction: Self = .automatic
  public static let destructiveAction: Self = .automatic
  public static let topBarTrailing: Self = .automatic
  public static let navigationBarTrailing: Self = .automatic
  public static let navigation: Self = Self(resolved: .leading)
  public static let topBarLeading: Self = .navigation
  public static let navigationBarLeading: Self = .navigation
  public static let principal: Self = Self(resolved: .principal)
  public static let confirmationAction: Self = Self(resolved: .confirmation)
  public static let cancellationAction: Self = Self(resolved: .cancellation)
  public static let bottomBar: Self = Self(resolved: .bottom)
  public static let status: Self = .bottomBar
  public static let keyboard: Self = .bottomBar
}

/// A control in a toolbar.
public struct ToolbarItem<ID, Content: View>: ToolbarContent {
  private let group: ToolbarItemGroup<Content>

  public init(placement: ToolbarItemPlacement = .automatic, @ViewBuilder content: () -> Content) where ID == Void {
    group = ToolbarItemGroup(placement: placement, content: content)
  }

  public init(id: String, placement: ToolbarItemPlacement = .automatic, @ViewBuilder content: () -> Content)
  where ID == String {
    group = ToolbarItemGroup(placement: placement, content: content)
  }

  public var body: some View { group }
}

/// Several controls in one place of a toolbar.
public struct ToolbarItemGroup<Content: View>: ToolbarContent {
  private let placement: ToolbarItemPlacement
  private let content: Content

  public init(placement: ToolbarItemPlacement = .automatic, @ViewBuilder content: () -> Content) {
    self.placement = placement
    self.content = content()
  }

  public var body: some View {
    NodeView(.toolbarItem(placement.resolved), content: { content })
      .changingEnvironment { environment in
        if placement.resolved == .confirmation { environment.styles.button = .prominent }
        if placement.resolved == .cancellation || placement.resolved == .leading { environment.refusals = nil }
      }
  }
}

/// Room between the items of a toolbar. A window's bars space their items themselves.
public struct ToolbarSpacer: ToolbarContent {
  /// Whether the room can grow.
  public enum Sizing: Sendable {
    case flexible, fixed
  }

  public init(_ sizing: Sizing = .flexible, placement: ToolbarItemPlacement = .automatic) {}

  public var body: some View { EmptyView() }
}

/// One of a page's bars.
public struct ToolbarPlacement: Hashable, Sendable {
  private let name: String

  public static let automatic: Self = Self(name: "automatic")
  public static let navigationBar: Self = Self(name: "navigationBar")
  public static let bottomBar: Self = Self(name: "bottomBar")
  public static let tabBar: Self = Self(name: "tabBar")
  public static let windowToolbar: Self = Self(name: "windowToolbar")
}

extension View {
  /// Adds items to the bar of the view's page.
  public func toolbar<Content: View>(@ViewBuilder content: () -> Content) -> some View {
    barItems(
      Wrapped(content: content(), side: EmptyView()) { node, _ in
        if case .toolbarItem = node.widget { nil } else { (.toolbarItem(.trailing), []) }
      })
  }

  /// Hides or shows the title and the items of the page's bar.
  public func toolbar(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View {
    navigationBarHidden(visibility == .hidden && bars.contains { $0 != .tabBar && $0 != .bottomBar })
  }

  /// The same as `toolbar(_:for:)`.
  public func toolbarVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View {
    toolbar(visibility, for: bars.first { $0 != .tabBar && $0 != .bottomBar } ?? .tabBar)
  }

  /// Adds a button that runs an action to the bar of the view's page, in place of pulling down.
  public func refreshable(@_inheritActorContext action: @escaping @Sendable () async -> Void) -> some View {
    toolbar { Button("Refresh", systemImage: "arrow.clockwise") { Task { await action() } }.keyboardShortcut("r") }
  }

  func barItems(_ items: some View) -> some View {
    annotated(with: items.detached(to: .toolbar)) { $0.notes += $1.nodes.map(Note.barItem) }
  }
}
