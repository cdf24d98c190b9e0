/// A position across the width of a view.
public struct HorizontalAlignment: Hashable, Sendable {
  private let id: UInt8

  public static let leading: Self = Self(id: 0)
  public static let center: Self = Self(id: 1)
  public static let trailing: Self = Self(id: 2)
  public static let listRowSeparatorLeading: Self = .leading
  public static let listRowSeparatorTrailing: Self = .trailing
}

/// A position down the height of a view.
public struct VerticalAlignment: Hashable, Sendable {
  private let id: UInt8

  public static let top: Self = Self(id: 0)
  public static let center: Self = Self(id: 1)
  public static let bottom: Self = Self(id: 2)
  public static let firstTextBaseline: Self = Self(id: 3)
  public static let lastTextBaseline: Self = Self(id: 4)
}

/// A position in both directions.
public struct Alignment: Hashable, Sendable {
  public var horizontal: HorizontalAlignment
  public var vertical: VerticalAlignment

  public init(horizontal: HorizontalAlignment, vertical: VerticalAlignment) {
    self.horizontal = horizontal
    self.vertical = vertical
  }

  public static let topLeading: Alignment = Alignment(horizontal: .leading, vertical: .top)
  public static let top: Alignment = Alignment(horizontal: .center, vertical: .top)
  public static let topTrailing: Alignment = Alignment(horizontal: .trailing, vertical: .top)
  public static let leading: Alignment = Alignment(horizontal: .leading, vertical: .center)
  public static let center: Alignment = Alignment(horizontal: .center, vertical: .center)
  public static let trailing: Alignment = Alignment(horizontal: .trailing, vertical: .center)
  public static let bottomLeading: Alignment = Alignment(horizontal: .leading, vertical: .bottom)
  public static let bottom: Alignment = Alignment(horizontal: .center, vertical: .bottom)
  public static let bottomTrailing: Alignment = Alignment(horizontal: .trailing, vertical: .bottom)
}

/// How the lines of a text are aligned.
public enum TextAlignment: Hashable, CaseIterable, Sendable {
  case leading, center, trailing
}
