/// A colour or a gradient to draw with.
public protocol ShapeStyle: Sendable {
  associatedtype Resolved: ShapeStyle = Never

  /// The standard style that an app's own stands for. It is given the default environment.
  func resolve(in environment: EnvironmentValues) -> Resolved
}

extension Never: ShapeStyle {}

extension ShapeStyle where Resolved == Never {
  public func resolve(in environment: EnvironmentValues) -> Never {
    preconditionFailure("\(Self.self) stands for no other style. Use it as it is.")
  }
}

protocol PaintSource {
  var paint: Paint { get }
}

extension Paint {
  init<Style: ShapeStyle>(_ style: Style) {
    if let standard = style as? any PaintSource {
      self = standard.paint
    } else {
      self = Style.Resolved.self == Never.self ? Color.primary.paint : Paint(style.resolve(in: EnvironmentValues()))
    }
  }
}

extension ShapeStyle {
  /// The style, more transparent.
  @_disfavoredOverload
  public func opacity(_ opacity: Double) -> some ShapeStyle { Color(paint: Paint(self)).opacity(opacity) }

  /// The same style. A shadow is drawn only by the view's modifier.
  public func shadow(_ style: ShadowStyle) -> some ShapeStyle { self }

  /// The style, one step fainter.
  public var secondary: some ShapeStyle { opacity(HierarchicalShapeStyle.secondary.paint.opacity) }
  /// The style, two steps fainter.
  public var tertiary: some ShapeStyle { opacity(HierarchicalShapeStyle.tertiary.paint.opacity) }
  /// The style, three steps fainter.
  public var quaternary: some ShapeStyle { opacity(HierarchicalShapeStyle.quaternary.paint.opacity) }
}

/// A style of any type.
public struct AnyShapeStyle: ShapeStyle, PaintSource {
  let paint: Paint

  public init(_ style: some ShapeStyle) {
    paint = Paint(style)
  }
}

/// A shadow that is part of a style.
public struct ShadowStyle: Sendable {
  public static func drop(color: Color = .black, radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0) -> Self { Self() }
  public static func inner(color: Color = .black, radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0) -> Self { Self() }
}
