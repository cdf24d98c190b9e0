import Foundation
import SwiftData

extension Differential {
  /// Makes random predicates of every kind of node. It avoids only what would trap: integers that overflow.
  final class Generator {
    typealias Build = PredicateExpressions

    let dice: Dice
    /// The closure arguments that are in reach, the fetched model first.
    private var scope: [Any] = []
    private(set) var identifiers: [PersistentIdentifier] = []

    init(dice: Dice) {
      self.dice = dice
    }

    func predicate(among items: [Item]) -> Predicate<Item> {
      identifiers = items.map(\.persistentModelID)
      return predicate(dice.roll(4))
    }

    func predicate(_ depth: Int) -> Predicate<Item> {
      let outer = scope
      scope = []
      defer { scope = outer }
      return Predicate<Item> { variable in within(variable) { condition(depth) } }
    }

    func within<Argument, Result>(_ variable: Build.Variable<Argument>, _ body: () -> Result) -> Result {
      scope.append(Node(variable))
      defer { scope.removeLast() }
      return body()
    }

    /// Mostly the innermost argument of a type.
    func argument<T>(_ type: T.Type = T.self) -> Node<T>? {
      let candidates = scope.compactMap { $0 as? Node<T> }
      return candidates.isEmpty || dice.roll(4) > 0 ? candidates.last : dice.pick(candidates)
    }

    func constant<T: Sampled>() -> Node<T> { Node(constant: dice.sample()) }

    // MARK: - Models and collections

    func item() -> Node<Item> {
      guard let item = argument(Item.self) else { preconditionFailure("The fetched model is always in scope.") }
      return dice.roll(150) == 0 ? Node(Build.build_ForcedUnwrap(item[\.parent])) : item
    }

    func relative() -> Node<Item?> {
      dice.roll(3) == 0 ? item()[\.parent][flat: \.parent] : item()[\.parent]
    }

    func items(_ depth: Int) -> Node<[Item]> {
      filtered(argument(Tag.self).map { $0[\.items] } ?? argument([Item].self) ?? item()[\.children], depth)
    }

    func filtered<Element>(_ elements: Node<[Element]>, _ depth: Int) -> Node<[Element]> {
      guard depth > 0, dice.roll(4) == 0 else { return elements }
      return Node(Build.build_filter(elements) { within($0) { condition(depth - 1) } })
    }

    // MARK: - Values

    func value<T: Sampled>(_ depth: Int) -> Node<T> {
      switch depth > 0 ? dice.roll(12) : -1 {
      case 0:
        Node(
          Build.build_Conditional(condition(depth - 1), operand(depth - 1) as Node<T>, operand(depth - 1) as Node<T>))
      case 1, 2: Node(Build.build_NilCoalesce(lhs: optional(depth - 1) as Node<T?>, rhs: operand(depth - 1) as Node<T>))
      case 3 where dice.roll(8) == 0: Node(Build.build_ForcedUnwrap(optional(depth - 1) as Node<T?>))
      default: (dice.roll(4) > 0 ? argument() : nil) ?? read(T.self, depth) as? Node<T> ?? constant()
      }
    }

    func operand<T: Sampled>(_ depth: Int) -> Node<T> {
      dice.roll(3) > 0 ? constant() : value(depth)
    }

    func optional<T: Sampled>(_ depth: Int) -> Node<T?> {
      func mapped<Wrapped>(_ base: Node<Wrapped?>) -> Node<T?> {
        depth > 0 && dice.roll(3) == 0
          ? Node(Build.build_flatMap(base) { within($0) { optional(depth - 1) as Node<T?> } })
          : Node(Build.build_flatMap(base) { within($0) { value(depth - 1) as Node<T> } })
      }
      switch dice.roll(12) {
      case 0: return mapped(item()[\.spot])
      case 1: return mapped(dice.roll(2) == 0 ? item()[\.note] : relative()[flat: \.note])
      case 2: return mapped(Node(Build.ConditionalCast<Node<Item>, Special>(item())))
      case 3: return mapped(relative()[chain: \.children])
      case 4 where depth > 0:
        return Node(
          Build.build_Conditional(condition(depth - 1), optional(depth - 1) as Node<T?>, constant() as Node<T?>))
      case 5, 6: return mapped(relative())
      default: return readOptional(T.self, depth) as? Node<T?> ?? mapped(relative())
      }
    }

    private func read(_ type: Any.Type, _ depth: Int) -> Any? {
      let spot = dice.roll(4) > 0 ? argument(Spot.self) : nil
      switch type {
      case is String.Type:
        if let spot { return spot[dice.roll(2) == 0 ? \.city : \.street] }
        if let tag = argument(Tag.self), dice.roll(2) == 0 { return tag[\.name] }
        if dice.roll(10) == 0 { return item()[\.rank][\.rawValue] }
        return item()[dice.roll(25) == 0 ? \.shout : \.name]
      case is Int.Type:
        if let special = argument(Special.self) { return special[\.bonus] }
        return dice.roll(2) == 0 ? item()[\.number] : small(depth)
      case is Double.Type:
        guard depth > 0, dice.roll(3) == 0 else { return item()[\.real] }
        let (left, right): (Node<Double>, Node<Double>) = (value(depth - 1), operand(depth - 1))
        return dice.roll(4) == 0 ? Node(Build.build_Division(lhs: left, rhs: right)) : arithmetic(left, right)
      case is Decimal.Type:
        return depth > 0 && dice.roll(3) == 0 ? arithmetic(item()[\.price], operand(0)) : item()[\.price]
      case is Bool.Type: return depth > 0 ? condition(depth - 1) : item()[\.flag]
      case is Float.Type: return item()[\.single]
      case is UInt64.Type: return item()[\.big]
      case is Date.Type: return item()[\.date]
      case is UUID.Type: return item()[\.uuid]
      case is Rank.Type: return spot?[\.rank] ?? item()[\.rank]
      default: return nil
      }
    }

    private func readOptional(_ type: Any.Type, _ depth: Int) -> Any? {
      func extreme<T: Comparable>(_ elements: Node<[T]>) -> Node<T?> {
        let kept = filtered(elements, depth)
        return dice.roll(2) == 0 ? Node(Build.build_min(kept)) : Node(Build.build_max(kept))
      }
      switch type {
      case is String.Type:
        if dice.roll(40) == 0 { return item()[\.words][\.first] }
        return dice.roll(4) == 0
          ? extreme(item()[\.words])
          : dice.pick([item()[\.note], item()[\.spot][chain: \.city], relative()[chain: \.name]])
      case is Int.Type:
        return argument(Spot.self)?[\.floor]
          ?? dice.pick([item()[\.spare], item()[\.spot][flat: \.floor], relative()[flat: \.spot][flat: \.floor]])
      case is Double.Type: return dice.roll(6) == 0 ? extreme(item()[\.scores]) : item()[\.gauge]
      case is Bool.Type: return item()[\.maybe]
      case is Rank.Type: return item()[\.spot][chain: \.rank]
      case is Mood.Type: return item()[\.mood]
      default: return nil
      }
    }

    func small(_ depth: Int) -> Node<Int> {
      switch dice.roll(depth > 0 ? 9 : 6) {
      case 0: return (value(depth - 1) as Node<String>)[\.count]
      case 1: return items(depth)[\.count]
      case 2: return filtered(item()[\.words], depth)[\.count]
      case 6, 7: return arithmetic(small(depth - 1), dice.roll(2) == 0 ? small(0) : Node(constant: dice.roll(5) - 2))
      case 8:
        let divisor = small(0)
        let isZero = Build.build_Equal(lhs: divisor, rhs: Node(constant: 0))
        return Node(Build.build_Conditional(isZero, Node(constant: 0), quotient(small(depth - 1), divisor)))
      default: return item()[\.small]
      }
    }

    func quotient(_ left: Node<Int>, _ right: Node<Int>) -> Node<Int> {
      dice.roll(2) == 0
        ? Node(Build.build_Division(lhs: left, rhs: right)) : Node(Build.build_Remainder(lhs: left, rhs: right))
    }

    private func arithmetic<T: SignedNumeric>(_ left: Node<T>, _ right: Node<T>) -> Node<T> {
      guard dice.roll(5) > 0 else { return Node(Build.build_UnaryMinus(left)) }
      return Node(Build.build_Arithmetic(lhs: left, rhs: right, op: dice.pick([.add, .subtract, .multiply])))
    }
  }
}
