// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

/// A predicate or an expression that another one evaluates.
///
/// Foundation's macro refuses `other.evaluate(x)` on Linux, so SwiftData's wraps `other` in this type and writes
/// `callee.contains(x)`, which Foundation's expands to an overload of `build_contains` below.
public struct _PredicateCallee<Input, Output>: Sendable {
  let variable: PredicateExpressions.Variable<Input>
  let box: PredicateBox<Output>

  init(variable: PredicateExpressions.Variable<Input>, box: PredicateBox<Output>) {
    self.variable = variable
    self.box = box
  }

  /// Wraps a predicate. Nil stands for a forced unwrap, which throws only if evaluation reaches it.
  public init(_ predicate: Predicate<Input>?) where Output == Bool {
    self = predicate.map { Self(flattening: $0.expression, over: $0.variable) } ?? .missing
  }

  /// Wraps an expression. Nil stands for a forced unwrap, which throws only if evaluation reaches it.
  public init(_ expression: Expression<Input, Output>?) {
    self =
      expression.map {
        PredicateSeal.contents(of: $0.expression) ?? Self(variable: $0.variable, box: PredicateBox($0.expression))
      } ?? .missing
  }

  private static var missing: Self {
    Self(
      variable: PredicateExpressions.Variable(),
      box: PredicateBox(PredicateExpressions.ForcedUnwrap(PredicateExpressions.NilLiteral<Output>())))
  }

  /// Gives the rewritten closure a type. The closure is expanded, and never run.
  public func contains(_ input: Input) -> Output {
    preconditionFailure("This method has a meaning only inside #Predicate and #Expression.")
  }
}

extension PredicateExpressions {
  /// What `other.evaluate(input)` expands to in a predicate.
  public static func build_contains<Input, Output>(
    _ callee: Value<_PredicateCallee<Input.Output, Output>>, _ input: Input
  ) -> _Call<Input, Output> {
    _Call(callee.value, input: input)
  }

  /// The same for an argument that Swift converts, such as an instance of a subclass.
  ///
  /// The cast cannot fail, since the compiler has checked the call as it was written.
  @_disfavoredOverload
  public static func build_contains<Input, Parameter, Output>(
    _ callee: Value<_PredicateCallee<Parameter, Output>>, _ input: Input
  ) -> _Call<ForceCast<Input, Parameter>, Output> {
    _Call(callee.value, input: ForceCast(input))
  }

  /// Builds the node that evaluates a captured predicate, for a tree that is written by hand.
  public static func build_evaluate<Input>(
    _ predicate: Value<Predicate<Input.Output>>, _ input: Input
  ) -> _Call<Input, Bool> {
    _Call(_PredicateCallee(predicate.value), input: input)
  }

  /// Builds the node that evaluates a captured expression, for a tree that is written by hand.
  public static func build_evaluate<Input, Output>(
    _ expression: Value<Expression<Input.Output, Output>>, _ input: Input
  ) -> _Call<Input, Output> {
    _Call(_PredicateCallee(expression.value), input: input)
  }
}
