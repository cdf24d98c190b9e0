import Foundation
import RoostStore

/// Keeping track of where Swift would throw.
///
/// A hazard is kept apart from the term that it spoils, so that folding that term cannot lose it. On its way up it is
/// narrowed by the conditions under which Swift gets that far. It may hold too often, which costs only time.
extension Translator {
  /// Translates a part that Swift evaluates only where `condition` holds.
  func reached<Result>(when condition: @autoclosure () -> Term, _ body: () throws -> Result) rethrows -> Result {
    try narrowingHazards(of: body) { .allOf([condition(), $0]) }
  }

  /// The condition that a closure makes of each of some elements.
  func condition(_ test: some PredicateExpression, for id: PredicateExpressions.VariableID, over source: Elements)
    throws -> Term?
  {
    openVariables.append(source.variable)
    defer { openVariables.removeLast() }
    func translated() throws -> Term? { try binding(id, to: source.element) { try condition(test) } }
    return try narrowingHazards(of: translated) {
      .exists(source.collection, variable: source.variable, where: .allOf([source.filter, $0]))
    }
  }

  /// Joins the conditions for some parts, up to the first that decides the result.
  func joining<Part>(_ parts: some Sequence<Part>, isConjunction: Bool, _ condition: (Part) throws -> Term?) rethrows
    -> Term?
  {
    var terms: [Term] = []
    for part in parts {
      // The nearest few will do as a guard. All of them would make a long list quadratic.
      func isReached() -> Term { .allOf(terms.suffix(4).map { isConjunction ? $0 : $0.negated }) }
      guard let term = try reached(when: isReached(), { try condition(part) }) else { return nil }
      terms.append(term)
      if isConjunction ? term.isFalse : term.isTrue { break }
    }
    return isConjunction ? .allOf(terms) : .anyOf(terms)
  }

  /// Nil if the part can throw or fail. That is for memory to find out, when it knows whether the part is reached.
  func harmless<Result>(_ body: () throws -> Result?) rethrows -> Result? {
    let (known, fallible): (Int, Int) = (hazards.count, fallibleCount)
    let result: Result? = try body()
    defer { hazards.removeSubrange(known...) }
    return hazards[known...].allSatisfy(\.isFalse) && fallibleCount == fallible ? result : nil
  }

  /// What a key path gives for the fetched model, if SQL can always tell.
  func operand(at keyPath: AnyKeyPath) -> Operand? {
    harmless { apply(keyPath, to: root) }
  }

  /// The filter that gives up the query at a row where a hazard holds.
  func abandoningAtHazards(_ filter: Term) -> Term {
    guard !hazards.isEmpty else { return filter }
    let found: [Term] = hazards.filter { !$0.isFalse }
    hazards = []
    guard !found.isEmpty else { return filter }
    fallibleCount += 1
    // What the filter and all hazards require stays outside, where an index can serve it.
    let shared: [Term] = filter.conjuncts.filter { term in found.allSatisfy { $0.conjuncts.contains(term) } }
    return .allOf(shared + [.choosing(.anyOf(found), then: .abandon, else: filter)])
  }

  private func narrowingHazards<Result>(of body: () throws -> Result, _ narrow: (Term) -> Term) rethrows -> Result {
    let known: Int = hazards.count
    let result: Result = try body()
    guard hazards.count > known else { return result }
    let found: Term = .anyOf(Array(hazards[known...]))
    hazards[known...] = found.isFalse ? [] : [narrow(found)]
    return result
  }
}
