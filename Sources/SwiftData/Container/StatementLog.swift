import Foundation
import RoostStore

/// Receives the SQL statements that a container runs. An addition to Apple's API.
///
/// ```swift
/// container.statementLog = StatementLog { print($0.sql, $0.duration) }
/// ```
///
/// Setting `ROOST_LOG=sql` in the environment logs to standard error, and `ROOST_LOG=values` adds the bound values.
public struct StatementLog: Sendable {
  /// A statement that has run.
  public struct Statement: Sendable, CustomStringConvertible {
    /// The text, with a placeholder for each value.
    public let sql: String
    /// The bound values, if the log asks for them.
    public let values: [String]?
    /// The time until its last row had been used.
    public let duration: Duration

    public var description: String {
      let milliseconds = String(format: "%.3f ms", duration / .milliseconds(1))
      return "[\(milliseconds)] \(sql)" + (values.map { " -- \($0.joined(separator: ", "))" } ?? "")
    }
  }

  let storeHandler: StatementHandler

  /// - Parameters:
  ///   - includesValues: Whether statements come with their bound values, which are users' data.
  ///   - handler: Runs on the thread that ran the statement, and must not use the container.
  public init(includesValues: Bool = false, handler: @escaping @Sendable (Statement) -> Void) {
    storeHandler = { sql, arguments, duration in
      handler(Statement(sql: sql, values: includesValues ? arguments.map(Self.describe) : nil, duration: duration))
    }
  }

  static let fromEnvironment: StatementLog? = {
    guard let setting = ProcessInfo.processInfo.environment["ROOST_LOG"], !setting.isEmpty else { return nil }
    return StatementLog(includesValues: setting == "values") {
      try? FileHandle.standardError.write(contentsOf: Data("\($0)\n".utf8))
    }
  }()

  private static func describe(_ value: Value) -> String {
    switch value {
    case .null: "NULL"
    case .integer(let number): "\(number)"
    case .unsigned(let number): "\(number)"
    case .real(let number): "\(number)"
    case .decimal(let number): "\(number)"
    case .text(let text): text.debugDescription
    case .uuid(let uuid): uuid.uuidString
    case .blob(let data): "<\(data.count) bytes>"
    case .list(let values): "[\(values.map(describe).joined(separator: ", "))]"
    }
  }
}
