import Foundation

/// Hides a tree that has SwiftData's nodes inside a captured value, under a root made of Foundation's nodes alone.
///
/// Foundation traps when it describes a predicate with a node of any other module, and the protocol that would prevent
/// that is not public.
struct PredicateSeal<Input, Output>: Sendable {
  private typealias Root = PredicateExpressions.ExpressionEvaluate<
    PredicateExpressions.KeyPath<PredicateExpressions.Value<Self>, Expression<Input, Output>>,
    PredicateExpressions.Variable<Input>, Output
  >

  private let callee: _PredicateCallee<Input, Output>
  private let expression: Expression<Input, Output>

  static func root(
    calling callee: _PredicateCallee<Input, Output>, with input: PredicateExpressions.Variable<Input>
  ) -> any StandardPredicateExpression<Output> {
    let seal = Self(callee: callee, expression: Expression { PredicateExpressions._Call(callee, input: $0) })
    return Root(
      expression: PredicateExpressions.KeyPath(root: PredicateExpressions.Value(seal), keyPath: \Self.expression),
      input: input)
  }

  /// What the whole expression of a predicate hides, if it is sealed.
  static func contents(of root: any StandardPredicateExpression<Output>) -> _PredicateCallee<Input, Output>? {
    type(of: root) == Root.self ? (root as? Root)?.expression.root.value.callee : nil
  }
}

extension PredicateSeal where Output == Bool {
  /// The variable and the tree to examine in place of the predicate's own.
  static func open(
    _ predicate: Predicate<Input>
  ) -> (variable: PredicateExpressions.Variable<Input>, expression: any StandardPredicateExpression<Bool>) {
    guard let callee = contents(of: predicate.expression) else { return (predicate.variable, predicate.expression) }
    return (callee.variable, callee.box.expression)
  }
}

extension PredicateSeal: CustomStringConvertible, CustomReflectable, Codable {
  var description: String { "\(callee.box.expression)" }
  // `dump` and Swift Testing describe each child, which `expression` would not survive.
  var customMirror: Mirror { Mirror(self, children: []) }

  init(from decoder: any Decoder) throws {
    throw DecodingError.composedPredicate(at: decoder.codingPath)
  }

  func encode(to encoder: any Encoder) throws {
    throw EncodingError.composedPredicate(self, at: encoder.codingPath)
  }
}

/// Makes a predicate that has SwiftData's nodes safe to print.
public func _sealed<Input>(_ predicate: Predicate<Input>) -> Predicate<Input> {
  Predicate { PredicateSeal.root(calling: _PredicateCallee(predicate), with: $0) }
}

/// Makes an expression that has SwiftData's nodes safe to print.
public func _sealed<Input, Output>(_ expression: Expression<Input, Output>) -> Expression<Input, Output> {
  Expression { PredicateSeal.root(calling: _PredicateCallee(expression), with: $0) }
}
