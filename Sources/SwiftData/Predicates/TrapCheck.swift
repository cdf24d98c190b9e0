import Foundation
import RoostStore

/// Throws where Foundation's evaluation of a predicate would trap, so that no model's values can end the program.
///
/// It goes the way that the evaluation is about to go, and looks at the operands of each node that can trap.
struct TrapCheck {
  /// Evaluation itself throws before it gets this deep.
  private static let deepest: Int = 600

  let run: (PredicateBindings) throws -> Void

  fileprivate init(_ run: @escaping (PredicateBindings) throws -> Void) {
    self.run = run
  }

  /// Nil if nothing in the node can trap.
  init?(of node: some PredicateExpression, depth: Int = 0) {
    guard depth < Self.deepest else { return nil }
    let check: TrapCheck? =
      if let checked = node as? any CheckedExpression {
        checked.trapCheck(depth: depth + 1)
      } else {
        Self.ofOperands(of: node, depth: depth + 1)
      }
    guard let check else { return nil }
    self = check
  }

  /// For a node that evaluates all of its operands.
  fileprivate static func ofOperands(of node: some PredicateExpression, depth: Int) -> TrapCheck? {
    let checks: [TrapCheck] = Mirror(reflecting: node).children.compactMap { child in
      (child.value as? any PredicateExpression).flatMap { TrapCheck(of: $0, depth: depth) }
    }
    return checks.count < 2 ? checks.first : TrapCheck { bindings in for check in checks { try check.run(bindings) } }
  }

  /// For a node that evaluates `first`, and goes on by what that gives.
  fileprivate static func after<First: PredicateExpression>(
    _ first: First, depth: Int, then later: TrapCheck?...,
    go: @escaping (First.Output, PredicateBindings) throws -> Void
  ) -> TrapCheck? {
    let own: TrapCheck? = TrapCheck(of: first, depth: depth)
    guard later.contains(where: { $0 != nil }) else { return own }
    return TrapCheck { bindings in
      try own?.run(bindings)
      try go(first.evaluate(bindings), bindings)
    }
  }

  /// For a node that tests elements until one gives `decisive`, if there is such an answer.
  fileprivate static func ofEach<Source: PredicateExpression, Test: PredicateExpression<Bool>>(
    in source: Source, as variable: PredicateExpressions.Variable<Source.Output.Element>, _ test: Test,
    until decisive: Bool?, depth: Int
  ) -> TrapCheck? where Source.Output: Sequence {
    let check: TrapCheck? = TrapCheck(of: test, depth: depth)
    return after(source, depth: depth, then: check) { elements, outer in
      for element in elements {
        let bindings: PredicateBindings = outer.binding(variable, to: element)
        try check?.run(bindings)
        if try test.evaluate(bindings) == decisive { return }
      }
    }
  }

  fileprivate static func ofArithmetic<Left: PredicateExpression>(
    _ operation: Term.Operator, _ left: Left, _ right: some PredicateExpression, in node: some PredicateExpression,
    depth: Int
  ) -> TrapCheck? {
    let operands: TrapCheck? = ofOperands(of: node, depth: depth)
    guard let type = Left.Output.self as? any FixedWidthInteger.Type else { return operands }
    return TrapCheck { bindings in
      try operands?.run(bindings)
      try type.requireResult(of: operation, left.evaluate(bindings), right.evaluate(bindings))
    }
  }
}

/// A predicate as memory evaluates it.
final class CheckedPredicate<Model> {
  private let predicate: Predicate<Model>
  /// Most fetches never evaluate their predicate, so this waits until one does.
  private lazy var check: ((Model) throws -> Void)? = {
    let (variable, expression) = PredicateSeal.open(predicate)
    return TrapCheck(of: expression).map { check in { try check.run(PredicateBindings((variable, $0))) } }
  }()

  init(_ predicate: Predicate<Model>) {
    self.predicate = predicate
  }

  func evaluate(_ model: Model) throws -> Bool {
    try check?(model)
    return try predicate.evaluate(model)
  }
}

extension FixedWidthInteger {
  fileprivate static func requireResult(of operation: Term.Operator, _ left: Any, _ right: Any) throws {
    guard let left = left as? Self, let right = right as? Self, operation.result(left, right) == nil else { return }
    throw SwiftDataError(.arithmetic(dividingByZero: right == 0))
  }
}

// MARK: - The nodes that can trap, or that skip an operand

private protocol CheckedExpression {
  func trapCheck(depth: Int) -> TrapCheck?
}

extension PredicateExpressions.Value: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? { nil }
}

extension PredicateExpressions.Arithmetic: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    .ofArithmetic(op == .add ? .add : op == .subtract ? .subtract : .multiply, lhs, rhs, in: self, depth: depth)
  }
}

extension PredicateExpressions.IntDivision: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? { .ofArithmetic(.divide, lhs, rhs, in: self, depth: depth) }
}

extension PredicateExpressions.IntRemainder: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? { .ofArithmetic(.remainder, lhs, rhs, in: self, depth: depth) }
}

extension PredicateExpressions.UnaryMinus: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    .ofArithmetic(.multiply, wrapped, PredicateExpressions.Value<Output>(-1), in: self, depth: depth)
  }
}

extension PredicateExpressions.ClosedRange: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let operands: TrapCheck? = .ofOperands(of: self, depth: depth)
    return TrapCheck { bindings in
      try operands?.run(bindings)
      guard try !(lower.evaluate(bindings) <= upper.evaluate(bindings)) else { return }
      throw SwiftDataError.unsupportedPredicate.because(
        "A range in a predicate has its bounds out of order.", remedy: "Compare with each bound in place of a range.")
    }
  }
}

extension PredicateExpressions.Conjunction: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let right: TrapCheck? = TrapCheck(of: rhs, depth: depth)
    return .after(lhs, depth: depth, then: right) { if $0 { try right?.run($1) } }
  }
}

extension PredicateExpressions.Disjunction: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let right: TrapCheck? = TrapCheck(of: rhs, depth: depth)
    return .after(lhs, depth: depth, then: right) { if !$0 { try right?.run($1) } }
  }
}

extension PredicateExpressions.Conditional: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let then: TrapCheck? = TrapCheck(of: trueBranch, depth: depth)
    let otherwise: TrapCheck? = TrapCheck(of: falseBranch, depth: depth)
    return .after(test, depth: depth, then: then, otherwise) { try ($0 ? then : otherwise)?.run($1) }
  }
}

extension PredicateExpressions.NilCoalesce: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let right: TrapCheck? = TrapCheck(of: rhs, depth: depth)
    return .after(lhs, depth: depth, then: right) { if $0 == nil { try right?.run($1) } }
  }
}

extension PredicateExpressions.OptionalFlatMap: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let check: TrapCheck? = TrapCheck(of: transform, depth: depth)
    return .after(wrapped, depth: depth, then: check) { value, bindings in
      if let value { try check?.run(bindings.binding(variable, to: value)) }
    }
  }
}

extension PredicateExpressions._Call: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let check: TrapCheck? = TrapCheck(of: body, depth: depth)
    return .after(input, depth: depth, then: check) { try check?.run($1.binding(variable, to: $0)) }
  }
}

extension PredicateExpressions._Compound: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    let checks: [(term: Term, check: TrapCheck?)] = terms.map { ($0, TrapCheck(of: $0, depth: depth)) }
    guard let last = checks.lastIndex(where: { $0.check != nil }) else { return nil }
    return TrapCheck { bindings in
      for (term, check) in checks[...last] {
        try check?.run(bindings)
        guard try term.evaluate(bindings) == isConjunction else { return }
      }
    }
  }
}

extension PredicateExpressions.Filter: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    .ofEach(in: sequence, as: variable, filter, until: nil, depth: depth)
  }
}

extension PredicateExpressions.SequenceContainsWhere: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    .ofEach(in: sequence, as: variable, test, until: true, depth: depth)
  }
}

extension PredicateExpressions.SequenceAllSatisfy: CheckedExpression {
  fileprivate func trapCheck(depth: Int) -> TrapCheck? {
    .ofEach(in: sequence, as: variable, test, until: false, depth: depth)
  }
}
