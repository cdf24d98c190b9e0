import Foundation
import RoostStore
import Synchronization

/// A node of a predicate that may have a form in SQL.
protocol TranslatableExpression: PredicateExpression {
  /// Nil where SQL could not give Swift's answer.
  func translate(with translator: Translator) throws -> Operand?
  /// A condition that holds wherever the node is true, for a node that cannot be translated whole.
  func approximate(with translator: Translator) throws -> Term
}

extension TranslatableExpression {
  func approximate(with translator: Translator) throws -> Term { .bool(true) }
}

/// Turns predicates and key paths into terms. Values become arguments, so one shape of predicate is one statement.
final class Translator {
  /// A stored property that a query reads, and how the model that has it is reached.
  struct Reading: Equatable {
    let route: [RelationshipProperty]
    let property: Property

    static func == (left: Reading, right: Reading) -> Bool {
      left.property === right.property && left.route.elementsEqual(right.route, by: ===)
    }
  }

  /// Deep enough for anything written by hand, and shallow enough for a small stack in a debug build.
  private static let deepest: Int = 200

  let session: Session
  let root: Operand
  let store: (any Store)?
  private(set) var arguments: [Value] = []
  private(set) var readings: [Reading] = []
  /// Whether the predicate holds an instance, which stands for its row in this context alone.
  var comparesInstances: Bool = false
  /// The cases in which only Swift can answer, mostly because it throws. Terms mean nothing in those cases.
  var hazards: [Term] = []
  /// How many terms fail their statement on an overflow or a division by zero.
  var fallibleCount: Int = 0
  /// The variables whose closures are being translated.
  var openVariables: [Int] = []
  private var variables: [(id: PredicateExpressions.VariableID, operand: Operand)] = []
  private var variableCount: Int = 0
  private var depth: Int = 0

  init(session: Session, type: ModelType) {
    self.session = session
    store = session.schema.binding(of: type).map { session.stores[$0.storeIndex].store }
    root = Operand(form: .model(Operand.Origin(row: .root, type: type)), type: type.swiftType)
  }

  /// A filter that selects at least what the predicate does, and whether it selects just that.
  func filter<T>(_ predicate: Predicate<T>) throws -> (term: Term, isExact: Bool) {
    let (variable, expression): (PredicateExpressions.Variable<T>, any StandardPredicateExpression<Bool>) =
      PredicateSeal.open(predicate)
    return try binding(variable.key, to: root) {
      if let term = try condition(expression) { return (abandoningAtHazards(term), true) }
      (arguments, hazards) = ([], [])
      return (try approximate(expression), false)
    }
  }

  func translate<Node: PredicateExpression>(_ node: Node) throws -> Operand? {
    try descending {
      let known: Int = hazards.count
      if let operand = try Self.translatable(node)?.translate(with: self) { return operand }
      hazards.removeSubrange(known...)
      // A node that does not reach the model can be evaluated now, whatever it is.
      do {
        try TrapCheck(of: node)?.run(PredicateBindings())
        return .constant(try node.evaluate(PredicateBindings()))
      } catch {
        return nil
      }
    }
  }

  /// The term for a node of type `Bool`. It is never null.
  func condition<Node: PredicateExpression>(_ node: Node) throws -> Term? {
    try translate(node).flatMap(condition(of:))
  }

  func condition(of operand: Operand) -> Term? {
    switch operand.form {
    case .constant(let value): (value as? Bool).map(Term.bool)
    case .scalar(let term, .bool, _): term
    case .choice: tabulate(operand.present) { $0 as? Bool }
    default: nil
    }
  }

  func approximate<Node: PredicateExpression>(_ node: Node) throws -> Term {
    try harmless { try condition(node) }
      ?? descending { try Self.translatable(node)?.approximate(with: self) ?? .bool(true) }
  }

  private func descending<Result>(_ body: () throws -> Result) throws -> Result {
    guard depth < Self.deepest else {
      throw SwiftDataError.unsupportedPredicate.because(
        "The predicate is nested more than \(Self.deepest) levels deep.",
        remedy: "Combine many predicates with Predicate(any:) or Predicate(all:), or test membership in an array.")
    }
    depth += 1
    defer { depth -= 1 }
    return try body()
  }

  private static func translatable<Node: PredicateExpression>(_ node: Node) -> (any TranslatableExpression)? {
    node as? any TranslatableExpression
  }

  // MARK: - Variables and arguments

  func binding<Result>(_ id: PredicateExpressions.VariableID, to operand: Operand, _ body: () throws -> Result) rethrows
    -> Result
  {
    variables.append((id, operand))
    defer { variables.removeLast() }
    return try body()
  }

  func operand(for id: PredicateExpressions.VariableID) -> Operand? {
    let operand: Operand? = variables.last { $0.id == id }?.operand
    // Ranging over a sequence inside its own closure would give one variable two meanings.
    if case .sequence(_, let variable, _, _) = operand?.form, openVariables.contains(variable) { return nil }
    return operand
  }

  func newVariable() -> Int {
    variableCount += 1
    return variableCount
  }

  func argument(_ value: Value, _ type: ScalarType) -> Term {
    value.isNull ? .null : .argument(place(of: value), type)
  }

  /// Adds an argument.
  func place(of value: Value) -> Int {
    arguments.append(value)
    return arguments.count - 1
  }

  /// Null where `term` is.
  func term(_ term: Term, isOneOf values: [Value], _ type: ScalarType) -> Term {
    guard values.count > 1 else {
      return values.first.map { .compare(.equal, term, argument($0, type)) } ?? .bool(false)
    }
    return .isIn(term, argument: place(of: .list(values)), type)
  }

  func noteReading(of property: Property, at origin: Operand.Origin) {
    let reading = Reading(route: origin.route, property: property)
    if !readings.contains(reading) { readings.append(reading) }
  }

  // MARK: - Scalars

  /// The operand as one SQL value, which is null where it is nil.
  func scalar(_ operand: Operand) -> (term: Term, type: ScalarType)? {
    switch operand.form {
    case .constant(let value):
      if let scalar = value as? any Scalar {
        let type: ScalarType = Swift.type(of: scalar).scalarType
        return (argument(scalar.storedValue, type), type)
      }
      guard let type = ValueKind.of(operand.type).scalarType, let value else { return nil }
      return storedCase(value, as: type).map { (argument($0, type), type) }
    case .scalar(let term, let type, _):
      return (guarded(term, of: operand), type)
    case .choice(let term, let stored, let cases):
      guard let type = ValueKind.of(operand.type).scalarType else { return nil }
      let values: [Value] = cases.compactMap {
        ($0.value as? any Scalar)?.storedValue ?? storedCase($0.value, as: type)
      }
      guard values.count == cases.count else { return nil }
      return (
        guarded(
          type == stored && values == cases.map(\.stored) ? term : mapping(term, stored, cases, to: values, type),
          of: operand), type
      )
    default:
      return nil
    }
  }

  func storedCase(_ value: Any, as type: ScalarType) -> Value? {
    (value as? any Encodable).flatMap { try? CodedValue(encoding: $0) }?.value(as: type)
  }

  func guarded(_ term: Term, of operand: Operand) -> Term {
    operand.isNullWhenNil ? term : .choosing(operand.isNil, then: .null, else: term)
  }

  /// A term that gives one of `values` for each of the cases.
  func mapping(_ term: Term, _ stored: ScalarType, _ cases: [ValueKind.Case], to values: [Value], _ type: ScalarType)
    -> Term
  {
    .lookup(term, cases.map { argument($0.stored, stored) }, values.map { argument($0, type) })
  }

  /// The condition that `test` holds for an operand that has only a few values, found by trying each and nil.
  func tabulate(_ operand: Operand, _ test: (Any?) -> Bool?) -> Term? {
    guard case .choice(let term, let type, let cases) = operand.form else { return nil }
    let answers: [Bool] = cases.compactMap { test($0.value) }
    guard answers.count == cases.count, let whenNil = operand.isNil.isFalse ? false : test(nil) else { return nil }
    let matches: Term = self.term(term, isOneOf: zip(cases, answers).filter(\.1).map(\.0.stored), type)
    return whenNil ? .anyOf([operand.isNil, matches]) : .allOf([operand.isNil.negated, matches])
  }
}
