import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder

/// Turns each `receiver.evaluate(x)` in a predicate into `callee.contains(x)`, with `callee` declared outside it.
final class CalleeHoister: SyntaxRewriter {
  private(set) var declarations: [String] = []
  private(set) var problems: [Diagnostic] = []
  /// The parameters and optional bindings in scope, which have no value until the predicate is evaluated.
  private var variables: [String] = []

  override func visit(_ node: ClosureExprSyntax) -> ExprSyntax {
    let statements: CodeBlockItemListSyntax = declaring(node.parameterNames) { visit(node.statements) }
    return ExprSyntax(node.with(\.statements, statements))
  }

  override func visit(_ node: IfExprSyntax) -> ExprSyntax {
    var result: IfExprSyntax = node
    declaring([]) {
      result.conditions = ConditionElementListSyntax(
        node.conditions.map { element in
          defer { variables += element.boundName.map { [$0] } ?? [] }
          return visit(element)
        })
      result.body = visit(node.body)
    }
    result.elseBody = node.elseBody.map { rewrite($0, detach: true).cast(IfExprSyntax.ElseBody.self) }
    return ExprSyntax(result)
  }

  override func visit(_ node: FunctionCallExprSyntax) -> ExprSyntax {
    guard let method = node.calledExpression.as(MemberAccessExprSyntax.self), let receiver = method.base,
      method.declName.baseName.text == "evaluate", node.trailingClosure == nil,
      node.arguments.count == 1, node.arguments.first?.label == nil
    else { return super.visit(node) }

    if receiver.mentions(variables) {
      problems.append(
        .error("'evaluate' needs a predicate from outside this one; choose or unwrap it beforehand", at: receiver))
    } else if receiver.isOptionalChain {
      problems.append(
        .error("'evaluate' cannot be called through '?' in a predicate; unwrap the optional beforehand", at: receiver))
    }
    let name: String = "_$callee\(declarations.count)"
    let value: ExprSyntax = receiver.as(ForceUnwrapExprSyntax.self)?.expression ?? receiver
    declarations.append("let \(name) = SwiftData._PredicateCallee(\(value.trimmed))")
    var call: FunctionCallExprSyntax = node
    call.calledExpression = "\(raw: name).contains"
    call.leadingTrivia = node.leadingTrivia
    call.arguments = visit(node.arguments)
    return ExprSyntax(call)
  }

  private func declaring<Result>(_ names: [String], _ body: () -> Result) -> Result {
    let outer: [String] = variables
    defer { variables = outer }
    variables += names
    return body()
  }
}

extension ClosureExprSyntax {
  fileprivate var parameterNames: [String] {
    switch signature?.parameterClause {
    case .simpleInput(let parameters): parameters.map(\.name.plainName)
    case .parameterClause(let clause): clause.parameters.map { ($0.secondName ?? $0.firstName).plainName }
    default: ["$0"]
    }
  }
}

extension ConditionElementSyntax {
  fileprivate var boundName: String? {
    condition.as(OptionalBindingConditionSyntax.self)?.pattern.as(IdentifierPatternSyntax.self)?.identifier.plainName
  }
}

extension SyntaxProtocol {
  /// Whether this refers to one of the variables, rather than to a member or an inner parameter of the same name.
  fileprivate func mentions(_ variables: [String]) -> Bool {
    if let reference = self.as(DeclReferenceExprSyntax.self) { return variables.contains(reference.baseName.plainName) }
    if let member = self.as(MemberAccessExprSyntax.self) { return member.base?.mentions(variables) ?? false }
    if self.is(KeyPathPropertyComponentSyntax.self) { return false }
    let hidden: [String] = self.as(ClosureExprSyntax.self)?.parameterNames ?? []
    let visible: [String] = variables.filter { !hidden.contains($0) }
    return children(viewMode: .sourceAccurate).contains { $0.mentions(visible) }
  }
}

extension ExprSyntax {
  fileprivate var isOptionalChain: Bool {
    let base: ExprSyntax? =
      self.as(MemberAccessExprSyntax.self)?.base ?? self.as(FunctionCallExprSyntax.self)?.calledExpression
      ?? self.as(SubscriptCallExprSyntax.self)?.calledExpression ?? self.as(ForceUnwrapExprSyntax.self)?.expression
    return self.is(OptionalChainingExprSyntax.self) || base?.isOptionalChain == true
  }
}
