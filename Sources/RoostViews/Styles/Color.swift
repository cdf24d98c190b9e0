import Foundation

/// A colour. As a view, it fills the room that it is given.
public struct Color: Hashable, Sendable, ShapeStyle, PaintSource {
  /// A meaning of red, green and blue. All are drawn as sRGB.
  public enum RGBColorSpace: Sendable {
    case sRGB, sRGBLinear, displayP3
  }

  let paint: Paint

  init(paint: Paint) {
    self.paint = paint
  }

  /// Creates a colour from components between 0 and 1.
  public init(_ colorSpace: RGBColorSpace = .sRGB, red: Double, green: Double, blue: Double, opacity: Double = 1) {
    paint = Paint(base: .rgb(red, green, blue), opacity: opacity)
  }

  /// Creates a grey.
  public init(_ colorSpace: RGBColorSpace = .sRGB, white: Double, opacity: Double = 1) {
    self.init(red: white, green: white, blue: white, opacity: opacity)
  }

  /// Creates a colour from a hue, a saturation and a brightness, each between 0 and 1.
  public init(hue: Double, saturation: Double, brightness: Double, opacity: Double = 1) {
    paint = Paint(hue: hue, saturation: saturation, brightness: brightness, opacity: opacity)
  }

  /// Creates a colour of an asset catalog, or else the accent colour.
  public init(_ name: String, bundle: Bundle? = nil) {
    self.init(ColorResource(name: name, bundle: bundle ?? .main))
  }

  public init(_ resource: ColorResource) {
    self.init(uiColor: UIColor(resource: resource))
  }

  @_disfavoredOverload
  public init(_ color: UIColor) {
    paint = color.paint
  }

  /// Apps often wrap what is a colour already.
  @_disfavoredOverload
  public init(_ style: some ShapeStyle) {
    paint = Paint(style)
  }

  public init(uiColor: UIColor) {
    paint = uiColor.paint
  }

  public init(cgColor: CGColor) {
    paint = cgColor.paint
  }

  public static let red: Color = Color(uiColor: .systemRed)
  public static let orange: Color = Color(uiColor: .systemOrange)
  public static let yellow: Color = Color(uiColor: .systemYellow)
  public static let green: Color = Color(uiColor: .systemGreen)
  public static let mint: Color = Color(uiColor: .systemMint)
  public static let teal: Color = Color(uiColor: .systemTeal)
  public static let cyan: Color = Color(uiColor: .systemCyan)
  public static let blue: Color = Color(uiColor: .systemBlue)
  public static let indigo: Color = Color(uiColor: .systemIndigo)
  public static let purple: Color = Color(uiColor: .systemPurple)
  public static let pink: Color = Color(uiColor: .systemPink)
  public static let brown: Color = Color(uiColor: .systemBrown)
  public static let gray: Color = Color(paint: Paint(hex: 0x8B8A8F))
  public static let white: Color = Color(white: 1)
  public static let black: Color = Color(white: 0)
  public static let clear: Color = Color(white: 0, opacity: 0)
  public static let primary: Color = Color(paint: Paint(base: .foreground))
  public static let secondary: Color = primary.opacity(0.6)
  public static let accentColor: Color = Color(paint: Paint(base: .accent))

  /// The colour, more transparent.
  public func opacity(_ opacity: Double) -> Color {
    Color(paint: paint.faded(to: opacity))
  }

  /// A blend of two colours, with that much of the other.
  public func mix(with rhs: Color, by fraction: Double) -> Color {
    func blend(isDark: Bool) -> Paint {
      let (own, other): (Paint.Components, Paint.Components) = (
        paint.components(isDark: isDark), rhs.paint.components(isDark: isDark)
      )
      func part(_ path: KeyPath<Paint.Components, Double>) -> Double {
        own[keyPath: path] + (other[keyPath: path] - own[keyPath: path]) * fraction
      }
      return Paint(base: .rgb(part(\.red), part(\.green), part(\.blue)), opacity: part(\.opacity))
    }
    return Color(paint: Paint(base: .adaptive(light: blend(isDark: false), dark: blend(isDark: true))))
  }

  /// The colour's components in a light appearance.
  public var cgColor: CGColor? { CGColor(paint: paint) }

  /// The colour, a little lighter towards the top.
  public var gradient: AnyGradient {
    AnyGradient(
      paint: LinearGradient(
        colors: [mix(with: Color.white.opacity(paint.opacity), by: 0.2), self], startPoint: .top, endPoint: .bottom
      ).paint)
  }
}

extension UIColor {
  public convenience init(_ color: Color) {
    self.init(paint: color.paint)
  }
}

extension Color: View {
  public var body: some View { Rectangle().fill(self) }
}

extension ShapeStyle where Self == Color {
  public static var red: Color { Color.red }
  public static var orange: Color { Color.orange }
  public static var yellow: Color { Color.yellow }
  public static var green: Color { Color.green }
  public static var mint: Color { Color.mint }
  public static var teal: Color { Color.teal }
  public static var cyan: Color { Color.cyan }
  public static var blue: Color { Color.blue }
  public static var indigo: Color { Color.indigo }
  public static var purple: Color { Color.purple }
  public static var pink: Color { Color.pink }
  public static var brown: Color { Color.brown }
  public static var gray: Color { Color.gray }
  public static var white: Color { Color.white }
  public static var black: Color { Color.black }
  public static var clear: Color { Color.clear }
}
