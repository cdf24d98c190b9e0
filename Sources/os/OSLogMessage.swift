import Foundation

/// Whether a value is shown. Only one that is marked public is.
public struct OSLogPrivacy: Equatable, Sendable {
  /// What stands for a value that is not shown.
  public enum Mask: Sendable {
    /// A number that is the same for equal values, for as long as the process runs.
    case hash
    case none
  }

  private var isPublic: Bool = false
  private var mask: Mask = .none

  public static let `public`: Self = Self(isPublic: true)
  public static let `private`: Self = Self()
  public static let sensitive: Self = .private
  public static let auto: Self = .private

  public static func `private`(mask: Mask) -> Self { Self(mask: mask) }
  public static func sensitive(mask: Mask) -> Self { Self(mask: mask) }
  public static func auto(mask: Mask) -> Self { Self(mask: mask) }

  func text(for value: () -> String) -> String {
    if isPublic { return value() }
    return mask == .hash ? "<mask.hash: \(String(UInt(bitPattern: value().hashValue), radix: 16))>" : "<private>"
  }
}

/// How a floating-point number is written.
public struct OSLogFloatFormatting: Sendable {
  fileprivate let specifier: String

  public static let fixed: Self = Self(specifier: "%f")
  public static let exponential: Self = Self(specifier: "%e")
  public static let hybrid: Self = Self(specifier: "%g")

  public static func fixed(precision: Int) -> Self { Self(specifier: "%.\(precision)f") }
  public static func exponential(precision: Int) -> Self { Self(specifier: "%.\(precision)e") }
}

/// How an integer is written.
public struct OSLogIntegerFormatting: Sendable {
  fileprivate let radix: Int

  public static let decimal: Self = Self(radix: 10)
  public static let hex: Self = Self(radix: 16)
  public static let octal: Self = Self(radix: 8)
}

/// Collects the parts of a message.
public struct OSLogInterpolation: StringInterpolationProtocol {
  fileprivate var text: String = ""

  public init(literalCapacity: Int, interpolationCount: Int) {}

  public mutating func appendLiteral(_ literal: String) {
    text += literal
  }

  public mutating func appendInterpolation<Value>(_ value: @autoclosure () -> Value, privacy: OSLogPrivacy = .auto) {
    text += privacy.text { String(describing: value()) }
  }

  public mutating func appendInterpolation(
    _ value: @autoclosure () -> some BinaryFloatingPoint, format: OSLogFloatFormatting, privacy: OSLogPrivacy = .auto
  ) {
    text += privacy.text { String(format: format.specifier, Double(value())) }
  }

  public mutating func appendInterpolation(
    _ value: @autoclosure () -> some BinaryInteger, format: OSLogIntegerFormatting, privacy: OSLogPrivacy = .auto
  ) {
    text += privacy.text { String(value(), radix: format.radix) }
  }
}

/// A string literal to log.
public struct OSLogMessage: ExpressibleByStringInterpolation {
  let text: String

  public init(stringLiteral value: String) {
    text = value
  }

  public init(stringInterpolation: OSLogInterpolation) {
    text = stringInterpolation.text
  }
}
