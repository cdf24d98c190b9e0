@_exported import Foundation

/// How grave a message is.
public struct OSLogType: RawRepresentable, Hashable, Sendable {
  public let rawValue: UInt8

  public init(rawValue: UInt8) {
    self.rawValue = rawValue
  }

  public static let `default`: Self = Self(rawValue: 0)
  public static let info: Self = Self(rawValue: 1)
  public static let debug: Self = Self(rawValue: 2)
  public static let error: Self = Self(rawValue: 16)
  public static let fault: Self = Self(rawValue: 17)
  static let warning: Self = Self(rawValue: 15)

  /// The level in syslog's numbers, which journald uses.
  fileprivate var priority: Int {
    switch self {
    case .fault: 2
    case .error: 3
    case .warning: 4
    case .info: 6
    case .debug: 7
    default: 5
    }
  }
}

/// The part of a program that messages come from.
public final class OSLog: Sendable {
  /// A category that Apple's tools know.
  public struct Category: Sendable {
    public let rawValue: String

    public static let pointsOfInterest: Self = Self(rawValue: "PointsOfInterest")
  }

  public static let `default`: OSLog = OSLog(origin: "")
  /// Takes no messages.
  public static let disabled: OSLog = OSLog(origin: nil)

  private let origin: String?

  private init(origin: String?) {
    self.origin = origin
  }

  public convenience init(subsystem: String, category: String) {
    self.init(origin: "\(subsystem)[\(category)]: ")
  }

  public convenience init(subsystem: String, category: Category) {
    self.init(subsystem: subsystem, category: category.rawValue)
  }

  /// Every level is written, and left to the journal to filter.
  public func isEnabled(type: OSLogType) -> Bool { origin != nil }

  func write(_ text: @autoclosure () -> String, as type: OSLogType) {
    guard let origin else { return }
    try? FileHandle.standardError.write(contentsOf: Data("<\(type.priority)>\(Self.oneLine(origin + text()))\n".utf8))
  }

  /// A line break would let a value pass for a message of its own, and other controls would reach the terminal.
  private static func oneLine(_ text: String) -> String {
    text.unicodeScalars.map { $0.properties.generalCategory == .control ? $0.escaped(asASCII: true) : String($0) }
      .joined()
  }
}
