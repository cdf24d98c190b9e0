import Foundation
import RoostStore

/// Equality and order, with nil and NaN as Swift has them.
extension Translator {
  /// - Parameter test: Swift's own comparison, which decides wherever the values are known.
  func equality<T>(_ left: Operand, _ right: Operand, test: (T, T) -> Bool) -> Term? {
    if let known = decide(left, right, test: test) { return known }
    let (subject, other): (Operand, Operand) = left.isConstant ? (right, left) : (left, right)
    if case .constant(let value) = other.form {
      guard let value else { return subject.isNil }
      return equality(subject.present, to: value).map { .allOf([subject.isNil.negated, $0]) }
    }
    let terms: (left: Term, right: Term, type: ScalarType)?
    switch (left.form, right.form) {
    case (.model(let first), .model(let second)), (.identifier(let first), .identifier(let second)):
      guard first.type.root === second.type.root,
        left.type == PersistentIdentifier.self || first.type.comparesByIdentity
      else { return nil }
      terms = (guarded(.key(first.row), of: left), guarded(.key(second.row), of: right), .integer)
    default:
      terms = scalars(left, right)
    }
    guard let (first, second, type) = terms else { return nil }
    let isNumber: Term = type.hasNaN ? .not(.coalesce(.isNaN(first), .bool(false))) : .bool(true)
    let mayBeNil: Bool = !left.isNil.isFalse || !right.isNil.isFalse
    return .allOf([mayBeNil ? .isSame(first, second) : .compare(.equal, first, second), isNumber])
  }

  private func equality(_ subject: Operand, to value: Any) -> Term? {
    switch subject.form {
    case .scalar(let term, let type, _):
      guard let stored = (value as? any Scalar)?.storedValue else { return nil }
      if case .real(let number) = stored, number.isNaN { return .bool(false) }
      return .compare(.equal, term, argument(stored, type))
    case .model(let origin), .identifier(let origin):
      return key(for: value, among: origin.type).map {
        .compare(.equal, .key(origin.row), argument(.integer($0), .integer))
      }
    case .json, .sequence:
      // An empty range is stored as its two bounds.
      if (value as? any Collection)?.isEmpty == true, !(value is any Bounded) {
        return size(of: subject, isEmptiness: true).flatMap(condition(of:))
      }
      // A case without a payload has one spelling, and equals nothing else.
      let mirror = Mirror(reflecting: value)
      guard case .json(let term) = subject.form, mirror.displayStyle == .enum, mirror.children.isEmpty else {
        return nil
      }
      return storedCase(value, as: .json).map { .compare(.equal, term, argument($0, .json)) }
    default:
      return nil
    }
  }

  /// The ``Instance/lookupKey`` of what a model or an identifier stands for; zero if it is none of this hierarchy's.
  func key(for value: Any, among type: ModelType) -> Key? {
    if let identifier = value as? PersistentIdentifier {
      if let (binding, key) = session.schema.row(for: identifier) { return binding.type.root === type.root ? key : 0 }
      // A temporary identifier is not equal to the one that has replaced it.
      guard let instance = session.registeredInstance(for: identifier), instance.status == .inserted else { return 0 }
      return instance.lookupKey
    }
    guard let model = value as? any PersistentModel, type.comparesByIdentity else { return nil }
    let instance = Instance(model)
    comparesInstances = true
    return instance.session === session && instance.type.root === type.root ? instance.lookupKey : 0
  }

  func order<T>(_ comparison: Term.Comparison, _ left: Operand, _ right: Operand, test: (T, T) -> Bool) -> Term? {
    if let known = decide(left, right, test: test) { return known }
    if left.type == PersistentIdentifier.self { return orderOfIdentifiers(comparison, left, right, test: test) }
    guard ValueKind.of(left.type).isScalar, let (first, second, type) = scalars(left, right), type.hasOrder else {
      return nil
    }
    guard type.hasNaN else { return .compare(comparison, first, second) }
    // The database has NaN above all numbers, so only the greater side can be NaN where the comparison holds.
    func holds(_ comparison: Term.Comparison) -> Term {
      let isAscending: Bool = comparison == .less || comparison == .lessOrEqual
      return .allOf([
        .compare(comparison, first, second), isNaN(isAscending ? right : left, isAscending ? second : first).negated,
      ])
    }
    // `Date` has only `<` and `>` of its own. Its `<=` is "not greater", which is true of NaN.
    guard type == .date, comparison == .lessOrEqual || comparison == .greaterOrEqual else { return holds(comparison) }
    let isAscending: Bool = comparison == .lessOrEqual
    return .anyOf([
      .compare(comparison, first, second), isNaN(isAscending ? left : right, isAscending ? first : second),
    ])
  }

  /// The identifiers of one hierarchy's rows are in the order of their keys.
  private func orderOfIdentifiers<T>(
    _ comparison: Term.Comparison, _ left: Operand, _ right: Operand, test: (T, T) -> Bool
  ) -> Term? {
    let (subject, other): (Operand, Operand) = left.isConstant ? (right, left) : (left, right)
    guard case .identifier(let origin) = subject.form, session.schema.binding(of: origin.type)?.identifiers == nil
    else { return nil }
    if case .identifier(let second) = other.form {
      return origin.type.root === second.type.root ? .compare(comparison, .key(origin.row), .key(second.row)) : nil
    }
    guard let identifier = other.constant(as: PersistentIdentifier.self) else { return nil }
    let key: Key = if case .row(let key) = identifier.primaryKey { key } else { .max }
    // Of all rows, only the one with that very key leaves the answer to its class and its store.
    let named: EntityBinding? = session.schema.row(for: identifier)?.binding
    let classes: [EntityBinding] =
      if let named, named.type.root === origin.type.root { [named] } else { session.schema.family(of: origin.type) }
    let ties: [PersistentIdentifier] = classes.map { $0.identifier(key: key) }
    let answers = Set<Bool>(
      ties.compactMap { $0 as? T }.compactMap { tie in
        (identifier as? T).map { left.isConstant ? test($0, tie) : test(tie, $0) }
      })
    guard answers.count == 1 else { return nil }
    let isAscending: Bool = comparison == .less || comparison == .lessOrEqual
    let adjusted: Term.Comparison =
      answers == [true] ? (isAscending ? .lessOrEqual : .greaterOrEqual) : (isAscending ? .less : .greater)
    let (row, bound): (Term, Term) = (.key(origin.row), argument(.integer(key), .integer))
    return left.isConstant ? .compare(adjusted, bound, row) : .compare(adjusted, row, bound)
  }

  private func isNaN(_ operand: Operand, _ term: Term) -> Term {
    guard case .constant(let value) = operand.form else { return .isNaN(term) }
    if case .real(let number)? = (value as? any Scalar)?.storedValue { return .bool(number.isNaN) }
    return .bool(false)
  }

  /// The answer where each side is a constant or one of a few values, and not both the latter.
  private func decide<T>(_ left: Operand, _ right: Operand, test: (T, T) -> Bool) -> Term? {
    switch (left.form, right.form) {
    case (.constant, .constant):
      return left.constant(as: T.self).flatMap { first in right.constant(as: T.self).map { .bool(test(first, $0)) } }
    case (.choice, .constant):
      guard let second = right.constant(as: T.self) else { return nil }
      return tabulate(left) { Operand.cast($0, to: T.self).map { test($0, second) } }
    case (.constant, .choice):
      guard let first = left.constant(as: T.self) else { return nil }
      return tabulate(right) { Operand.cast($0, to: T.self).map { test(first, $0) } }
    default:
      return nil
    }
  }

  /// Two operands of one type as SQL values.
  func scalars(_ left: Operand, _ right: Operand) -> (left: Term, right: Term, type: ScalarType)? {
    let first: (term: Term, type: ScalarType)? = left.isNil.isTrue ? nil : scalar(left)
    let second: (term: Term, type: ScalarType)? = right.isNil.isTrue ? nil : scalar(right)
    guard first != nil || left.isNil.isTrue, second != nil || right.isNil.isTrue, let type = (first ?? second)?.type,
      type == second?.type ?? type
    else { return nil }
    return (first?.term ?? .null, second?.term ?? .null, type)
  }

  /// Whether a captured collection has the operand.
  func membership<Element: Equatable>(of subject: Operand, in elements: some Sequence<Element>) -> Term? {
    if case .choice = subject.form {
      return tabulate(subject) { Operand.cast($0, to: Element.self).map(elements.contains) }
    }
    let values: [Any?] = Element.self is any OptionalValue.Type ? elements.map { unwrapped($0) } : elements.map { $0 }
    let present: [Any] = values.compactMap { $0 }
    let isMember: Term
    switch subject.form {
    case .scalar(let term, let type, _):
      guard let scalar = subject.type as? any Scalar.Type else { return nil }
      let stored: [Value] = scalar.storedValues(of: present).filter {
        if case .real(let number) = $0 { !number.isNaN } else { true }
      }
      isMember = self.term(term, isOneOf: stored, type)
    case .model(let origin), .identifier(let origin):
      let keys: [Key] = present.compactMap { key(for: $0, among: origin.type) }
      guard keys.count == present.count else { return nil }
      isMember = term(.key(origin.row), isOneOf: keys.map(Value.integer), .integer)
    default:
      return nil
    }
    return present.count < values.count
      ? .anyOf([subject.isNil, isMember]) : .allOf([subject.isNil.negated, isMember])
  }
}

extension Scalar {
  fileprivate static func storedValues(of values: [Any]) -> [Value] {
    values.compactMap { ($0 as? Self)?.storedValue }
  }
}

extension ScalarType {
  var hasNaN: Bool { self == .real || self == .date }

  /// Whether the database orders it as Swift does.
  var hasOrder: Bool { ![.bool, .url, .data, .json].contains(self) }
}

extension ModelType {
  /// False for a class with an `==` of its own that is seen to find two instances equal.
  var comparesByIdentity: Bool {
    func areEqual<M: PersistentModel>(_ type: M.Type, _ first: Instance, _ second: Instance) -> Bool {
      unsafeDowncast(first.object, to: type) == unsafeDowncast(second.object, to: type)
    }
    if let known = isComparedByIdentity.withLock({ $0 }) { return known }
    var result: Bool = attributes.allSatisfy(\.hasPlaceholder)
    if result {
      let (first, second): (Instance, Instance) = (makePlaceholder(nil), makePlaceholder(nil))
      for attribute in attributes { attribute.copy(from: first, to: second) }
      result = !areEqual(swiftType, first, second)
    }
    isComparedByIdentity.withLock { $0 = result }
    return result
  }
}
