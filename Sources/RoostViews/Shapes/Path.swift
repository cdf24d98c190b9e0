import Foundation

/// An outline of lines and curves. Curves are kept as many short lines, which makes it simple to measure.
public nonisolated struct Path: Shape, Equatable {
  /// Points that are joined.
  package struct Stretch: Equatable, Sendable {
    package var points: [CGPoint]
    package var isClosed: Bool = false
  }

  /// The lines that stand for a curve, or for a quarter of a circle.
  private static let steps: Int = 24

  package private(set) var stretches: [Stretch] = []

  public init() {}

  public init(_ callback: (inout Path) -> Void) {
    callback(&self)
  }

  public init(_ rect: CGRect) {
    self.init(rect, radii: [0, 0, 0, 0])
  }

  public init(roundedRect rect: CGRect, cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous) {
    self.init(rect, radii: Array(repeating: cornerRadius, count: 4))
  }

  /// It starts on the right, and runs clockwise.
  public init(ellipseIn rect: CGRect) {
    addCurve(steps: 4 * Self.steps) { turn in
      CGPoint(x: rect.midX + rect.width / 2 * cos(turn * 2 * .pi), y: rect.midY + rect.height / 2 * sin(turn * 2 * .pi))
    }
    closeSubpath()
  }

  /// - Parameter radii: Clockwise from the bottom right.
  init(_ rect: CGRect, radii: [CGFloat]) {
    for (corner, wanted) in radii.enumerated() {
      let radius: CGFloat = max(min(wanted, rect.width / 2, rect.height / 2), 0)
      let center = CGPoint(
        x: [0, 3].contains(corner) ? rect.maxX - radius : rect.minX + radius,
        y: corner < 2 ? rect.maxY - radius : rect.minY + radius)
      addRelativeArc(center: center, radius: radius, startAngle: .degrees(90 * Double(corner)), delta: .degrees(90))
    }
    closeSubpath()
  }

  public var isEmpty: Bool { stretches.isEmpty }

  /// The smallest rectangle that holds it.
  public var boundingRect: CGRect {
    stretches.flatMap(\.points).reduce(.null) { $0.union(CGRect(origin: $1, size: .zero)) }
  }
  public var currentPoint: CGPoint? { stretches.last.flatMap { $0.isClosed ? $0.points.first : $0.points.last } }

  public func path(in rect: CGRect) -> Path { self }

  public mutating func move(to end: CGPoint) {
    stretches.append(Stretch(points: [end]))
  }

  public mutating func addLine(to end: CGPoint) {
    if stretches.last?.isClosed != false { move(to: currentPoint ?? end) }
    stretches[stretches.count - 1].points.append(end)
  }

  public mutating func addLines(_ lines: [CGPoint]) {
    if !lines.isEmpty { stretches.append(Stretch(points: lines)) }
  }

  public mutating func addQuadCurve(to end: CGPoint, control: CGPoint) {
    addCurve(through: [currentPoint ?? control, control, end])
  }

  public mutating func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {
    addCurve(through: [currentPoint ?? control1, control1, control2, end])
  }

  /// As on Apple's, `clockwise` is meant for a y that points up, and so looks the other way round.
  public mutating func addArc(center: CGPoint, radius: CGFloat, startAngle: Angle, endAngle: Angle, clockwise: Bool) {
    var sweep: Double = clockwise ? startAngle.degrees - endAngle.degrees : endAngle.degrees - startAngle.degrees
    if sweep < 0 { sweep = 360 + sweep.truncatingRemainder(dividingBy: 360) }
    addRelativeArc(center: center, radius: radius, startAngle: startAngle, delta: .degrees(clockwise ? -sweep : sweep))
  }

  public mutating func addRelativeArc(center: CGPoint, radius: CGFloat, startAngle: Angle, delta: Angle) {
    addCurve(steps: abs(delta.degrees) <= 90 ? Self.steps : 4 * Self.steps) { part in
      let angle: CGFloat = CGFloat(startAngle.radians) + CGFloat(delta.radians) * part
      return CGPoint(x: center.x + radius * cos(angle), y: center.y + radius * sin(angle))
    }
  }

  public mutating func addPath(_ path: Path) { stretches += path.stretches }
  public mutating func addRect(_ rect: CGRect) { addPath(Path(rect)) }
  public mutating func addEllipse(in rect: CGRect) { addPath(Path(ellipseIn: rect)) }

  public mutating func addRoundedRect(in rect: CGRect, cornerSize: CGSize, style: RoundedCornerStyle = .continuous) {
    addPath(RoundedRectangle(cornerSize: cornerSize).path(in: rect))
  }

  public mutating func closeSubpath() {
    if !isEmpty { stretches[stretches.count - 1].isClosed = true }
  }

  /// The part between two fractions of the length.
  public func trimmedPath(from: CGFloat, to: CGFloat) -> Path {
    let lines: [(start: CGPoint, end: CGPoint, length: CGFloat)] = stretches.flatMap { stretch in
      zip(stretch.points, stretch.points.dropFirst() + (stretch.isClosed ? stretch.points.prefix(1) : []))
        .map { ($0, $1, hypot($1.x - $0.x, $1.y - $0.y)) }
    }
    let total: CGFloat = lines.reduce(0) { $0 + $1.length }
    var (part, passed): (Path, CGFloat) = (Path(), 0)
    for line in lines where line.length > 0 {
      defer { passed += line.length }
      let (first, last): (CGFloat, CGFloat) = (
        max((from * total - passed) / line.length, 0), min((to * total - passed) / line.length, 1)
      )
      guard first < last else { continue }
      if first > 0 || part.currentPoint != line.start {
        part.move(to: Self.point(first, from: line.start, to: line.end))
      }
      part.addLine(to: last == 1 ? line.end : Self.point(last, from: line.start, to: line.end))
    }
    return part
  }

  func movingPoints(_ move: (CGPoint) -> CGPoint) -> Path {
    var path: Path = self
    path.stretches = stretches.map { Stretch(points: $0.points.map(move), isClosed: $0.isClosed) }
    return path
  }

  /// A Bézier curve, by repeated blending of its points.
  private mutating func addCurve(through controls: [CGPoint]) {
    addCurve(steps: Self.steps) { part in
      var points: [CGPoint] = controls
      while points.count > 1 { points = zip(points, points.dropFirst()).map { Self.point(part, from: $0, to: $1) } }
      return points[0]
    }
  }

  private mutating func addCurve(steps: Int, point: (_ part: CGFloat) -> CGPoint) {
    for step in 0...steps { addLine(to: point(CGFloat(step) / CGFloat(steps))) }
  }

  private static func point(_ part: CGFloat, from start: CGPoint, to end: CGPoint) -> CGPoint {
    CGPoint(x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part)
  }
}
