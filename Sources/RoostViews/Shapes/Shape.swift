import Foundation

/// An outline. As a view, it is filled with the foreground colour.
public protocol Shape: View, Sendable {
  /// The outline within a rectangle.
  nonisolated func path(in rect: CGRect) -> Path
  nonisolated var _outline: _Outline { get }
}

/// A shape whose border can be drawn inside it.
public protocol InsettableShape: Shape {}

/// What a backend draws for a shape.
public struct _Outline: Sendable {
  let resolved: Outline
}

extension Shape {
  public nonisolated var _outline: _Outline { _Outline(resolved: .custom(Figure(self))) }

  public var body: _ShapeView { _ShapeView(outline: _outline.resolved) }

  /// Fills the shape.
  public func fill(_ content: some ShapeStyle) -> _ShapeView { _ShapeView(outline: _outline.resolved).fill(content) }

  /// Fills the shape with the foreground colour.
  public func fill() -> _ShapeView { _ShapeView(outline: _outline.resolved) }

  /// Draws the shape's border.
  public func stroke(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _ShapeView {
    stroke(content, style: StrokeStyle(lineWidth: lineWidth))
  }

  public func stroke(_ content: some ShapeStyle, style: StrokeStyle) -> _ShapeView {
    _ShapeView(outline: _outline.resolved).stroke(content, style: style)
  }

  /// Draws the shape's border in the foreground colour.
  public func stroke(lineWidth: CGFloat = 1) -> _ShapeView { stroke(style: StrokeStyle(lineWidth: lineWidth)) }

  public func stroke(style: StrokeStyle) -> _ShapeView { _ShapeView(outline: _outline.resolved, line: style) }

  /// A part of the outline, between two fractions of its length.
  public nonisolated func trim(from startFraction: CGFloat = 0, to endFraction: CGFloat = 1) -> some Shape {
    AnyShape { path(in: $0).trimmedPath(from: startFraction, to: endFraction) }
  }

  /// The shape, turned clockwise about a point of its frame.
  public nonisolated func rotation(_ angle: Angle, anchor: UnitPoint = .center) -> some Shape {
    let (cosine, sine): (CGFloat, CGFloat) = (cos(angle.radians), sin(angle.radians))
    return moved(about: anchor) { CGPoint(x: $0.x * cosine - $0.y * sine, y: $0.x * sine + $0.y * cosine) }
  }

  /// The shape, stretched away from a point of its frame.
  public nonisolated func scale(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center) -> some Shape {
    moved(about: anchor) { CGPoint(x: $0.x * x, y: $0.y * y) }
  }

  public nonisolated func scale(_ scale: CGFloat, anchor: UnitPoint = .center) -> some Shape {
    self.scale(x: scale, y: scale, anchor: anchor)
  }

  /// - Parameter move: Takes and gives a point as seen from the anchor.
  private nonisolated func moved(about anchor: UnitPoint, by move: @escaping @Sendable (CGPoint) -> CGPoint) -> AnyShape
  {
    AnyShape { rect in
      let center = CGPoint(x: rect.minX + anchor.x * rect.width, y: rect.minY + anchor.y * rect.height)
      return path(in: rect).movingPoints { point in
        let moved: CGPoint = move(CGPoint(x: point.x - center.x, y: point.y - center.y))
        return CGPoint(x: center.x + moved.x, y: center.y + moved.y)
      }
    }
  }
}

extension InsettableShape {
  /// Draws the shape's border.
  public func strokeBorder(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _ShapeView {
    stroke(content, lineWidth: lineWidth)
  }

  public func strokeBorder(_ content: some ShapeStyle, style: StrokeStyle) -> _ShapeView {
    stroke(content, style: style)
  }

  public func strokeBorder(lineWidth: CGFloat = 1) -> _ShapeView { stroke(lineWidth: lineWidth) }

  public func strokeBorder(style: StrokeStyle) -> _ShapeView { stroke(style: style) }

  /// The shape, with its edges moved inwards.
  public nonisolated func inset(by amount: CGFloat) -> some InsettableShape {
    AnyShape { path(in: $0.insetBy(dx: amount, dy: amount)) }
  }
}

/// A shape that is filled, stroked or both.
public struct _ShapeView: View, WidgetView {
  let outline: Outline
  var fill: Paint?
  var line: StrokeStyle?
  var linePaint: Paint?

  public var body: Never { noBody }

  /// Fills the shape too or, after a stroke that names no colour, gives it that.
  public func fill(_ content: some ShapeStyle) -> _ShapeView {
    var view: _ShapeView = self
    if line != nil, linePaint == nil { view.linePaint = Paint(content) } else { view.fill = Paint(content) }
    return view
  }

  /// Draws the shape's border too.
  public func stroke(_ content: some ShapeStyle, style: StrokeStyle) -> _ShapeView {
    _ShapeView(outline: outline, fill: fill, line: style, linePaint: Paint(content))
  }

  public func stroke(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _ShapeView {
    stroke(content, style: StrokeStyle(lineWidth: lineWidth))
  }

  public func strokeBorder(_ content: some ShapeStyle, lineWidth: CGFloat = 1) -> _ShapeView {
    stroke(content, lineWidth: lineWidth)
  }

  public func strokeBorder(_ content: some ShapeStyle, style: StrokeStyle) -> _ShapeView {
    stroke(content, style: style)
  }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    let foreground: Paint = environment.textStyle.paint ?? Color.primary.paint
    return .shape(
      outline, fill: fill ?? (line == nil ? foreground : nil),
      stroke: line.map { Stroke(paint: linePaint ?? foreground, style: $0) })
  }
}

/// A shape of any type.
public nonisolated struct AnyShape: InsettableShape {
  private let makePath: @Sendable (CGRect) -> Path

  init(_ makePath: @escaping @Sendable (CGRect) -> Path) {
    self.makePath = makePath
  }

  public init(_ shape: some Shape) {
    self.init(shape.path)
  }

  public func path(in rect: CGRect) -> Path { makePath(rect) }
}
