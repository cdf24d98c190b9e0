import SwiftSyntax

extension ExprSyntax {
  /// Whether it is written with nothing but literals, initialisers and the members of types.
  ///
  /// A store records such a default for builds that lack the property. Any other, such as `Calendar.current.startOfDay(for: .now)`,
  /// may give the same value twice and still be no constant.
  var isPlain: Bool {
    switch self.as(ExprSyntaxEnum.self) {
    case .booleanLiteralExpr, .floatLiteralExpr, .integerLiteralExpr, .nilLiteralExpr: true
    case .stringLiteralExpr(let string): string.segments.allSatisfy { $0.is(StringSegmentSyntax.self) }
    case .prefixOperatorExpr(let operation): operation.expression.isPlain
    case .forceUnwrapExpr(let unwrapping): unwrapping.expression.isPlain
    case .binaryOperatorExpr, .unresolvedAsExpr, .typeExpr: true
    case .sequenceExpr(let sequence): sequence.elements.allSatisfy(\.isPlain)
    case .infixOperatorExpr(let operation): operation.leftOperand.isPlain && operation.rightOperand.isPlain
    case .asExpr(let cast): cast.expression.isPlain
    case .tupleExpr(let tuple): tuple.elements.allSatisfy(\.expression.isPlain)
    case .arrayExpr(let array): array.elements.allSatisfy(\.expression.isPlain)
    case .dictionaryExpr(let dictionary):
      dictionary.content.as(DictionaryElementListSyntax.self)?.allSatisfy { $0.key.isPlain && $0.value.isPlain } ?? true
    case .functionCallExpr(let call):
      call.trailingClosure == nil && call.calledExpression.isPlain && call.arguments.allSatisfy(\.expression.isPlain)
    case .memberAccessExpr(let access): access.isPlain
    default: namesType
    }
  }

  fileprivate var namesType: Bool {
    let name: TokenSyntax? =
      self.as(DeclReferenceExprSyntax.self)?.baseName ?? self.as(MemberAccessExprSyntax.self)?.declName.baseName
    return name?.text.first?.isUppercase ?? self.as(GenericSpecializationExprSyntax.self)?.expression.namesType ?? false
  }
}

extension MemberAccessExprSyntax {
  fileprivate var isPlain: Bool {
    let name: String = declName.baseName.text
    guard !name.hasPrefix("random"), !["current", "autoupdatingCurrent", "shared", "standard"].contains(name) else {
      return false
    }
    guard let base, !base.namesType else { return true }
    return ["rawValue", "uuidString", "init"].contains(name) && base.isPlain
  }
}
