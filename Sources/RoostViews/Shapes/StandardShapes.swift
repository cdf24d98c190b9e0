import Foundation

/// How a corner curves. Both are drawn as arcs.
public enum RoundedCornerStyle: Hashable, Sendable {
  case circular, continuous
}

/// A rectangle.
public nonisolated struct Rectangle: InsettableShape {
  public init() {}

  public var _outline: _Outline { _Outline(resolved: .rectangle(cornerRadius: 0)) }

  public func path(in rect: CGRect) -> Path { Path(rect) }
}

/// A rectangle with round corners.
public nonisolated struct RoundedRectangle: InsettableShape {
  private let cornerRadius: CGFloat

  public init(cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous) {
    self.cornerRadius = cornerRadius
  }

  public init(cornerSize: CGSize, style: RoundedCornerStyle = .continuous) {
    cornerRadius = min(cornerSize.width, cornerSize.height)
  }

  public var _outline: _Outline { _Outline(resolved: .rectangle(cornerRadius: cornerRadius)) }

  public func path(in rect: CGRect) -> Path { Path(roundedRect: rect, cornerRadius: cornerRadius) }
}

/// A rectangle each of whose corners has its own radius.
public nonisolated struct UnevenRoundedRectangle: InsettableShape {
  private let radii: [CGFloat]

  public init(
    topLeadingRadius: CGFloat = 0, bottomLeadingRadius: CGFloat = 0, bottomTrailingRadius: CGFloat = 0,
    topTrailingRadius: CGFloat = 0, style: RoundedCornerStyle = .continuous
  ) {
    radii = [bottomTrailingRadius, bottomLeadingRadius, topLeadingRadius, topTrailingRadius]
  }

  public func path(in rect: CGRect) -> Path { Path(rect, radii: radii) }
}

/// A rectangle whose shorter sides are half circles.
public nonisolated struct Capsule: InsettableShape {
  public init(style: RoundedCornerStyle = .continuous) {}

  public var _outline: _Outline { _Outline(resolved: .capsule) }

  public func path(in rect: CGRect) -> Path { Path(roundedRect: rect, cornerRadius: .infinity) }
}

/// A circle, in the middle of its frame.
public nonisolated struct Circle: InsettableShape {
  public init() {}

  public var _outline: _Outline { _Outline(resolved: .circle) }

  public func path(in rect: CGRect) -> Path {
    let side: CGFloat = min(rect.width, rect.height)
    return Path(ellipseIn: rect.insetBy(dx: (rect.width - side) / 2, dy: (rect.height - side) / 2))
  }
}

/// An ellipse that fills its frame.
public nonisolated struct Ellipse: InsettableShape {
  public init() {}

  public var _outline: _Outline { _Outline(resolved: .ellipse) }

  public func path(in rect: CGRect) -> Path { Path(ellipseIn: rect) }
}

extension Shape where Self == Rectangle {
  public static var rect: Rectangle { Rectangle() }
}

extension Shape where Self == RoundedRectangle {
  /// A rectangle with round corners.
  public static func rect(cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous) -> Self {
    RoundedRectangle(cornerRadius: cornerRadius)
  }
}

extension Shape where Self == Capsule {
  public static var capsule: Capsule { Capsule() }
}

extension Shape where Self == Circle {
  public static var circle: Circle { Circle() }
}

extension Shape where Self == Ellipse {
  public static var ellipse: Ellipse { Ellipse() }
}

extension Shape where Self == UnevenRoundedRectangle {
  /// A rectangle each of whose corners has its own radius.
  public static func rect(
    topLeadingRadius: CGFloat = 0, bottomLeadingRadius: CGFloat = 0, bottomTrailingRadius: CGFloat = 0,
    topTrailingRadius: CGFloat = 0, style: RoundedCornerStyle = .continuous
  ) -> Self {
    Self(
      topLeadingRadius: topLeadingRadius, bottomLeadingRadius: bottomLeadingRadius,
      bottomTrailingRadius: bottomTrailingRadius, topTrailingRadius: topTrailingRadius)
  }
}
