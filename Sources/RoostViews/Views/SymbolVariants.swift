/// Forms of a symbol, such as filled or in a circle.
public struct SymbolVariants: Hashable, Sendable {
  /// As they follow one another in a symbol's name.
  private static let order: [String] = ["slash", "circle", "square", "rectangle", "fill"]

  private let names: Set<String>

  public static let none: Self = Self(names: [])
  public static let circle: Self = Self(names: ["circle"])
  public static let square: Self = Self(names: ["square"])
  public static let rectangle: Self = Self(names: ["rectangle"])
  public static let fill: Self = Self(names: ["fill"])
  public static let slash: Self = Self(names: ["slash"])

  public var circle: Self { union(.circle) }
  public var square: Self { union(.square) }
  public var rectangle: Self { union(.rectangle) }
  public var fill: Self { union(.fill) }
  public var slash: Self { union(.slash) }

  public func contains(_ other: Self) -> Bool { names.isSuperset(of: other.names) }

  func union(_ other: Self) -> Self { Self(names: names.union(other.names)) }

  /// The name of a symbol in these variants, as `heart.circle.fill` is of `heart.fill`.
  func applied(to symbol: String) -> String {
    guard !names.isEmpty else { return symbol }
    var parts: [String] = symbol.split(separator: ".").map(String.init)
    var variants: Set<String> = names
    while parts.count > 1, let last = parts.last, Self.order.contains(last) { variants.insert(parts.removeLast()) }
    return (parts + Self.order.filter { variants.contains($0) && [$0] != parts }).joined(separator: ".")
  }
}
