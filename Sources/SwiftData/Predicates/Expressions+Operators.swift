import Foundation
import RoostStore

// Comparisons, ranges, arithmetic and strings.

extension PredicateExpressions.Equal: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.translate(lhs), let right = try translator.translate(rhs) else { return nil }
    return translator.equality(left, right) { (first: LHS.Output, second) in first == second }.map(Operand.condition)
  }
}

extension PredicateExpressions.NotEqual: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.translate(lhs), let right = try translator.translate(rhs) else { return nil }
    return translator.equality(left, right) { (first: LHS.Output, second) in first == second }.map {
      .condition($0.negated)
    }
  }
}

extension PredicateExpressions.Comparison: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let left = try translator.translate(lhs), let right = try translator.translate(rhs) else { return nil }
    let comparison: Term.Comparison
    switch op {
    case .lessThan: comparison = .less
    case .lessThanOrEqual: comparison = .lessOrEqual
    case .greaterThan: comparison = .greater
    case .greaterThanOrEqual: comparison = .greaterOrEqual
    @unknown default: return nil
    }
    return translator.order(comparison, left, right, as: LHS.Output.self).map(Operand.condition)
  }
}

extension PredicateExpressions.Range: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.range(from: lower, to: upper, includesUpper: false, as: Output.self)
  }
}

extension PredicateExpressions.ClosedRange: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.range(from: lower, to: upper, includesUpper: true, as: Output.self)
  }
}

extension PredicateExpressions.RangeExpressionContains: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    guard let range = try translator.translate(range), let element = try translator.translate(element) else {
      return nil
    }
    return translator.range(range, contains: element, as: Element.Output.self).map(Operand.condition)
  }
}

/// The standard library's ranges.
protocol Bounded {
  var bounds: Operand.Form { get }
  func contains(_ element: Operand, with translator: Translator) -> Term?
}

extension Bounded where Self: RangeExpression {
  func contains(_ element: Operand, with translator: Translator) -> Term? {
    translator.range(Operand(form: bounds, type: Self.self), contains: element, as: Bound.self)
  }
}

extension Range: Bounded {
  var bounds: Operand.Form { .range(lower: .constant(lowerBound), upper: .constant(upperBound), includesUpper: false) }
}

extension ClosedRange: Bounded {
  var bounds: Operand.Form { .range(lower: .constant(lowerBound), upper: .constant(upperBound), includesUpper: true) }
}

extension PartialRangeFrom: Bounded {
  var bounds: Operand.Form { .range(lower: .constant(lowerBound), upper: nil, includesUpper: false) }
}

extension PartialRangeUpTo: Bounded {
  var bounds: Operand.Form { .range(lower: nil, upper: .constant(upperBound), includesUpper: false) }
}

extension PartialRangeThrough: Bounded {
  var bounds: Operand.Form { .range(lower: nil, upper: .constant(upperBound), includesUpper: true) }
}

// MARK: - Arithmetic

extension PredicateExpressions.Arithmetic: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    switch op {
    case .add: try translator.arithmetic(.add, lhs, rhs)
    case .subtract: try translator.arithmetic(.subtract, lhs, rhs)
    case .multiply: try translator.arithmetic(.multiply, lhs, rhs)
    @unknown default: nil
    }
  }
}

extension PredicateExpressions.IntDivision: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.arithmetic(.divide, lhs, rhs) }
}

extension PredicateExpressions.IntRemainder: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.arithmetic(.remainder, lhs, rhs) }
}

extension PredicateExpressions.FloatDivision: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.arithmetic(.divide, lhs, rhs) }
}

extension PredicateExpressions.UnaryMinus: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.arithmetic(.multiply, wrapped, PredicateExpressions.Value<Output>(-1))
  }
}

// MARK: - Strings

extension PredicateExpressions.CollectionContainsCollection: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.text(.contains, base, other) }
}

extension PredicateExpressions.SequenceStartsWith: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.text(.startsWith, base, prefix) }
}

extension PredicateExpressions.StringLocalizedStandardContains: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.text(.search, root, other) }
}

extension PredicateExpressions.StringLocalizedCompare: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? { try translator.text(.compareLocalized, root, other) }
}

extension PredicateExpressions.StringCaseInsensitiveCompare: TranslatableExpression {
  func translate(with translator: Translator) throws -> Operand? {
    try translator.text(.compareIgnoringCase, root, other)
  }
}

extension Translator {
  fileprivate func order<T: Comparable>(
    _ comparison: Term.Comparison, _ left: Operand, _ right: Operand, as type: T.Type
  ) -> Term? {
    order(comparison, left, right) { (first: T, second: T) in
      switch comparison {
      case .equal: first == second
      case .less: first < second
      case .lessOrEqual: first <= second
      case .greater: first > second
      case .greaterOrEqual: first >= second
      }
    }
  }

  /// For bounds that are out of order, Foundation throws if the range is half open. If it is closed, ``TrapCheck`` does.
  fileprivate func range<Lower: PredicateExpression>(
    from lower: Lower, to upper: some PredicateExpression, includesUpper: Bool, as type: Any.Type
  ) throws -> Operand? where Lower.Output: Comparable {
    guard let lower = try translate(lower), let upper = try translate(upper),
      let isOrdered = order(.lessOrEqual, lower, upper, as: Lower.Output.self)
    else { return nil }
    if !isOrdered.isTrue { hazards.append(isOrdered.negated) }
    return Operand(form: .range(lower: lower, upper: upper, includesUpper: includesUpper), type: type)
  }

  fileprivate func range<T: Comparable>(_ range: Operand, contains element: Operand, as type: T.Type) -> Term? {
    if case .constant(let value as any Bounded) = range.form { return value.contains(element, with: self) }
    guard case .range(let lower, let upper, let includesUpper) = range.form else { return nil }
    let tests: [Term?] = [
      lower.map { order(.lessOrEqual, $0, element, as: type) } ?? .bool(true),
      upper.map { order(includesUpper ? .lessOrEqual : .less, element, $0, as: type) } ?? .bool(true),
    ]
    return tests.contains { $0 == nil } ? nil : .allOf(tests.compactMap { $0 })
  }

  /// `Float` rounds after each step and `UInt64` has no SQL arithmetic, so those are left to memory.
  fileprivate func arithmetic<Left: PredicateExpression>(
    _ operation: Term.Operator, _ lhs: Left, _ rhs: some PredicateExpression
  ) throws -> Operand? {
    guard Left.Output.self != Float.self, let left = try translate(lhs), let right = try translate(rhs),
      !left.isConstant || !right.isConstant,
      let (first, second, type) = scalars(left, right), [.integer, .real, .decimal].contains(type),
      store?.supports(.arithmetic(operation, type)) == true
    else { return nil }
    if type == .integer { fallibleCount += 1 }
    if let narrow = Left.Output.self as? any FixedWidthInteger.Type, narrow.bitWidth < 64 {
      // SQL computes in 64 bits. A remainder overflows where the division does.
      let result: Term = .call(.arithmetic(operation == .remainder ? .divide : operation, type), [first, second])
      hazards.append(
        .anyOf([
          .compare(.less, result, argument(.integer(Int64(narrow.min)), type)),
          .compare(.greater, result, argument(.integer(Int64(narrow.max)), type)),
        ]))
    }
    return computed(.call(.arithmetic(operation, type), [first, second]), type, as: Left.Output.self)
  }

  fileprivate func text(_ function: Term.Function, _ lhs: some PredicateExpression, _ rhs: some PredicateExpression)
    throws -> Operand?
  {
    guard let left = try translate(lhs), let right = try translate(rhs), !left.isConstant || !right.isConstant else {
      return nil
    }
    return text(function, left, right)
  }

  func text(_ function: Term.Function, _ left: Operand, _ right: Operand) -> Operand? {
    guard store?.supports(function) == true, left.type == String.self, right.type == String.self,
      let (first, second, _) = scalars(left, right)
    else {
      return nil
    }
    let call: Term = .call(function, [first, second])
    guard function == .compareLocalized || function == .compareIgnoringCase else { return .condition(call) }
    let results: [ComparisonResult] = [.orderedAscending, .orderedSame, .orderedDescending]
    return Operand(
      form: .choice(call, .integer, results.map { ValueKind.Case(value: $0, stored: .integer(Int64($0.rawValue))) }),
      type: ComparisonResult.self)
  }
}
