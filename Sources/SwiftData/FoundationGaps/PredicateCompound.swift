import Foundation

extension PredicateExpressions {
  /// Any number of conditions joined by one operator, evaluated in order until one decides the result.
  public struct _Compound: StandardPredicateExpression, CustomStringConvertible {
    /// One of the conditions.
    public typealias Term = any StandardPredicateExpression<Bool>

    private static let longestRun: Int = 128

    /// Whether every term must hold, rather than one.
    public let isConjunction: Bool
    /// The terms in runs. A compound that extends another shares its runs, where one array would be copied whole.
    private var runs: [[Term]]
    private(set) var count: Int

    /// The conditions. With none, a conjunction is true and a disjunction is false.
    public var terms: [Term] { runs.flatMap { $0 } }

    init(isConjunction: Bool, terms: [Term]) {
      self.isConjunction = isConjunction
      runs = [terms]
      count = terms.count
    }

    func extended(before: [Term], after: [Term]) -> _Compound {
      var result: _Compound = self
      if !before.isEmpty {
        if runs[0].count >= Self.longestRun { result.runs.insert([], at: 0) }
        result.runs[0].insert(contentsOf: before, at: 0)
      }
      if !after.isEmpty {
        if runs[runs.count - 1].count >= Self.longestRun { result.runs.append([]) }
        result.runs[result.runs.count - 1] += after
      }
      result.count += before.count + after.count
      return result
    }

    public func evaluate(_ bindings: PredicateBindings) throws -> Bool {
      for run in runs {
        for term in run where try term.evaluate(bindings) != isConjunction { return !isConjunction }
      }
      return isConjunction
    }

    public var description: String {
      "\(isConjunction ? "All" : "Any")(\(terms.map { "\($0)" }.joined(separator: ", ")))"
    }

    /// Always throws, as the types of the terms are not part of this one.
    public init(from decoder: any Decoder) throws {
      throw DecodingError.composedPredicate(at: decoder.codingPath)
    }

    /// Always throws, as the result could not be decoded.
    public func encode(to encoder: any Encoder) throws {
      throw EncodingError.composedPredicate(self, at: encoder.codingPath)
    }
  }
}

extension Predicate {
  /// Creates a predicate that holds where all the given ones do. With none, it always holds.
  public init(all subpredicates: some Sequence<Predicate<repeat each Input>>) {
    self.init(joining: Array(subpredicates), isConjunction: true)
  }

  /// Creates a predicate that holds where any of the given ones does. With none, it never holds.
  public init(any subpredicates: some Sequence<Predicate<repeat each Input>>) {
    self.init(joining: Array(subpredicates), isConjunction: false)
  }

  private init(joining subpredicates: [Predicate<repeat each Input>], isConjunction: Bool) {
    self.init { (inputs: repeat PredicateExpressions.Variable<each Input>) in
      var terms: [PredicateExpressions._Compound.Term] = []
      for predicate in subpredicates {
        var term: PredicateExpressions._Compound.Term = predicate.expression
        for (variable, input) in repeat (each predicate.variable, each inputs) {
          term = PredicateExpressions._Call(_PredicateCallee(flattening: term, over: variable), input: input)
        }
        terms.append(term)
      }
      var root: PredicateExpressions._Compound.Term =
        PredicateExpressions._Compound(isConjunction: isConjunction, terms: terms)
      var inputCount: Int = 0
      for _ in repeat each inputs { inputCount += 1 }
      // A seal passes on one input.
      guard inputCount == 1 else { return root }
      for input in repeat each inputs {
        root = PredicateSeal.root(calling: _PredicateCallee(flattening: root, over: input), with: input)
      }
      return root
    }
  }
}
