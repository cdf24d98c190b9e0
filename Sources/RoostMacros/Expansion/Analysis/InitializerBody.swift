import SwiftSyntax

/// What the body of one of a model's initialisers refers to.
struct InitializerBody {
  let declaration: InitializerDeclSyntax
  private var membersOfSelf: Set<String> = []
  private var bareNames: Set<String> = []
  private var parameters: Set<String> = []
  private var locals: Set<String> = []
  private(set) var callsSuper: Bool = false

  init(_ declaration: InitializerDeclSyntax) {
    self.declaration = declaration
    parameters = Set(declaration.signature.parameterClause.parameters.map { ($0.secondName ?? $0.firstName).plainName })
    if let body = declaration.body { scan(Syntax(body)) }
  }

  var isDesignated: Bool { !declaration.modifiers.contains(.convenience) }

  /// Whether the property of this name is, or may be, read or written.
  func mentions(_ name: String) -> Bool {
    membersOfSelf.contains(name) || (bareNames.contains(name) && !parameters.contains(name))
  }

  /// The name of the property that `expression` certainly is, with or without `self.`.
  func property(namedBy expression: ExprSyntax) -> String? {
    guard let name = expression.as(DeclReferenceExprSyntax.self)?.baseName.plainName else {
      return expression.memberOfSelf
    }
    return parameters.contains(name) || locals.contains(name) ? nil : name
  }

  /// Whether the last statement is one after which no instance exists: a `throw`, a `return nil` or a trap.
  var endsInFailure: Bool {
    switch declaration.body?.statements.last?.item {
    case .stmt(let statement):
      return statement.is(ThrowStmtSyntax.self) || statement.as(ReturnStmtSyntax.self)?.expression != nil
    case .expr(let expression):
      return expression.isTrap
    default:
      return false
    }
  }

  private mutating func scan(_ node: Syntax) {
    if let access = node.as(MemberAccessExprSyntax.self) {
      if let name = ExprSyntax(access).memberOfSelf { membersOfSelf.insert(name) }
      if access.isSuperInit { callsSuper = true }
      if let base = access.base { scan(Syntax(base)) }
    } else if let reference = node.as(DeclReferenceExprSyntax.self) {
      bareNames.insert(reference.baseName.plainName)
    } else if let pattern = node.as(IdentifierPatternSyntax.self) {
      locals.insert(pattern.identifier.plainName)
    } else {
      for child in node.children(viewMode: .sourceAccurate) { scan(child) }
    }
  }
}

extension MemberAccessExprSyntax {
  var isSuperInit: Bool { base?.is(SuperExprSyntax.self) == true && declName.baseName.text == "init" }
}
