import Foundation

/// Content that scrolls.
public struct ScrollView<Content: View>: View {
  private let axes: Axis.Set
  private let content: Content

  public init(_ axes: Axis.Set = .vertical, showsIndicators: Bool = true, @ViewBuilder content: () -> Content) {
    self.axes = axes
    self.content = content()
  }

  public var body: some View {
    NodeView(.scroll(axes), content: { Single(content, axis: axes == .horizontal ? .horizontal : .vertical) })
      .changingEnvironment { $0.context.leaveRow() }
  }
}

/// A column of a grid, or as many columns as fit.
public struct GridItem: Sendable {
  /// How wide a column is.
  public enum Size: Sendable {
    case fixed(CGFloat)
    case flexible(minimum: CGFloat = 10, maximum: CGFloat = .infinity)
    case adaptive(minimum: CGFloat, maximum: CGFloat = .infinity)
  }

  public var size: Size
  public var spacing: CGFloat?
  public var alignment: Alignment?

  public init(_ size: Size = .flexible(), spacing: CGFloat? = nil, alignment: Alignment? = nil) {
    self.size = size
    self.spacing = spacing
    self.alignment = alignment
  }
}

/// Views in columns of equal width, which the first column describes.
public struct LazyVGrid<Content: View>: View, WidgetView {
  private let columns: [GridItem]
  private let spacing: CGFloat
  let content: Content

  public init(
    columns: [GridItem], alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews = [], @ViewBuilder content: () -> Content
  ) {
    self.columns = columns
    self.spacing = spacing ?? 8
    self.content = content()
  }

  public var body: Never { noBody }

  func prepare(_ context: inout Context) {
    context.leaveRow()
  }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    switch columns.first?.size ?? .flexible() {
    case .adaptive(let width, _): .grid(columns: nil, minimumWidth: width, spacing: spacing)
    case .fixed(let width), .flexible(let width, _):
      .grid(columns: max(columns.count, 1), minimumWidth: width, spacing: spacing)
    }
  }
}

/// The room that a ``GeometryReader`` has been given.
public struct GeometryProxy {
  public let size: CGSize
  /// Nothing covers a window's content.
  public let safeAreaInsets: EdgeInsets = EdgeInsets()

  /// The reader's room. Its origin is zero in every space.
  public func frame(in coordinateSpace: CoordinateSpace) -> CGRect { CGRect(origin: .zero, size: size) }
}

/// What positions are measured from.
public enum CoordinateSpace: Hashable {
  case global, local
  case named(AnyHashable)
}

/// Content that depends on the room that there is for it.
public struct GeometryReader<Content: View>: View {
  public var content: (GeometryProxy) -> Content
  @State private var size: CGSize = .zero

  public init(@ViewBuilder content: @escaping (GeometryProxy) -> Content) {
    self.content = content
  }

  public var body: some View {
    NodeView(.geometry) {
      ZStack(alignment: .topLeading) { content(GeometryProxy(size: size)) }
    } handle: {
      if case .resize(let new) = $0 { size = new }
    }
  }
}

/// Content on a card, with a title.
public struct GroupBox<Label: View, Content: View>: View {
  private let label: Label
  private let content: Content

  /// Creates a box with a label.
  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label = { EmptyView() }) {
    self.label = label()
    self.content = content()
  }

  public init(label: Label, @ViewBuilder content: () -> Content) {
    self.init(content: content) { label }
  }

  /// Creates a box with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content) where Label == Text {
    self.init(content: content) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content) where Label == Text {
    self.init(content: content) { Text(title) }
  }

  public var body: some View {
    VStack(alignment: .leading) {
      label.font(.headline)
      content
    }
    .padding()
    .background(.quinary, in: .rect(cornerRadius: 10))
  }
}
