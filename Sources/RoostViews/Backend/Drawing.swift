import Foundation

/// A line around a shape.
package struct Stroke: Hashable, Sendable {
  package var paint: Paint
  package var style: StrokeStyle
}

/// A shape, as a backend draws it.
package enum Outline: Hashable, Sendable {
  case rectangle(cornerRadius: CGFloat)
  case capsule
  /// As large as fits, in the middle.
  case circle
  case ellipse
  case custom(Figure)
}

/// Any shape, which gives its path once its size is known.
package struct Figure: Hashable, Sendable {
  private let shape: any Shape

  init(_ shape: some Shape) {
    self.shape = shape
  }

  package func path(in rect: CGRect) -> Path { shape.path(in: rect) }

  package static func == (lhs: Figure, rhs: Figure) -> Bool {
    func matches<Own: Shape>(_ own: Own) -> Bool { (rhs.shape as? Own).map { isSame(own, $0) } ?? false }
    return matches(lhs.shape)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(type(of: shape)))
  }
}

/// A font, as a backend draws it.
package struct Typeface: Hashable, Sendable {
  package enum Family: Hashable, Sendable {
    case system, serif, monospaced
    case named(String)
  }

  /// The size, relative to the system's body text.
  package var scale: Double = 1
  /// From 100 to 900.
  package var weight: Int = 400
  package var isItalic: Bool = false
  package var hasTabularDigits: Bool = false
  package var family: Family = .system

  package static let body: Typeface = Typeface()
}
