import SwiftSyntax

/// A rewriter of the statements that an initialiser runs itself. Closures, `defer` blocks and local declarations
/// are left alone: Swift treats them as ordinary code, and a `return` in them does not end the initialiser.
class InitializerRewriter: SyntaxRewriter {
  override func visit(_ node: ClosureExprSyntax) -> ExprSyntax { ExprSyntax(node) }
  override func visit(_ node: DeferStmtSyntax) -> StmtSyntax { StmtSyntax(node) }
  override func visit(_ node: FunctionDeclSyntax) -> DeclSyntax { DeclSyntax(node) }
  override func visit(_ node: AccessorBlockSyntax) -> AccessorBlockSyntax { node }
  override func visit(_ node: MemberBlockSyntax) -> MemberBlockSyntax { node }
}
