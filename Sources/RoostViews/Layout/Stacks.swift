import Foundation

/// Views one above another.
public struct VStack<Content: View>: View, StackView {
  let axis: Axis? = .vertical
  let alignment: Alignment
  let spacing: CGFloat?
  let content: Content

  public init(alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {
    self.alignment = Alignment(horizontal: alignment, vertical: .center)
    self.spacing = spacing
    self.content = content()
  }

  public var body: Never { noBody }
}

/// Views side by side.
public struct HStack<Content: View>: View, StackView {
  let axis: Axis? = .horizontal
  let alignment: Alignment
  let spacing: CGFloat?
  let content: Content

  public init(alignment: VerticalAlignment = .center, spacing: CGFloat? = nil, @ViewBuilder content: () -> Content) {
    self.alignment = Alignment(horizontal: .center, vertical: alignment)
    self.spacing = spacing
    self.content = content()
  }

  public var body: Never { noBody }
}

/// Views on top of one another, the last in front.
public struct ZStack<Content: View>: View, StackView {
  let axis: Axis? = nil
  let alignment: Alignment
  let spacing: CGFloat? = 0
  let content: Content

  public init(alignment: Alignment = .center, @ViewBuilder content: () -> Content) {
    self.alignment = alignment
    self.content = content()
  }

  public var body: Never { noBody }
}

protocol StackView: WidgetView {
  var axis: Axis? { get }
  var alignment: Alignment { get }
  var spacing: CGFloat? { get }
}

extension StackView {
  func prepare(_ context: inout Context) {
    context.axis = axis
  }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    if axis == nil { content.items.sort { $0.traits.zIndex < $1.traits.zIndex } }
    // Lines of text in a row belong closer together than views in general.
    let standard: CGFloat = axis == .vertical && environment.context.place == .row ? 2 : 8
    return .stack(axis: axis, alignment: alignment, spacing: spacing ?? standard)
  }
}

/// Takes up the room that its stack has to spare.
public struct Spacer: View, WidgetView {
  public var minLength: CGFloat?

  public init(minLength: CGFloat? = nil) {
    self.minLength = minLength
  }

  public var body: Never { noBody }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    .spacer(axis: environment.context.axis, minimum: minLength ?? 0)
  }
}

/// A line across its stack.
public struct Divider: View, WidgetView {
  public init() {}

  public var body: Never { noBody }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    .divider(environment.context.axis == .horizontal ? .vertical : .horizontal)
  }
}
