/// Bounds that turn a crash or exhausted memory into a refusal.
package enum Limits {
  /// The most bytes in one stored value.
  package static let valueSize: Int = 500_000_000
  /// The most levels of arrays and objects in one `Codable` value.
  package static let nesting: Int = 200
  /// No counter gets this far, which leaves room to turn one into a position.
  package static let keys: Int64 = 1 << 52
}
