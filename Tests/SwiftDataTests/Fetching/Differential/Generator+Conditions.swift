import Foundation
import SwiftData

extension Differential.Generator {
  typealias Node = Differential.Node
  typealias Item = Differential.Item
  typealias Sampled = Differential.Sampled

  func condition(_ depth: Int) -> Node<Bool> {
    switch depth > 0 ? dice.roll(16) : -1 {
    case 0, 1: Node(Build.build_Conjunction(lhs: condition(depth - 1), rhs: condition(depth - 1)))
    case 2, 3: Node(Build.build_Disjunction(lhs: condition(depth - 1), rhs: condition(depth - 1)))
    case 4, 5: Node(Build.build_Negation(condition(depth - 1)))
    case 6: value(depth)
    case 7, 8, 9: quantified(depth - 1)
    case 10: called(depth - 1)
    default: test(depth)
    }
  }

  private func test(_ depth: Int) -> Node<Bool> {
    if argument(String.self) != nil, dice.roll(2) == 0 {
      return dice.roll(2) == 0 ? text(depth) : ordered(String.self, depth)
    }
    switch dice.roll(26) {
    case 0, 1, 2: return ordered(String.self, depth)
    case 3, 4, 5: return ordered(Int.self, depth)
    case 6, 7: return ordered(Double.self, depth)
    case 8: return ordered(Decimal.self, depth)
    case 9: return ordered(UInt64.self, depth)
    case 10: return ordered(Date.self, depth)
    case 11: return dice.roll(2) == 0 ? ordered(Float.self, depth) : ordered(UUID.self, depth)
    case 12: return ordered(Differential.Rank.self, depth)
    case 13: return equal(optional(depth) as Node<Differential.Mood?>, constant())
    case 14: return equatable(Bool.self, depth)
    case 15, 16, 17, 18: return text(depth)
    case 19, 20: return identity()
    case 21: return dice.roll(2) == 0 ? items(depth)[\.isEmpty] : item()[\.spots][\.isEmpty]
    case 22: return Node(Build.build_contains(filtered(item()[\.words], depth), operand(depth) as Node<String>))
    case 23: return Node(Build.build_contains(item()[\.scores], operand(depth) as Node<Double>))
    case 24: return guardedDivision(depth)
    default:
      let (lower, upper) = (small(0), Node(constant: dice.roll(3) == 0 ? 2 : 20))
      return dice.roll(2) == 0
        ? Node(
          Build.build_contains(Node(Build.build_Range(lower: lower, upper: upper)), small(0))
            as Build.RangeExpressionContains)
        : Node(
          Build.build_contains(
            Node(Build.build_ClosedRange(lower: item()[\.small], upper: Node(constant: 3))), small(0))
            as Build.RangeExpressionContains)
    }
  }

  private func equal<T: Equatable>(_ left: Node<T>, _ right: Node<T>) -> Node<Bool> {
    let (left, right) = dice.roll(4) == 0 ? (right, left) : (left, right)
    return dice.roll(3) == 0
      ? Node(Build.build_NotEqual(lhs: left, rhs: right)) : Node(Build.build_Equal(lhs: left, rhs: right))
  }

  private func equatable<T: Sampled>(_ type: T.Type, _ depth: Int) -> Node<Bool> {
    switch dice.roll(8) {
    case 0: Node(Build.build_contains(constant() as Node<[T]>, value(depth) as Node<T>))
    case 1: Node(Build.build_contains(constant() as Node<[T?]>, optional(depth) as Node<T?>))
    case 2: equal(optional(depth) as Node<T?>, Node(Build.NilLiteral<T>()))
    case 3, 4: equal(optional(depth) as Node<T?>, dice.roll(2) == 0 ? constant() : optional(0))
    default: equal(value(depth) as Node<T>, operand(depth))
    }
  }

  private func ordered<T: Sampled & Comparable>(_ type: T.Type, _ depth: Int) -> Node<Bool> {
    guard dice.roll(2) == 0 else { return equatable(type, depth) }
    let (subject, other): (Node<T>, Node<T>) = (value(depth), operand(depth))
    let (low, high): (T, T) = (dice.sample(), dice.sample())
    if low < high, dice.roll(3) == 0 {
      return dice.roll(2) == 0
        ? Node(Build.build_contains(Node(constant: low..<high), subject))
        : Node(Build.build_contains(Node(constant: low...high), subject))
    }
    let (left, right) = dice.roll(4) == 0 ? (other, subject) : (subject, other)
    let comparison: Build.ComparisonOperator = dice.pick([
      .lessThan, .lessThanOrEqual, .greaterThan, .greaterThanOrEqual,
    ])
    return Node(Build.build_Comparison(lhs: left, rhs: right, op: comparison))
  }

  private func text(_ depth: Int) -> Node<Bool> {
    let (text, other): (Node<String>, Node<String>) = (value(depth), operand(depth))
    let result = Node(constant: dice.pick([ComparisonResult.orderedAscending, .orderedSame, .orderedDescending]))
    switch dice.roll(8) {
    case 0, 1: return Node(Build.build_localizedStandardContains(text, other))
    case 2, 3: return Node(Build.build_contains(text, other) as Build.CollectionContainsCollection)
    case 4: return Node(Build.build_starts(text, with: other))
    case 5: return equal(Node(Build.build_localizedCompare(text, other)), result)
    case 6: return equal(Node(Build.build_caseInsensitiveCompare(text, other)), result)
    default: return text[\.isEmpty]
    }
  }

  private func identity() -> Node<Bool> {
    let parent = relative()[chain: \.persistentModelID]
    switch dice.roll(8) {
    case 0: return equal(item()[\.persistentModelID], Node(constant: dice.pick(identifiers)))
    case 1, 2: return equal(parent, Node(constant: dice.pick(identifiers)))
    case 3:
      return Node(Build.build_contains(Node(constant: identifiers.filter { _ in dice.roll(3) == 0 }), item()[\.id]))
    case 4: return equal(relative(), dice.roll(2) == 0 ? relative() : Node(Build.NilLiteral<Item>()))
    case 5: return Node(Build.TypeCheck<Node<Item?>, Differential.Special>(relative()))
    default:
      let subject = item()
      let isSpecial = Node(Build.TypeCheck<Node<Item>, Differential.Special>(subject))
      guard dice.roll(2) == 0 else { return isSpecial }
      let bonus = Node(Build.ForceCast<Node<Item>, Differential.Special>(subject))[\.bonus]
      return Node(Build.build_Conjunction(lhs: isSpecial, rhs: equal(bonus, constant())))
    }
  }

  private func guardedDivision(_ depth: Int) -> Node<Bool> {
    let divisor = small(0)
    let isZero = Node(Build.build_Equal(lhs: divisor, rhs: Node(constant: 0)))
    let test = equal(quotient(small(depth), divisor), Node(constant: dice.roll(2)))
    return dice.roll(2) == 0
      ? Node(Build.build_Disjunction(lhs: isZero, rhs: test))
      : Node(Build.build_Conjunction(lhs: Build.build_Negation(isZero), rhs: test))
  }

  private func quantified(_ depth: Int) -> Node<Bool> {
    func over<Element>(_ elements: Node<[Element]>) -> Node<Bool> {
      dice.roll(2) == 0
        ? Node(Build.build_contains(elements) { within($0) { condition(depth) } })
        : Node(Build.build_allSatisfy(elements) { within($0) { condition(depth) } })
    }
    switch dice.roll(8) {
    case 0: return over(filtered(item()[\.words], depth))
    case 1: return over(filtered(item()[\.spots], depth))
    case 2: return over(constant() as Node<[String]>)
    case 3, 4:
      let found = Build.build_flatMap(item()[\.tags]) { over(filtered(Node($0), depth)) }
      return dice.roll(2) == 0
        ? equal(Node(found), constant()) : Node(Build.build_NilCoalesce(lhs: found, rhs: constant() as Node<Bool>))
    default: return over(items(depth))
    }
  }

  private func called(_ depth: Int) -> Node<Bool> {
    let parts = (0..<dice.roll(4)).map { _ in predicate(depth) }
    let callee = dice.roll(2) == 0 ? Predicate(all: parts) : Predicate(any: parts)
    return Node(Build.build_evaluate(Build.Value(callee), item()))
  }
}
