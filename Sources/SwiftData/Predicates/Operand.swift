import RoostStore

/// What a part of a predicate stands for in a query.
struct Operand {
  indirect enum Form {
    /// Does not depend on the model. Nil for nil, and never an `Optional`.
    case constant(Any?)
    case scalar(Term, ScalarType, orderKey: Term? = nil)
    /// One of a few values, told by what a column holds.
    case choice(Term, ScalarType, [ValueKind.Case])
    case model(Origin)
    case identifier(Origin)
    /// A struct, or a member of one, with the way to each of its leaves.
    case structure(StructMap.Member, leaf: (CodedShape.Leaf) -> Operand?)
    /// A value that is stored as JSON.
    case json(Term)
    /// What passes a filter of a to-many or of an array, for a variable to range over.
    case sequence(Term.Collection, variable: Int, element: Operand, filter: Term)
    /// A value of which SQL knows only whether it is nil.
    case opaque
    case range(lower: Operand?, upper: Operand?, includesUpper: Bool)
  }

  /// A model that the query reaches.
  struct Origin {
    var row: RowPath
    var type: ModelType
    /// The relationships that lead to it from the fetched model.
    var route: [RelationshipProperty] = []
  }

  var form: Form
  /// The type without its `Optional`.
  var type: Any.Type
  /// When it is nil; `.bool(false)` if never. The rest of the operand means nothing then.
  var isNil: Term = .bool(false)
  /// Whether its terms are null whenever it is nil, so that they need no guard.
  var isNullWhenNil: Bool = true
  /// The closure argument that it was reached from by steps that pass null on, if any.
  var source: Int?

  static func constant<T>(_ value: T) -> Operand {
    let plain: Any? = T.self == String.self || T.self == Int.self ? value : unwrapped(value)
    return Operand(form: .constant(plain), type: plain.map { Swift.type(of: $0) } ?? T.self, isNil: .bool(plain == nil))
  }

  static func condition(_ term: Term) -> Operand {
    if case .bool(let value) = term { return .constant(value) }
    return Operand(form: .scalar(term, .bool), type: Bool.self)
  }

  var isConstant: Bool {
    if case .constant = form { true } else { false }
  }

  /// The constant as a value of the type that the predicate gives it.
  func constant<T>(as type: T.Type) -> T? {
    guard case .constant(let value) = form else { return nil }
    return Self.cast(value, to: type)
  }

  /// Wraps as many `Optional`s around the value as the type has.
  static func cast<T>(_ value: Any?, to type: T.Type) -> T? {
    guard let value else { return (T.self as? any ExpressibleByNilLiteral.Type)?.init(nilLiteral: ()) as? T }
    return value as? T
  }

  /// The operand where it is known not to be nil.
  var present: Operand {
    var operand: Operand = self
    operand.isNil = .bool(false)
    return operand
  }

  /// The same operand, but nil in one more case.
  func orNil(when condition: Term) -> Operand {
    guard !condition.isFalse else { return self }
    var operand: Operand = self
    (operand.isNil, operand.isNullWhenNil, operand.source) = (.anyOf([condition, isNil]), false, nil)
    return operand
  }
}

/// Builders that fold constants and flatten chains, so that the database sees plain conditions that it can index.
extension Term {
  var isFalse: Bool {
    if case .bool(false) = self { true } else { false }
  }

  var isTrue: Bool {
    if case .bool(true) = self { true } else { false }
  }

  var negated: Term {
    switch self {
    case .bool(let value): .bool(!value)
    case .not(let term): term
    case .any(let terms): .allOf(terms.map(\.negated))
    default: .not(self)
    }
  }

  static func allOf(_ terms: [Term]) -> Term { joined(terms, isConjunction: true) }
  static func anyOf(_ terms: [Term]) -> Term { joined(terms, isConjunction: false) }

  private static func joined(_ terms: [Term], isConjunction: Bool) -> Term {
    var parts: [Term] = []
    for term in terms {
      switch term {
      case .bool(isConjunction): continue
      case .bool: return term
      case .all(let inner) where isConjunction, .any(let inner) where !isConjunction: parts += inner
      default: parts.append(term)
      }
    }
    if parts.count < 2 { return parts.first ?? .bool(isConjunction) }
    return isConjunction ? .all(parts) : .any(parts)
  }

  static func choosing(_ test: Term, then: Term, else otherwise: Term) -> Term {
    if case .bool(let value) = test { return value ? then : otherwise }
    return .conditional(test, then: then, else: otherwise)
  }
}
