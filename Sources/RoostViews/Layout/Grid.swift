import Foundation

/// Rows whose cells are equally wide.
public struct Grid<Content: View>: View {
  private let style: GridStyle
  private let verticalSpacing: CGFloat?
  private let content: Content

  public init(
    alignment: Alignment = .center, horizontalSpacing: CGFloat? = nil, verticalSpacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) {
    style = GridStyle(alignment: alignment, spacing: horizontalSpacing)
    (self.verticalSpacing, self.content) = (verticalSpacing, content())
  }

  public var body: some View {
    VStack(alignment: style.alignment.horizontal, spacing: verticalSpacing ?? 8) { content }
      .changingEnvironment { $0[own: GridStyle.self] = style }
  }
}

private struct GridStyle: EnvironmentDefault {
  var alignment: Alignment = .center
  var spacing: CGFloat?
}

extension EnvironmentValues {
  fileprivate var gridStyle: GridStyle { self[own: GridStyle.self] }
}

/// A row of a grid.
public struct GridRow<Content: View>: View {
  private let alignment: VerticalAlignment?
  private let content: Content

  @Environment(\.gridStyle) private var style: GridStyle

  public init(alignment: VerticalAlignment? = nil, @ViewBuilder content: () -> Content) {
    (self.alignment, self.content) = (alignment, content())
  }

  public var body: some View {
    HStack(alignment: alignment ?? style.alignment.vertical, spacing: style.spacing) {
      content.frame(maxWidth: .infinity, alignment: style.alignment)
    }
  }
}

/// Views in one row, however many are asked for.
public struct LazyHGrid<Content: View>: View {
  private let stack: HStack<Content>

  public init(
    rows: [GridItem], alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews = [], @ViewBuilder content: () -> Content
  ) {
    stack = HStack(alignment: alignment, spacing: spacing, content: content)
  }

  public var body: some View { stack }
}

/// The first of some views or, in a narrow window, the last.
public struct ViewThatFits<Content: View>: View {
  private let content: Content

  @Environment(\.horizontalSizeClass) private var sizeClass: UserInterfaceSizeClass?

  public init(in axes: Axis.Set = [.horizontal, .vertical], @ViewBuilder content: () -> Content) {
    self.content = content()
  }

  public var body: some View {
    let isNarrow: Bool = sizeClass == .compact
    Wrapped(content: content, side: EmptyView()) { _, _ in nil }.annotated(with: EmptyView()) { output, _ in
      output.items = Array(isNarrow ? output.items.suffix(1) : output.items.prefix(1))
    }
  }
}

/// Controls side by side or, in a menu, one above another.
public struct ControlGroup<Content: View>: View {
  private let content: Content

  @Environment(\.context.place) private var place: Widget.Place

  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
  }

  public var body: some View {
    if place == .menu { content } else { HStack { content } }
  }
}
