import Foundation

extension PredicateExpressions {
  /// One predicate or expression used inside another: `body`, with `variable` standing for the value of `input`.
  public struct _Call<Input: PredicateExpression, Output>: PredicateExpression {
    /// The parameter of the predicate that is called.
    public let variable: Variable<Input.Output>
    /// The argument of the call.
    public let input: Input
    let box: PredicateBox<Output>

    /// The expression of the predicate that is called.
    public var body: any StandardPredicateExpression<Output> { box.expression }

    init(_ callee: _PredicateCallee<Input.Output, Output>, input: Input) {
      variable = callee.variable
      box = callee.box
      self.input = input
    }

    public func evaluate(_ bindings: PredicateBindings) throws -> Output {
      let depth: Int = bindings[CallDepth.variable] ?? 0
      guard depth < CallDepth.evaluated else {
        throw SwiftDataError.unsupportedPredicate.because(
          "Predicates evaluate one another more than \(CallDepth.evaluated) levels deep.",
          remedy: "Combine many predicates with Predicate(any:) or Predicate(all:), or test membership in an array.")
      }
      let argument: Input.Output = try input.evaluate(bindings)
      return try body.evaluate(bindings.binding(variable, to: argument).binding(CallDepth.variable, to: depth + 1))
    }
  }
}

/// Bounds on recursion through calls, which a loop can chain to any length.
private enum CallDepth {
  static let evaluated: Int = 500
  static let described: Int = 8
  /// Carries the number of enclosing calls through Foundation's nodes, which pass on nothing but bindings.
  static let variable: PredicateExpressions.Variable<Int> = PredicateExpressions.Variable()
  static let ofDescription: TaskLocal<Int> = TaskLocal(wrappedValue: 0)
}

extension PredicateExpressions._Call: CustomStringConvertible {
  public var description: String {
    let depth: Int = CallDepth.ofDescription.get()
    guard depth < CallDepth.described else { return "Call(…)" }
    return CallDepth.ofDescription.withValue(depth + 1) {
      "Call(variable: \(variable), input: \(input), body: \(body))"
    }
  }
}

extension PredicateExpressions._Call: Sendable where Input: Sendable {}
extension PredicateExpressions._Call: StandardPredicateExpression where Input: StandardPredicateExpression {}

extension PredicateExpressions._Call: Codable {
  /// Always throws, as the type of `body` is not part of this one.
  public init(from decoder: any Decoder) throws {
    throw DecodingError.composedPredicate(at: decoder.codingPath)
  }

  /// Always throws, as the result could not be decoded.
  public func encode(to encoder: any Encoder) throws {
    throw EncodingError.composedPredicate(self, at: encoder.codingPath)
  }
}
