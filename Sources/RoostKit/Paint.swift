import Foundation

/// A colour, as a backend draws it.
package struct Paint: Hashable, Sendable {
  package enum Base: Hashable, Sendable {
    /// The theme's colours.
    case foreground, background, accent
    /// In sRGB, from 0 to 1.
    case rgb(Double, Double, Double)
    /// Text takes the first colour.
    case gradient([Stop], Spread)
    /// One paint for a light appearance, and one for a dark.
    indirect case adaptive(light: Paint, dark: Paint)
  }

  package struct Stop: Hashable, Sendable {
    package var paint: Paint
    /// From 0 to 1.
    package var location: Double

    package init(_ paint: Paint, at location: Double) {
      (self.paint, self.location) = (paint, location)
    }
  }

  /// Angles are in degrees, clockwise from "towards the top". Centres are in parts of the view's size.
  package enum Spread: Hashable, Sendable {
    case linear(angle: Double)
    case radial(x: Double, y: Double, from: Double, to: Double)
    case angular(x: Double, y: Double, angle: Double)
  }

  package typealias Components = (red: Double, green: Double, blue: Double, opacity: Double)

  package var base: Base
  package var opacity: Double

  package init(base: Base, opacity: Double = 1) {
    (self.base, self.opacity) = (base, opacity)
  }

  package init(hex: Int) {
    self.init(base: .rgb(Double(hex >> 16) / 255, Double(hex >> 8 & 255) / 255, Double(hex & 255) / 255))
  }

  package init(hue: Double, saturation: Double, brightness: Double, opacity: Double) {
    func channel(_ offset: Double) -> Double {
      let sector: Double = (offset + hue * 6).truncatingRemainder(dividingBy: 6)
      return brightness * (1 - saturation * max(0, min(sector, 4 - sector, 1)))
    }
    self.init(base: .rgb(channel(5), channel(3), channel(1)), opacity: opacity)
  }

  package func faded(to opacity: Double) -> Paint { Paint(base: base, opacity: self.opacity * opacity) }

  /// The paint for one appearance, with `accent` in place of the theme's if it is given.
  package func resolved(isDark: Bool, accent: Paint?) -> Paint {
    switch base {
    case .accent: accent?.resolved(isDark: isDark, accent: nil).faded(to: opacity) ?? self
    case .adaptive(let light, let dark):
      (isDark ? dark : light).resolved(isDark: isDark, accent: accent).faded(to: opacity)
    case .gradient(let stops, let spread):
      Paint(
        base: .gradient(stops.map { Stop($0.paint.resolved(isDark: isDark, accent: accent), at: $0.location) }, spread),
        opacity: opacity)
    default: self
    }
  }

  /// A theme's colours count as black, white and blue, so that what an app stores does not depend on the desktop.
  package func components(isDark: Bool = false) -> Components {
    switch base {
    case .rgb(let red, let green, let blue): (red, green, blue, opacity)
    case .foreground: isDark ? (1, 1, 1, opacity) : (0, 0, 0, opacity)
    case .background: isDark ? (0, 0, 0, opacity) : (1, 1, 1, opacity)
    case .accent: UIColor.systemBlue.paint.faded(to: opacity).components()
    case .adaptive: resolved(isDark: isDark, accent: nil).components(isDark: isDark)
    case .gradient(let stops, _): stops.first?.paint.faded(to: opacity).components(isDark: isDark) ?? (0, 0, 0, 0)
    }
  }
}
