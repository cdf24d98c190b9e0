import Foundation

/// Writes messages to standard error, each as one line that starts with its level as journald reads it.
///
/// ```swift
/// let logger = Logger(subsystem: "org.example.shelf", category: "import")
/// logger.error("Skipped line \(number, privacy: .public) of \(path)")
/// // <3>org.example.shelf[import]: Skipped line 7 of <private>
/// ```
public struct Logger: Sendable {
  private let destination: OSLog

  public init() {
    self.init(.default)
  }

  public init(subsystem: String, category: String) {
    self.init(OSLog(subsystem: subsystem, category: category))
  }

  public init(_ logObj: OSLog) {
    destination = logObj
  }

  public func log(level: OSLogType = .default, _ message: @autoclosure () -> OSLogMessage) {
    destination.write(message().text, as: level)
  }

  public func trace(_ message: @autoclosure () -> OSLogMessage) { log(level: .debug, message()) }
  public func debug(_ message: @autoclosure () -> OSLogMessage) { log(level: .debug, message()) }
  public func info(_ message: @autoclosure () -> OSLogMessage) { log(level: .info, message()) }
  public func notice(_ message: @autoclosure () -> OSLogMessage) { log(level: .default, message()) }
  public func warning(_ message: @autoclosure () -> OSLogMessage) { log(level: .warning, message()) }
  public func error(_ message: @autoclosure () -> OSLogMessage) { log(level: .error, message()) }
  public func critical(_ message: @autoclosure () -> OSLogMessage) { log(level: .fault, message()) }
  public func fault(_ message: @autoclosure () -> OSLogMessage) { log(level: .fault, message()) }

  public func isEnabled(type: OSLogType) -> Bool { destination.isEnabled(type: type) }
}
