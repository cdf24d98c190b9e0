/// What a column holds. Each dialect maps it to a type of its own database.
package enum ScalarType: String, Codable, Hashable, Sendable {
  /// `Value.integer`, 0 or 1.
  case bool
  /// `Value.integer`: every integer type that fits in `Int64`.
  case integer
  /// `Value.unsigned`: `UInt` and `UInt64`.
  case unsigned
  /// `Value.real`: `Double` and `Float`. NaN equals itself and sorts last.
  case real
  /// `Value.decimal`. NaN equals itself and sorts first.
  case decimal
  /// `Value.real`: seconds since 2001, which is how `Date` holds them.
  case date
  /// `Value.text`, in the form of ``CanonicalText``.
  case text
  /// `Value.uuid`.
  case uuid
  /// `Value.text`.
  case url
  /// `Value.blob`.
  case data
  /// `Value.text`: a ``CodedValue`` as JSON.
  case json
}
