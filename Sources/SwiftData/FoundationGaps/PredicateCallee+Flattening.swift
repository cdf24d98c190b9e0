import Foundation

private typealias Compound = PredicateExpressions._Compound

extension _PredicateCallee where Output == Bool {
  private typealias Call = PredicateExpressions._Call<PredicateExpressions.Variable<Input>, Bool>

  /// Wraps a condition so that `p = #Predicate { p.evaluate($0) || … }`, repeated, gives one list and not a chain.
  ///
  /// Of the operands that call a list with the same operator, the longest takes in all the others. It keeps its own
  /// variable, so its terms need no rewriting.
  init(flattening body: any StandardPredicateExpression<Bool>, over variable: PredicateExpressions.Variable<Input>) {
    func callee(of term: Compound.Term) -> Self? {
      guard let call = term as? Call, call.input.key == variable.key else { return nil }
      return Self(variable: call.variable, box: call.box)
    }
    func wrap(_ term: Compound.Term) -> Self {
      callee(of: term) ?? Self(variable: variable, box: PredicateBox(term))
    }

    guard let junction = body as? any Junction else {
      self = PredicateSeal.contents(of: body) ?? wrap(body)
      return
    }
    let operands: [Compound.Term] = junction.flatOperands
    let lists: [(index: Int, variable: PredicateExpressions.Variable<Input>, list: Compound)] =
      operands.indices.compactMap { index in
        guard let callee = callee(of: operands[index]), let list = callee.box.expression as? Compound,
          list.isConjunction == junction.isConjunction
        else { return nil }
        return (index, callee.variable, list)
      }
    guard let longest = lists.max(by: { $0.list.count < $1.list.count }) else {
      self = wrap(Compound(isConjunction: junction.isConjunction, terms: operands))
      return
    }
    let list: Compound = longest.list.extended(
      before: operands[..<longest.index].map { Call(wrap($0), input: longest.variable) },
      after: operands[(longest.index + 1)...].map { Call(wrap($0), input: longest.variable) })
    self.init(variable: longest.variable, box: PredicateBox(list))
  }
}

/// A node that joins conditions with `&&` or with `||`.
private protocol Junction {
  var isConjunction: Bool { get }
  var terms: [Compound.Term] { get }
}

extension Junction {
  /// The terms, with `(a || b) || c` read as three.
  fileprivate var flatOperands: [Compound.Term] {
    terms.flatMap { term in
      guard let inner = term as? any Junction, inner.isConjunction == isConjunction else { return [term] }
      return inner.flatOperands
    }
  }
}

extension PredicateExpressions._Compound: Junction {}

extension PredicateExpressions.Conjunction: Junction
where LHS: StandardPredicateExpression, RHS: StandardPredicateExpression {
  fileprivate var isConjunction: Bool { true }
  fileprivate var terms: [Compound.Term] { [lhs, rhs] }
}

extension PredicateExpressions.Disjunction: Junction
where LHS: StandardPredicateExpression, RHS: StandardPredicateExpression {
  fileprivate var isConjunction: Bool { false }
  fileprivate var terms: [Compound.Term] { [lhs, rhs] }
}
