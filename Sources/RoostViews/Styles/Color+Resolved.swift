import Foundation

extension Color {
  /// A colour as its components in sRGB, which a model can store.
  public struct Resolved: Hashable, Sendable, ShapeStyle, PaintSource {
    public var red: Float
    public var green: Float
    public var blue: Float
    public var opacity: Float

    public init(colorSpace: RGBColorSpace = .sRGB, red: Float, green: Float, blue: Float, opacity: Float = 1) {
      func encode(_ value: Float) -> Float { colorSpace == .sRGBLinear ? Self.encoded(value) : value }
      (self.red, self.green, self.blue, self.opacity) = (encode(red), encode(green), encode(blue), opacity)
    }

    public var linearRed: Float { Self.linear(red) }
    public var linearGreen: Float { Self.linear(green) }
    public var linearBlue: Float { Self.linear(blue) }
    public var cgColor: CGColor { CGColor(paint: paint) }

    var paint: Paint { Paint(base: .rgb(Double(red), Double(green), Double(blue)), opacity: Double(opacity)) }

    // The two directions of sRGB's curve.
    private static func linear(_ value: Float) -> Float {
      value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
    }

    private static func encoded(_ value: Float) -> Float {
      value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055
    }
  }

  public init(_ resolved: Resolved) {
    self.init(paint: resolved.paint)
  }

  /// The colour's components in the environment's appearance.
  public func resolve(in environment: EnvironmentValues) -> Resolved {
    let isDark: Bool = environment.colorScheme == .dark
    let parts: Paint.Components = paint.resolved(isDark: isDark, accent: environment.tint).components(isDark: isDark)
    return Resolved(
      red: Float(parts.red), green: Float(parts.green), blue: Float(parts.blue), opacity: Float(parts.opacity))
  }
}

/// As a list of its four components.
extension Color.Resolved: Codable {
  public init(from decoder: any Decoder) throws {
    var list: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
    self.init(
      red: try list.decode(Float.self), green: try list.decode(Float.self), blue: try list.decode(Float.self),
      opacity: try list.decode(Float.self))
  }

  public func encode(to encoder: any Encoder) throws {
    try [red, green, blue, opacity].encode(to: encoder)
  }
}

extension Color: CustomStringConvertible {
  /// The name of a standard colour, and otherwise its components as `#RRGGBBAA`.
  public var description: String {
    let names: [Color: String] = [
      .red: "red", .orange: "orange", .yellow: "yellow", .green: "green", .mint: "mint", .teal: "teal", .cyan: "cyan",
      .blue: "blue", .indigo: "indigo", .purple: "purple", .pink: "pink", .brown: "brown", .gray: "gray",
      .white: "white", .black: "black", .clear: "clear", .primary: "primary", .secondary: "secondary",
    ]
    let bytes: [Int] = cgColor?.components?.map { $0 > 0 ? Int((min($0, 1) * 255).rounded()) : 0 } ?? []
    return names[self] ?? "#" + bytes.map { String(format: "%02X", $0) }.joined()
  }
}
