// swift-format-ignore-file: AlwaysUseLowerCamelCase
// Foundation's macro expands to these names on Linux too, but only Apple's Foundation declares them.

import Foundation
import RoostStore

extension PredicateExpressions {
  /// Whether one string holds another, ignoring case and diacritics, as a store searches.
  public struct StringLocalizedStandardContains<Root: PredicateExpression, Other: PredicateExpression>:
    PredicateExpression,
    CustomStringConvertible
  where Root.Output: StringProtocol, Other.Output: StringProtocol {
    /// The string that receives the call.
    public let root: Root
    /// The call's argument.
    public let other: Other

    /// Creates the node for `root.localizedStandardContains(other)`.
    public init(root: Root, other: Other) {
      self.root = root
      self.other = other
    }

    /// Searches in memory, with the answer that a store would give.
    public func evaluate(_ bindings: PredicateBindings) throws -> Bool {
      let text = String(try root.evaluate(bindings))
      return SearchFold(needle: String(try other.evaluate(bindings))).isFound(in: text)
    }

    public var description: String { "StringLocalizedStandardContains(root: \(root), other: \(other))" }
  }

  /// What `root.localizedStandardContains(other)` expands to in a predicate.
  public static func build_localizedStandardContains<Root, Other>(
    _ root: Root, _ other: Other
  ) -> StringLocalizedStandardContains<Root, Other> {
    StringLocalizedStandardContains(root: root, other: other)
  }
}

extension PredicateExpressions.StringLocalizedStandardContains: Codable where Root: Codable, Other: Codable {}
extension PredicateExpressions.StringLocalizedStandardContains: Sendable where Root: Sendable, Other: Sendable {}
extension PredicateExpressions.StringLocalizedStandardContains: StandardPredicateExpression
where Root: StandardPredicateExpression, Other: StandardPredicateExpression {}

extension PredicateExpressions {
  /// The alphabetical order of two strings, as a store sorts them.
  public struct StringLocalizedCompare<Root: PredicateExpression, Other: PredicateExpression>: PredicateExpression,
    CustomStringConvertible
  where Root.Output: StringProtocol, Other.Output: StringProtocol {
    /// The string that receives the call.
    public let root: Root
    /// The call's argument.
    public let other: Other

    /// Creates the node for `root.localizedCompare(other)`.
    public init(root: Root, other: Other) {
      self.root = root
      self.other = other
    }

    /// Compares in memory, with the answer that a store would give.
    public func evaluate(_ bindings: PredicateBindings) throws -> ComparisonResult {
      let order: Int = NaturalOrder.compare(
        String(try root.evaluate(bindings)), String(try other.evaluate(bindings)), numeric: false)
      return order == 0 ? .orderedSame : order < 0 ? .orderedAscending : .orderedDescending
    }

    public var description: String { "StringLocalizedCompare(root: \(root), other: \(other))" }
  }

  /// What `root.localizedCompare(other)` expands to in a predicate.
  public static func build_localizedCompare<Root, Other>(
    _ root: Root, _ other: Other
  ) -> StringLocalizedCompare<Root, Other> {
    StringLocalizedCompare(root: root, other: other)
  }
}

extension PredicateExpressions.StringLocalizedCompare: Codable where Root: Codable, Other: Codable {}
extension PredicateExpressions.StringLocalizedCompare: Sendable where Root: Sendable, Other: Sendable {}
extension PredicateExpressions.StringLocalizedCompare: StandardPredicateExpression
where Root: StandardPredicateExpression, Other: StandardPredicateExpression {}

extension PredicateExpressions {
  /// The order of two strings, ignoring case.
  public struct StringCaseInsensitiveCompare<Root: PredicateExpression, Other: PredicateExpression>:
    PredicateExpression,
    CustomStringConvertible
  where Root.Output: StringProtocol, Other.Output: StringProtocol {
    /// The string that receives the call.
    public let root: Root
    /// The call's argument.
    public let other: Other

    /// Creates the node for `root.caseInsensitiveCompare(other)`.
    public init(root: Root, other: Other) {
      self.root = root
      self.other = other
    }

    /// Compares in memory, with the answer that a store would give.
    public func evaluate(_ bindings: PredicateBindings) throws -> ComparisonResult {
      try root.evaluate(bindings).caseInsensitiveCompare(other.evaluate(bindings))
    }

    public var description: String { "StringCaseInsensitiveCompare(root: \(root), other: \(other))" }
  }

  /// What `root.caseInsensitiveCompare(other)` expands to in a predicate.
  public static func build_caseInsensitiveCompare<Root, Other>(
    _ root: Root, _ other: Other
  ) -> StringCaseInsensitiveCompare<Root, Other> {
    StringCaseInsensitiveCompare(root: root, other: other)
  }
}

extension PredicateExpressions.StringCaseInsensitiveCompare: Codable where Root: Codable, Other: Codable {}
extension PredicateExpressions.StringCaseInsensitiveCompare: Sendable where Root: Sendable, Other: Sendable {}
extension PredicateExpressions.StringCaseInsensitiveCompare: StandardPredicateExpression
where Root: StandardPredicateExpression, Other: StandardPredicateExpression {}
