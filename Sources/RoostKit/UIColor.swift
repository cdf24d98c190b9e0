import Foundation

/// A colour. The system's are given in terms of the desktop's theme.
public final class UIColor: NSObject, @unchecked Sendable, NSSecureCoding {
  private static let archiveKeys: [String] = ["UIRed", "UIGreen", "UIBlue", "UIAlpha"]

  package let paint: Paint

  package init(paint: Paint) {
    self.paint = paint
  }

  public convenience init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(paint: Paint(base: .rgb(Double(red), Double(green), Double(blue)), opacity: Double(alpha)))
  }

  public convenience init(white: CGFloat, alpha: CGFloat) {
    self.init(red: white, green: white, blue: white, alpha: alpha)
  }

  public convenience init(hue: CGFloat, saturation: CGFloat, brightness: CGFloat, alpha: CGFloat) {
    self.init(
      paint: Paint(
        hue: Double(hue), saturation: Double(saturation), brightness: Double(brightness), opacity: Double(alpha)))
  }

  public convenience init(cgColor: CGColor) {
    self.init(paint: cgColor.paint)
  }

  /// Creates a colour of an asset catalog.
  public convenience init?(named name: String) {
    guard let paint = AssetCatalogs.main.color(named: name) else { return nil }
    self.init(paint: paint)
  }

  /// Creates a colour that depends on the appearance.
  public convenience init(dynamicProvider: (UITraitCollection) -> UIColor) {
    let (light, dark): (UIColor, UIColor) = (
      dynamicProvider(UITraitCollection(userInterfaceStyle: .light)),
      dynamicProvider(UITraitCollection(userInterfaceStyle: .dark))
    )
    self.init(paint: Paint(base: .adaptive(light: light.paint, dark: dark.paint)))
  }

  public var cgColor: CGColor { CGColor(paint: paint) }

  public func withAlphaComponent(_ alpha: CGFloat) -> UIColor {
    UIColor(paint: Paint(base: paint.base, opacity: Double(alpha)))
  }

  /// Gives the components in a light appearance.
  @discardableResult public func getRed(
    _ red: UnsafeMutablePointer<CGFloat>?, green: UnsafeMutablePointer<CGFloat>?, blue: UnsafeMutablePointer<CGFloat>?,
    alpha: UnsafeMutablePointer<CGFloat>?
  ) -> Bool {
    for (place, value) in zip([red, green, blue, alpha], cgColor.components ?? []) { place?.pointee = value }
    return true
  }

  public override var hash: Int { paint.hashValue }

  public override func isEqual(_ object: Any?) -> Bool { (object as? UIColor)?.paint == paint }

  public static var supportsSecureCoding: Bool { true }

  public convenience init?(coder: NSCoder) {
    guard Self.archiveKeys.allSatisfy(coder.containsValue) else { return nil }
    let parts: [CGFloat] = Self.archiveKeys.map { CGFloat(coder.decodeDouble(forKey: $0)) }
    self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3])
  }

  /// Archives the components in a light appearance.
  public func encode(with coder: NSCoder) {
    for (key, part) in zip(Self.archiveKeys, cgColor.components ?? []) { coder.encode(Double(part), forKey: key) }
  }
}

extension UIColor {
  private static func tone(_ opacity: Double) -> UIColor { UIColor(paint: Paint(base: .foreground, opacity: opacity)) }
  private static func hex(_ value: Int) -> UIColor { UIColor(paint: Paint(hex: value)) }

  private static func hex(_ value: Int, dark: Int) -> UIColor {
    UIColor(paint: Paint(base: .adaptive(light: Paint(hex: value), dark: Paint(hex: dark))))
  }

  public static let label: UIColor = tone(1)
  public static let secondaryLabel: UIColor = tone(0.6)
  public static let tertiaryLabel: UIColor = tone(0.35)
  public static let quaternaryLabel: UIColor = tone(0.18)
  public static let placeholderText: UIColor = tertiaryLabel
  public static let separator: UIColor = tone(0.15)
  public static let opaqueSeparator: UIColor = tone(0.22)
  public static let link: UIColor = systemBlue
  public static let tintColor: UIColor = UIColor(paint: Paint(base: .accent))
  public static let systemBackground: UIColor = UIColor(paint: Paint(base: .background))
  public static let secondarySystemBackground: UIColor = tone(0.05)
  public static let tertiarySystemBackground: UIColor = systemBackground
  public static let systemGroupedBackground: UIColor = tone(0.05)
  public static let secondarySystemGroupedBackground: UIColor = systemBackground
  public static let tertiarySystemGroupedBackground: UIColor = tone(0.05)
  public static let systemFill: UIColor = tone(0.14)
  public static let secondarySystemFill: UIColor = tone(0.11)
  public static let tertiarySystemFill: UIColor = tone(0.08)
  public static let quaternarySystemFill: UIColor = tone(0.05)
  public static let systemGray: UIColor = tone(0.45)
  public static let systemGray2: UIColor = tone(0.32)
  public static let systemGray3: UIColor = tone(0.22)
  public static let systemGray4: UIColor = tone(0.18)
  public static let systemGray5: UIColor = tone(0.1)
  public static let systemGray6: UIColor = tone(0.05)
  public static let systemRed: UIColor = hex(0xE01B24, dark: 0xF66151)
  public static let systemOrange: UIColor = hex(0xE66100)
  public static let systemYellow: UIColor = hex(0xE5A50A)
  public static let systemGreen: UIColor = hex(0x26A269)
  public static let systemMint: UIColor = hex(0x1FB5A0)
  public static let systemTeal: UIColor = hex(0x2190A4)
  public static let systemCyan: UIColor = hex(0x1BA3D6)
  public static let systemBlue: UIColor = hex(0x3584E4)
  public static let systemIndigo: UIColor = hex(0x5A55D2, dark: 0x8F8BF0)
  public static let systemPurple: UIColor = hex(0x9141AC, dark: 0xC061CB)
  public static let systemPink: UIColor = hex(0xD56199)
  public static let systemBrown: UIColor = hex(0x986A44)
  public static let white: UIColor = hex(0xFFFFFF)
  public static let lightGray: UIColor = hex(0xAAAAAA)
  public static let gray: UIColor = hex(0x808080)
  public static let darkGray: UIColor = hex(0x555555)
  public static let black: UIColor = hex(0)
  public static let clear: UIColor = black.withAlphaComponent(0)
  public static let lightText: UIColor = white.withAlphaComponent(0.6)
  public static let darkText: UIColor = black
  public static let red: UIColor = hex(0xFF0000)
  public static let green: UIColor = hex(0x00FF00)
  public static let blue: UIColor = hex(0x0000FF)
  public static let cyan: UIColor = hex(0x00FFFF)
  public static let yellow: UIColor = hex(0xFFFF00)
  public static let magenta: UIColor = hex(0xFF00FF)
  public static let orange: UIColor = hex(0xFF8000)
  public static let purple: UIColor = hex(0x800080)
  public static let brown: UIColor = hex(0x996633)
}

/// A colour as its components.
public struct CGColor: Hashable, Sendable {
  package let paint: Paint

  package init(paint: Paint) {
    self.paint = paint
  }

  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    paint = UIColor(red: red, green: green, blue: blue, alpha: alpha).paint
  }

  /// Red, green, blue and alpha.
  public var components: [CGFloat]? {
    let parts: Paint.Components = paint.components()
    return [parts.red, parts.green, parts.blue, parts.opacity].map { CGFloat($0) }
  }

  public var numberOfComponents: Int { 4 }
  public var alpha: CGFloat { CGFloat(paint.components().opacity) }
}

/// A light or a dark appearance.
public enum UIUserInterfaceStyle: Int, Sendable {
  case unspecified, light, dark
}

/// The surroundings that a colour is asked for.
public struct UITraitCollection: Sendable {
  public let userInterfaceStyle: UIUserInterfaceStyle

  public init(userInterfaceStyle: UIUserInterfaceStyle) {
    self.userInterfaceStyle = userInterfaceStyle
  }
}
