import Foundation

extension String {
  /// A string literal, with any interpolations, that serves as the key of its own translations.
  public struct LocalizationValue: ExpressibleByStringInterpolation, Equatable, Sendable {
    /// Collects the key, in which a format specifier stands for each interpolated value.
    public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
      fileprivate var text: String = ""
      fileprivate var format: String = ""
      fileprivate var arguments: [String] = []

      public init(literalCapacity: Int, interpolationCount: Int) {}

      public mutating func appendLiteral(_ literal: String) {
        text += literal
        format += literal.replacing("%", with: "%%")
      }

      /// Adds a value, which a translation may move but which always reads as its description.
      public mutating func appendInterpolation<Value>(_ value: Value) {
        text += "\(value)"
        format += value is any BinaryInteger ? "%lld" : value is any BinaryFloatingPoint ? "%lf" : "%@"
        arguments.append("\(value)")
      }
    }

    private var parts: StringInterpolation

    /// Creates a value whose key is `value`.
    public init(_ value: String) {
      parts = StringInterpolation(literalCapacity: value.utf8.count, interpolationCount: 0)
      parts.appendLiteral(value)
    }

    public init(stringLiteral value: String) {
      self.init(value)
    }

    public init(stringInterpolation: StringInterpolation) {
      parts = stringInterpolation
    }

    fileprivate func translated(table: String?, bundle: Bundle) -> String {
      let key: String = parts.arguments.isEmpty ? parts.text : parts.format
      let translation: String = bundle.localizedString(forKey: key, value: key, table: table)
      guard translation != key else { return parts.text }
      guard !parts.arguments.isEmpty else { return translation }
      var next: Int = 0
      return translation.replacing(#/%%|%(?:(\d+)\$)?(?:@|lld|lf)/#) { match in
        guard match.0 != "%%" else { return "%" }
        next += 1
        let index: Int = (match.1.flatMap { Int($0) } ?? next) - 1
        return parts.arguments.indices.contains(index) ? parts.arguments[index] : String(match.0)
      }
    }
  }

  /// Creates the translation of a string from a bundle's `.strings` table, or the string itself if there is none.
  ///
  /// String catalogs and plural rules are not read.
  public init(
    localized keyAndValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil, comment: StaticString? = nil
  ) {
    self = keyAndValue.translated(table: table, bundle: bundle ?? .main)
  }
}
