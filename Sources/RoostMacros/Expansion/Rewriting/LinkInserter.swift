import SwiftSyntax
import SwiftSyntaxBuilder

/// Adds `SwiftData._didInitialize(self)` where `self` is sure to be whole: after each `super.init` in a subclass,
/// and at each successful exit in a root class.
final class LinkInserter: InitializerRewriter {
  private let initializer: InitializerBody
  private let call: CodeBlockItemSyntax = "\nSwiftData._didInitialize(self)"

  init(for initializer: InitializerBody) {
    self.initializer = initializer
  }

  func insertLinking(in body: CodeBlockItemListSyntax) -> CodeBlockItemListSyntax {
    let statements: CodeBlockItemListSyntax = visit(body)
    let reachesEnd: Bool = !initializer.endsInFailure && body.last?.item.is(ReturnStmtSyntax.self) != true
    return !initializer.callsSuper && reachesEnd ? statements + [call] : statements
  }

  override func visit(_ node: CodeBlockItemListSyntax) -> CodeBlockItemListSyntax {
    CodeBlockItemListSyntax(
      super.visit(node).flatMap { statement -> [CodeBlockItemSyntax] in
        if initializer.callsSuper {
          return statement.item.as(ExprSyntax.self).map(isSuperInit) == true ? [statement, call] : [statement]
        }
        guard let exit = statement.item.as(ReturnStmtSyntax.self), exit.expression == nil else { return [statement] }
        return [call, statement.with(\.leadingTrivia, .newline)]
      })
  }

  private func isSuperInit(_ expression: ExprSyntax) -> Bool {
    if let inner = expression.withoutEffectMarker { return isSuperInit(inner) }
    let callee: ExprSyntax? = expression.as(FunctionCallExprSyntax.self)?.calledExpression
    return callee?.as(MemberAccessExprSyntax.self)?.isSuperInit == true
  }
}
