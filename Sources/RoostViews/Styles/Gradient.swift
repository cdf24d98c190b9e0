import Foundation

/// A point in a view, from (0, 0) at its top left to (1, 1).
public struct UnitPoint: Hashable, Sendable {
  public var x: CGFloat
  public var y: CGFloat

  public init(x: CGFloat, y: CGFloat) {
    self.x = x
    self.y = y
  }

  public static let zero: UnitPoint = .topLeading
  public static let topLeading: UnitPoint = UnitPoint(x: 0, y: 0)
  public static let top: UnitPoint = UnitPoint(x: 0.5, y: 0)
  public static let topTrailing: UnitPoint = UnitPoint(x: 1, y: 0)
  public static let leading: UnitPoint = UnitPoint(x: 0, y: 0.5)
  public static let center: UnitPoint = UnitPoint(x: 0.5, y: 0.5)
  public static let trailing: UnitPoint = UnitPoint(x: 1, y: 0.5)
  public static let bottomLeading: UnitPoint = UnitPoint(x: 0, y: 1)
  public static let bottom: UnitPoint = UnitPoint(x: 0.5, y: 1)
  public static let bottomTrailing: UnitPoint = UnitPoint(x: 1, y: 1)
}

/// Colours, each with its place between 0 and 1.
public struct Gradient: Hashable, Sendable, ShapeStyle, PaintSource {
  /// One of the colours.
  public struct Stop: Hashable, Sendable {
    public var color: Color
    public var location: CGFloat

    public init(color: Color, location: CGFloat) {
      (self.color, self.location) = (color, location)
    }
  }

  public var stops: [Stop]

  public init(stops: [Stop]) {
    self.stops = stops
  }

  /// Creates a gradient whose colours are evenly spaced.
  public init(colors: [Color]) {
    stops = colors.enumerated().map { Stop(color: $1, location: CGFloat($0) / CGFloat(max(colors.count - 1, 1))) }
  }

  var paint: Paint { paint(.linear(angle: 180)) }

  fileprivate func paint(_ spread: Paint.Spread) -> Paint {
    guard stops.count > 1 else { return (stops.first?.color ?? .clear).paint }
    let ordered: [Stop] = stops.sorted { $0.location < $1.location }
    return Paint(base: .gradient(ordered.map { Paint.Stop($0.color.paint, at: Double($0.location)) }, spread))
  }
}

/// The gradient that a colour makes of itself.
public struct AnyGradient: Hashable, ShapeStyle, PaintSource {
  let paint: Paint
}

/// Colours that change along a line.
public struct LinearGradient: ShapeStyle, PaintSource {
  let paint: Paint

  public init(gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint) {
    let radians: Double = atan2(Double(endPoint.x - startPoint.x), Double(startPoint.y - endPoint.y))
    paint = gradient.paint(.linear(angle: Angle(radians: radians).degrees))
  }

  public init(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(colors: colors), startPoint: startPoint, endPoint: endPoint)
  }

  public init(stops: [Gradient.Stop], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(stops: stops), startPoint: startPoint, endPoint: endPoint)
  }
}

/// Colours that change with the distance from a point.
public struct RadialGradient: ShapeStyle, PaintSource {
  let paint: Paint

  public init(gradient: Gradient, center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    paint = gradient.paint(
      .radial(x: Double(center.x), y: Double(center.y), from: Double(startRadius), to: Double(endRadius)))
  }

  public init(colors: [Color], center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    self.init(gradient: Gradient(colors: colors), center: center, startRadius: startRadius, endRadius: endRadius)
  }
}

/// Colours that change over a full turn round a point.
public struct AngularGradient: ShapeStyle, PaintSource {
  let paint: Paint

  public init(gradient: Gradient, center: UnitPoint, startAngle: Angle = .zero, endAngle: Angle = .zero) {
    paint = gradient.paint(.angular(x: Double(center.x), y: Double(center.y), angle: startAngle.degrees + 90))
  }

  public init(colors: [Color], center: UnitPoint, startAngle: Angle = .zero, endAngle: Angle = .zero) {
    self.init(gradient: Gradient(colors: colors), center: center, startAngle: startAngle)
  }
}

extension LinearGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

extension RadialGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

extension AngularGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

extension ShapeStyle where Self == LinearGradient {
  public static func linearGradient(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint) -> Self {
    Self(colors: colors, startPoint: startPoint, endPoint: endPoint)
  }

  public static func linearGradient(_ gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint) -> Self {
    Self(gradient: gradient, startPoint: startPoint, endPoint: endPoint)
  }
}
