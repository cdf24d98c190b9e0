import Foundation

@testable import RoostStore
@testable import SwiftData

extension Differential {
  /// Stands for any of Foundation's nodes. Without it each random tree would be a type of its own, which the runtime
  /// never frees.
  struct Node<Output>: StandardPredicateExpression, TranslatableExpression {
    private let base: any StandardPredicateExpression<Output>

    init(_ base: some StandardPredicateExpression<Output>) {
      self.base = base
    }

    func evaluate(_ bindings: PredicateBindings) throws -> Output { try base.evaluate(bindings) }
    func translate(with translator: Translator) throws -> Operand? { try translator.translate(base) }
    func approximate(with translator: Translator) throws -> Term { try translator.approximate(base) }

    subscript<Value>(keyPath: any KeyPath<Output, Value> & Sendable) -> Node<Value> {
      Node<Value>(PredicateExpressions.build_KeyPath(root: self, keyPath: keyPath))
    }

    /// `?.`, which Foundation takes only as a `flatMap`.
    subscript<Wrapped, Value>(chain keyPath: any KeyPath<Wrapped, Value> & Sendable) -> Node<Value?>
    where Output == Wrapped? {
      Node<Value?>(PredicateExpressions.build_flatMap(self) { Node<Wrapped>($0)[keyPath] })
    }

    subscript<Wrapped, Value>(flat keyPath: any KeyPath<Wrapped, Value?> & Sendable) -> Node<Value?>
    where Output == Wrapped? {
      Node<Value?>(PredicateExpressions.build_flatMap(self) { Node<Wrapped>($0)[keyPath] })
    }

    init(from decoder: any Decoder) throws { throw DecodingError.composedPredicate(at: decoder.codingPath) }
    func encode(to encoder: any Encoder) throws { throw EncodingError.composedPredicate(self, at: encoder.codingPath) }
  }
}

extension Differential.Node where Output: Codable & Sendable {
  init(constant: Output) {
    self.init(PredicateExpressions.Value(constant))
  }
}
