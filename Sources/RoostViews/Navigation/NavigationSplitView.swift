import Foundation

/// Which columns of a split view are shown.
public struct NavigationSplitViewVisibility: Equatable, Codable, Sendable {
  fileprivate let columns: Int

  public static let detailOnly: Self = Self(columns: 1)
  public static let doubleColumn: Self = Self(columns: 2)
  public static let all: Self = Self(columns: 3)
  public static let automatic: Self = .all
}

/// Two or three columns, in which what is chosen in one decides what the next shows. A narrow window shows one at a time.
public struct NavigationSplitView<Sidebar: View, Content: View, Detail: View>: View {
  private let visibility: Binding<NavigationSplitViewVisibility>?
  private let views: [AnyView]
  @State private var columns: [Column]
  @Environment(\.horizontalSizeClass) private var sizeClass: UserInterfaceSizeClass?

  private init(_ visibility: Binding<NavigationSplitViewVisibility>?, views: [AnyView]) {
    self.visibility = visibility
    self.views = views
    _columns = State(initialValue: views.indices.reversed().reduce([]) { [Column($1, next: $0.first)] + $0 })
  }

  /// Creates three columns.
  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil, @ViewBuilder sidebar: () -> Sidebar,
    @ViewBuilder content: () -> Content, @ViewBuilder detail: () -> Detail
  ) {
    self.init(columnVisibility, views: [AnyView(sidebar()), AnyView(content()), AnyView(detail())])
  }

  /// Creates two columns.
  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil, @ViewBuilder sidebar: () -> Sidebar,
    @ViewBuilder detail: () -> Detail
  ) where Content == EmptyView {
    self.init(columnVisibility, views: [AnyView(sidebar()), AnyView(detail())])
  }

  public var body: some View {
    let last: Int = views.count - 1
    let front: Int? = sizeClass == .compact ? columns[0].front.value : nil
    let hidden: Int = max(views.count - (visibility?.wrappedValue ?? .all).columns, 0)
    let shown: ClosedRange<Int> = front.map { $0...$0 } ?? hidden...last
    NodeView(ForEach(views.indices) { column(at: $0, offersSidebar: front == nil && hidden > 0 && $0 == hidden) }) {
      content in
      // Each column's notes begin with its first page. The one before the detail shows what is applied to the whole,
      // unless the app has hidden it.
      var (widths, heirs): ([CGFloat?], [Note]) = ([], [])
      for note in exchange(&content.notes, with: []) {
        switch note {
        case .heir: (widths, heirs) = (widths + [nil], heirs + [note])
        case .columnWidth(let width): widths[widths.count - 1] = width
        default: content.notes.append(note)
        }
      }
      content.notes.append(heirs[(hidden...last).clamp(last - 1)])
      return .splitView(Widget.SplitView(widths: widths, shown: shown))
    } handle: { _, _ in
    }
  }

  private func column(at index: Int, offersSidebar: Bool) -> some View {
    let (column, view): (Column, AnyView) = (columns[index], views[index])
    let content = ColumnContent(
      column: column, standard: view, visibility: offersSidebar ? visibility : nil)
    let goBack: (() -> Void)? = sizeClass == .compact && index > 0 ? columns[index - 1].comeBack : nil
    return PageStack(root: AnyView(content), isColumn: true, goBack: goBack)
      .changingEnvironment { $0.navigation.column = column }
  }
}

private struct ColumnContent: View {
  let column: Column
  let standard: AnyView
  /// Set for the first column in sight, while those before it are hidden.
  let visibility: Binding<NavigationSplitViewVisibility>?

  var body: some View {
    if let visibility {
      EmptyView().toolbar {
        ToolbarItem(placement: .navigation) {
          Button("Show Sidebar", systemImage: "sidebar.left") { visibility.wrappedValue = .all }
        }
      }
    }
    if let replacement = column.replacement.value { replacement } else { standard }
  }
}

/// What one column of a split view is told by the column before it.
final class Column {
  let index: Int
  let next: Column?
  /// What a link has put in place of its own content.
  let replacement: StateStorage<AnyView?> = StateStorage(nil)
  /// Counts the times that its stacks have had to go back to their roots.
  let resets: StateStorage<Int> = StateStorage(0)
  /// The column that a narrow window shows. All columns share it.
  fileprivate let front: StateStorage<Int>

  fileprivate init(_ index: Int, next: Column?) {
    (self.index, self.next, front) = (index, next, next?.front ?? StateStorage(0))
  }

  /// Called when something has been chosen for the next column to show.
  func advance() {
    if let next { front.value = next.index }
  }

  /// Called when that has been closed.
  func retreat() {
    if front.value > index { front.value = index }
  }

  fileprivate func comeBack() {
    retreat()
    resets.value += 1
  }

  func reset() {
    resets.value += 1
    next?.reset()
  }
}

/// Where a view's links lead.
struct NavigationContext: EnvironmentDefault {
  weak var navigator: Navigator?
  var column: Column?
  var leadsToNextColumn: Bool = false

  var isSidebar: Bool { column?.index == 0 }

  /// Called when the selection changes, which what lies beyond it no longer belongs to.
  func resetLaterColumns() {
    column?.next?.reset()
  }

  /// Called when the row that they were opened from has gone.
  @MainActor func closeLaterColumns() {
    guard let navigator, navigator.isMounted else { return }
    navigator.popToRoot()
    resetLaterColumns()
  }
}

extension View {
  /// Sets the width of the split view column that the view is in.
  public func navigationSplitViewColumnWidth(_ width: CGFloat) -> some View {
    noting(.columnWidth(width))
  }

  /// Sets the width that the view's column starts with.
  public func navigationSplitViewColumnWidth(min: CGFloat? = nil, ideal: CGFloat, max: CGFloat? = nil) -> some View {
    noting(.columnWidth(ideal))
  }
}
