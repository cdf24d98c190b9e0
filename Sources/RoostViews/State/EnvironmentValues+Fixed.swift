import Foundation

/// The size of text that the user of a phone has chosen.
public enum DynamicTypeSize: Comparable, Hashable, CaseIterable, Sendable {
  case xSmall, small, medium, large, xLarge, xxLarge, xxxLarge
  case accessibility1, accessibility2, accessibility3, accessibility4, accessibility5

  public var isAccessibilitySize: Bool { self >= .accessibility1 }
}

/// The direction in which text runs.
public enum LayoutDirection: Hashable, CaseIterable, Sendable {
  case leftToRight, rightToLeft
}

// What varies on a phone, and has one value in a window. GTK itself scales text and mirrors layouts.
extension EnvironmentValues {
  private struct Fixed: EnvironmentDefault {
    var verticalSizeClass: UserInterfaceSizeClass? = .regular
    var dynamicTypeSize: DynamicTypeSize = .large
    var layoutDirection: LayoutDirection = .leftToRight
    var defaultMinListRowHeight: CGFloat = 44
  }

  public var verticalSizeClass: UserInterfaceSizeClass? {
    get { self[own: Fixed.self].verticalSizeClass }
    set { self[own: Fixed.self].verticalSizeClass = newValue }
  }

  public var dynamicTypeSize: DynamicTypeSize {
    get { self[own: Fixed.self].dynamicTypeSize }
    set { self[own: Fixed.self].dynamicTypeSize = newValue }
  }

  public var layoutDirection: LayoutDirection {
    get { self[own: Fixed.self].layoutDirection }
    set { self[own: Fixed.self].layoutDirection = newValue }
  }

  public var defaultMinListRowHeight: CGFloat {
    get { self[own: Fixed.self].defaultMinListRowHeight }
    set { self[own: Fixed.self].defaultMinListRowHeight = newValue }
  }

  public var displayScale: CGFloat { 1 }
  /// Nothing is animated.
  public var accessibilityReduceMotion: Bool { true }
  public var accessibilityReduceTransparency: Bool { false }
  public var accessibilityDifferentiateWithoutColor: Bool { false }
}

/// A length that would grow with the size of text.
@propertyWrapper public struct ScaledMetric<Value: BinaryFloatingPoint> {
  public let wrappedValue: Value

  public init(wrappedValue: Value, relativeTo textStyle: Font.TextStyle = .body) {
    self.wrappedValue = wrappedValue
  }
}
