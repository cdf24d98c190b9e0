import SwiftSyntax

/// One stored instance property of a model, as far as its syntax tells.
struct StoredProperty {
  let declaration: VariableDeclSyntax
  let binding: PatternBindingSyntax
  /// The name as written, with any backticks.
  let identifier: TokenSyntax

  /// Fails for a tuple pattern, which has no single name.
  init?(_ binding: PatternBindingSyntax, in declaration: VariableDeclSyntax) {
    guard let identifier = binding.name else { return nil }
    self.declaration = declaration
    self.binding = binding
    self.identifier = identifier
  }

  var name: String { identifier.plainName }
  var isConstant: Bool { declaration.isConstant }
  var type: TypeSyntax? { binding.typeAnnotation?.type.trimmed }
  var initialValue: ExprSyntax? { binding.initializer?.value.trimmed }
  var isOptional: Bool { type?.wrappedType != nil }
  var isArray: Bool { type?.elementType != nil }
  var hasObservers: Bool { !binding.observers.isEmpty }

  /// Whether Swift gives the property a value before any initialiser runs.
  var hasDefault: Bool { initialValue != nil || (isOptional && !isConstant) }

  /// Whether an initialiser has to assign the property for it to hold anything meaningful.
  var needsAssignment: Bool { !hasDefault && (isConstant || !isArray) }

  /// The annotation in a form that can be a generic argument, where `T!` cannot.
  var storedType: String? {
    guard let unwrapped = type?.as(ImplicitlyUnwrappedOptionalTypeSyntax.self) else { return type?.description }
    return "\(unwrapped.wrappedType)?"
  }

  /// The peer that holds the value. The runtime finds it by this name.
  var fieldName: String {
    let isRawIdentifier: Bool =
      identifier.text.first == "`" && !name.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" }
    return isRawIdentifier ? "`_$stored_\(name)`" : "_$stored_\(name)"
  }

  /// The property's `@Attribute` or `@Relationship`.
  var options: AttributeSyntax? {
    declaration.attributes.all.first { $0.name == "Attribute" || $0.name == "Relationship" }
  }

  var isTransformable: Bool {
    options?.argumentList.contains { argument in
      let callee: ExprSyntax? = argument.expression.as(FunctionCallExprSyntax.self)?.calledExpression
      return callee?.as(MemberAccessExprSyntax.self)?.declName.baseName.text == "transformable"
    } ?? false
  }
}

// These answers only spare needless code: a scalar that is not recognised as one still behaves correctly.
extension StoredProperty {
  private static let scalarNames: Set<String> = [
    "Bool", "CGFloat", "Data", "Date", "Decimal", "Double", "Float", "Int", "Int8", "Int16", "Int32", "Int64",
    "String", "TimeInterval", "UInt", "UInt8", "UInt16", "UInt32", "UInt64", "URL", "UUID",
  ]

  /// Whether the type is visibly a scalar, or an optional one.
  var isScalar: Bool {
    if let type { return Self.isScalar(type) }
    return initialValue.map(Self.isScalar) ?? false
  }

  /// Whether the property could be a relationship.
  var mayHoldModels: Bool {
    guard let type = type.map({ $0.wrappedType ?? $0 }) else { return !isScalar }
    return !type.is(DictionaryTypeSyntax.self) && !Self.isScalar(type.elementType ?? type)
  }

  private static func isScalar(_ type: TypeSyntax) -> Bool {
    scalarNames.contains((type.wrappedType ?? type).simpleName ?? "")
  }

  private static func isScalar(_ value: ExprSyntax) -> Bool {
    switch value.as(ExprSyntaxEnum.self) {
    case .booleanLiteralExpr, .floatLiteralExpr, .integerLiteralExpr, .stringLiteralExpr: true
    case .prefixOperatorExpr(let operation): isScalar(operation.expression)
    case .functionCallExpr(let call): isScalar(call.calledExpression)
    case .memberAccessExpr(let access): access.base.map(isScalar) ?? false
    case .declReferenceExpr(let reference): scalarNames.contains(reference.baseName.text)
    default: false
    }
  }
}
