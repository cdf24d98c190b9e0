import Foundation

/// A size, a weight and a design of text.
public struct Font: Hashable, Sendable {
  /// A role that text plays, which decides its size.
  public enum TextStyle: CaseIterable, Hashable, Sendable {
    case largeTitle, title, title2, title3, headline, subheadline, body, callout, footnote, caption, caption2

    fileprivate var scale: Double {
      switch self {
      case .largeTitle: 2
      case .title: 1.65
      case .title2: 1.3
      case .title3: 1.18
      case .headline, .body: 1
      case .callout: 0.95
      case .subheadline: 0.9
      case .footnote: 0.85
      case .caption: 0.82
      case .caption2: 0.76
      }
    }
  }

  /// How heavy the strokes are.
  public struct Weight: Hashable, Sendable {
    let rawValue: Int

    public static let ultraLight: Self = Self(rawValue: 100)
    public static let thin: Self = Self(rawValue: 200)
    public static let light: Self = Self(rawValue: 300)
    public static let regular: Self = Self(rawValue: 400)
    public static let medium: Self = Self(rawValue: 500)
    public static let semibold: Self = Self(rawValue: 600)
    public static let bold: Self = Self(rawValue: 700)
    public static let heavy: Self = Self(rawValue: 800)
    public static let black: Self = Self(rawValue: 900)
  }

  /// A family of the system's fonts. There is no rounded one, so that is the default.
  public enum Design: Hashable, Sendable {
    case `default`, serif, rounded, monospaced

    var family: Typeface.Family { self == .serif ? .serif : self == .monospaced ? .monospaced : .system }
  }

  /// The size in points that stands for the system's body text.
  private static let bodySize: Double = 17

  private(set) var typeface: Typeface

  public static let largeTitle: Font = .system(.largeTitle)
  public static let title: Font = .system(.title)
  public static let title2: Font = .system(.title2)
  public static let title3: Font = .system(.title3)
  public static let headline: Font = .system(.headline)
  public static let subheadline: Font = .system(.subheadline)
  public static let body: Font = .system(.body)
  public static let callout: Font = .system(.callout)
  public static let footnote: Font = .system(.footnote)
  public static let caption: Font = .system(.caption)
  public static let caption2: Font = .system(.caption2)

  /// The system's font for a role.
  public static func system(_ style: TextStyle, design: Design? = nil, weight: Weight? = nil) -> Font {
    system(size: style.scale * bodySize, weight: weight ?? (style == .headline ? .semibold : nil), design: design)
  }

  /// The system's font, scaled so that 17 points is the size of its body text.
  public static func system(size: CGFloat, weight: Weight? = nil, design: Design? = nil) -> Font {
    Font(
      typeface: Typeface(
        scale: size / bodySize, weight: (weight ?? .regular).rawValue, family: design?.family ?? .system))
  }

  /// An installed font, by the name of its family.
  public static func custom(_ name: String, size: CGFloat, relativeTo textStyle: TextStyle = .body) -> Font {
    system(size: size).with(\.family, .named(name))
  }

  public static func custom(_ name: String, fixedSize: CGFloat) -> Font { custom(name, size: fixedSize) }

  /// The same font.
  public func smallCaps() -> Font { self }

  /// The font, in another weight.
  public func weight(_ weight: Weight) -> Font { with(\.weight, weight.rawValue) }
  /// The font, in bold.
  public func bold() -> Font { weight(.bold) }
  /// The font, in italics.
  public func italic() -> Font { with(\.isItalic, true) }
  /// The font, with one width for all characters.
  public func monospaced() -> Font { with(\.family, .monospaced) }
  /// The font, with one width for all digits.
  public func monospacedDigit() -> Font { with(\.hasTabularDigits, true) }

  private func with<Value>(_ keyPath: WritableKeyPath<Typeface, Value>, _ value: Value) -> Font {
    var font: Font = self
    font.typeface[keyPath: keyPath] = value
    return font
  }
}
