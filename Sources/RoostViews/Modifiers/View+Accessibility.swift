extension View {
  /// Keeps the view from screen readers.
  public func accessibilityHidden(_ hidden: Bool) -> some View { effect(.accessibilityHidden(hidden)) }

  /// Gives screen readers a description of the view.
  public func accessibilityHint(_ text: Text) -> some View { effect(.accessibilityDescription(text.string)) }

  public func accessibilityHint(_ titleKey: LocalizedStringKey) -> some View { accessibilityHint(Text(titleKey)) }

  @_disfavoredOverload
  public func accessibilityHint(_ title: some StringProtocol) -> some View { accessibilityHint(Text(title)) }

  /// Adds to that description.
  public func accessibilityValue(_ text: Text) -> some View { accessibilityHint(text) }

  public func accessibilityValue(_ titleKey: LocalizedStringKey) -> some View { accessibilityHint(titleKey) }

  @_disfavoredOverload
  public func accessibilityValue(_ title: some StringProtocol) -> some View { accessibilityHint(title) }
}

// A screen reader learns the role and value of a control from GTK. These are here so that source compiles.
extension View {
  /// Has no effect.
  public func accessibilityElement(children: AccessibilityChildBehavior = .ignore) -> some View { self }
  /// Has no effect.
  public func accessibilityAddTraits(_ traits: AccessibilityTraits) -> some View { self }
  /// Has no effect.
  public func accessibilityRemoveTraits(_ traits: AccessibilityTraits) -> some View { self }
  /// Has no effect.
  public func accessibilityHeading(_ level: AccessibilityHeadingLevel) -> some View { self }
  /// Has no effect.
  public func accessibilitySortPriority(_ sortPriority: Double) -> some View { self }

}

/// What a screen reader makes of the views within a view.
public struct AccessibilityChildBehavior: Hashable, Sendable {
  private let name: String

  public static let ignore: Self = Self(name: "ignore")
  public static let contain: Self = Self(name: "contain")
  public static let combine: Self = Self(name: "combine")
}

/// The rank of a heading, for a screen reader.
public enum AccessibilityHeadingLevel: UInt, Sendable {
  case unspecified, h1, h2, h3, h4, h5, h6
}

/// What a screen reader says of how a view behaves.
public struct AccessibilityTraits: OptionSet, Sendable {
  public let rawValue: UInt32

  public init(rawValue: UInt32) {
    self.rawValue = rawValue
  }

  public static let isButton: Self = Self(rawValue: 1 << 0)
  public static let isHeader: Self = Self(rawValue: 1 << 1)
  public static let isSelected: Self = Self(rawValue: 1 << 2)
  public static let isLink: Self = Self(rawValue: 1 << 3)
  public static let isSearchField: Self = Self(rawValue: 1 << 4)
  public static let isImage: Self = Self(rawValue: 1 << 5)
  public static let playsSound: Self = Self(rawValue: 1 << 6)
  public static let isKeyboardKey: Self = Self(rawValue: 1 << 7)
  public static let isStaticText: Self = Self(rawValue: 1 << 8)
  public static let isSummaryElement: Self = Self(rawValue: 1 << 9)
  public static let updatesFrequently: Self = Self(rawValue: 1 << 10)
  public static let startsMediaSession: Self = Self(rawValue: 1 << 11)
  public static let allowsDirectInteraction: Self = Self(rawValue: 1 << 12)
  public static let causesPageTurn: Self = Self(rawValue: 1 << 13)
  public static let isModal: Self = Self(rawValue: 1 << 14)
  public static let isToggle: Self = Self(rawValue: 1 << 15)
  public static let isTabBar: Self = Self(rawValue: 1 << 16)
}
