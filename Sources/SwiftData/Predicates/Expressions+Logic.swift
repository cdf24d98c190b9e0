import Foundation
import RoostStore

// Values, variables, key paths, Boolean logic and optionals.

extension PredicateExpressions.Value: TranslatableExpression {
  func translate(with translator: Translator) -> Operand? { .constant(value) }
}

extension PredicateExpressions.Variable: TranslatableExpression {
  func translate(with translator: Translator) -> Operand? { translator.operand(for: key) }
}

extension PredicateExpressions.KeyPath: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let base = try translator.translate(root) else { return nil }
    if let value = base.constant(as: Root.Output.self) { return .constant(value[keyPath: keyPath]) }
    return translator.apply(keyPath, to: base)
  }
}

extension PredicateExpressions.Conjunction: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.condition(lhs),
      let right = left.isFalse ? left : try translator.reached(when: left, { try translator.condition(rhs) })
    else { return nil }
    return .condition(.allOf([left, right]))
  }

  func approximate(with translator: Translator) throws -> Term {
    .allOf([try translator.approximate(lhs), try translator.approximate(rhs)])
  }
}

extension PredicateExpressions.Disjunction: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.condition(lhs),
      let right = left.isTrue ? left : try translator.reached(when: left.negated, { try translator.condition(rhs) })
    else { return nil }
    return .condition(.anyOf([left, right]))
  }

  func approximate(with translator: Translator) throws -> Term {
    .anyOf([try translator.approximate(lhs), try translator.approximate(rhs)])
  }
}

extension PredicateExpressions._Compound: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.joining(terms, isConjunction: isConjunction) { try translator.condition($0) }.map(Operand.condition)
  }

  func approximate(with translator: Translator) throws -> RoostStore.Term {
    let conditions: [RoostStore.Term] = try terms.map { try translator.approximate($0) }
    return isConjunction ? .allOf(conditions) : .anyOf(conditions)
  }
}

extension PredicateExpressions._Call: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let argument = try translator.translate(input) else { return nil }
    return try translator.binding(variable.key, to: argument) { try translator.translate(body) }
  }

  func approximate(with translator: Translator) throws -> Term {
    guard let argument = try translator.harmless({ try translator.translate(input) }) else { return .bool(true) }
    return try translator.binding(variable.key, to: argument) { try translator.approximate(body) }
  }
}

extension PredicateExpressions.Negation: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.condition(wrapped).map { .condition($0.negated) }
  }
}

extension PredicateExpressions.Conditional: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let test = try translator.condition(test) else { return nil }
    if case .bool(let value) = test {
      return value ? try translator.translate(trueBranch) : try translator.translate(falseBranch)
    }
    guard let then = try translator.reached(when: test, { try translator.translate(trueBranch) }),
      let otherwise = try translator.reached(when: test.negated, { try translator.translate(falseBranch) })
    else { return nil }
    if Output.self == Bool.self {
      guard let then = translator.condition(of: then), let otherwise = translator.condition(of: otherwise)
      else { return nil }
      return .condition(.conditional(test, then: then, else: otherwise))
    }
    if then.isNil.isTrue, otherwise.isNil.isTrue { return then }
    guard let (first, second, type) = translator.scalars(then, otherwise) else { return nil }
    return translator.computed(.conditional(test, then: first, else: second), type, as: Output.self)
  }

  func approximate(with translator: Translator) throws -> Term {
    guard let test = try translator.harmless({ try translator.condition(test) }) else {
      return .anyOf([try translator.approximate(trueBranch), try translator.approximate(falseBranch)])
    }
    if case .bool(let value) = test {
      return value ? try translator.approximate(trueBranch) : try translator.approximate(falseBranch)
    }
    return .conditional(
      test, then: try translator.approximate(trueBranch), else: try translator.approximate(falseBranch))
  }
}

extension PredicateExpressions.OptionalFlatMap: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    // One null cannot stand for the two nils of a nested optional.
    guard !ValueKind.of(Result.self).isOptional, let base = try translator.translate(wrapped) else { return nil }
    guard !base.isNil.isTrue else { return .constant(Result?.none) }
    var argument: Operand = base.present
    let source: Int = translator.newVariable()
    (argument.source, argument.isNullWhenNil) = (source, true)
    let transformed: Operand? = try translator.reached(when: base.isNil.negated) {
      try translator.binding(variable.key, to: argument) { try translator.translate(transform) }
    }
    guard var result = transformed else { return nil }
    if result.source == source, result.isNullWhenNil, base.isNullWhenNil {
      if result.isNil.isFalse { result.isNil = base.isNil }
      result.source = base.source
      return result
    }
    if result.isConstant, !base.isNil.isFalse, !result.isNil.isTrue {
      guard let (term, type) = translator.scalar(result), let made = translator.computed(term, type, as: result.type)
      else { return nil }
      result = made
    }
    return result.isNil.isTrue ? result : result.orNil(when: base.isNil)
  }
}

extension PredicateExpressions.NilCoalesce: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.translate(lhs) else { return nil }
    guard !ValueKind.of(Output.self).isOptional else { return nil }
    guard !left.isNil.isFalse else { return left }
    guard let right = try translator.reached(when: left.isNil, { try translator.translate(rhs) }) else { return nil }
    guard !left.isNil.isTrue else { return right }
    if Output.self == Bool.self {
      guard let value = translator.condition(of: left.present), let fallback = translator.condition(of: right)
      else { return nil }
      if fallback.isFalse { return .condition(.allOf([left.isNil.negated, value])) }
      return .condition(
        fallback.isTrue ? .anyOf([left.isNil, value]) : .conditional(left.isNil, then: fallback, else: value))
    }
    if case .constant(let value as any Collection) = right.form, value.isEmpty,
      let (collection, variable, element, filter) = translator.sequence(left)
    {
      return Operand(
        form: .sequence(
          collection, variable: variable, element: element, filter: .allOf([left.isNil.negated, filter])),
        type: left.type)
    }
    guard let (first, second, type) = translator.scalars(left, right) else { return nil }
    return translator.computed(.coalesce(first, second), type, as: Output.self)
  }
}

extension PredicateExpressions.ForcedUnwrap: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let operand = try translator.translate(inner), !operand.isNil.isTrue else { return nil }
    translator.hazards.append(operand.isNil)
    return operand.present
  }
}

extension PredicateExpressions.TypeCheck: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.translate(input).flatMap { translator.cast($0, to: Desired.self) }.map {
      .condition($0.isNil.negated)
    }
  }
}

extension PredicateExpressions.ConditionalCast: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.translate(input).flatMap { translator.cast($0, to: Desired.self) }
  }
}

extension PredicateExpressions.ForceCast: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let operand = try translator.translate(input).flatMap({ translator.cast($0, to: Desired.self) }),
      !operand.isNil.isTrue
    else { return nil }
    translator.hazards.append(operand.isNil)
    return operand.present
  }
}

extension Translator {
  /// A value that SQL computes, as an operand of a Swift type.
  func computed(_ term: Term, _ type: ScalarType, as swiftType: Any.Type) -> Operand? {
    let stored = Operand(form: .scalar(term, type), type: Void.self, isNil: .isNull(term))
    return value(ValueKind.of(swiftType), stored: stored, from: stored.present)
  }

  /// The model as one of another class, which is nil if it is not.
  fileprivate func cast(_ operand: Operand, to desired: Any.Type) -> Operand? {
    guard case .model(var origin) = operand.form, let modelClass = desired as? any PersistentModel.Type else {
      return nil
    }
    let type: ModelType = ModelType.of(modelClass)
    guard !origin.type.inherits(from: type) else { return operand }
    guard type.inherits(from: origin.type), let binding = session.schema.binding(of: type) else {
      return .constant(Int?.none)
    }
    origin.type = type
    var narrowed: Operand = operand
    (narrowed.form, narrowed.type) = (.model(origin), desired)
    return narrowed.orNil(when: .not(.isKind(origin.row, entity: binding.id, subclasses: true)))
  }
}
