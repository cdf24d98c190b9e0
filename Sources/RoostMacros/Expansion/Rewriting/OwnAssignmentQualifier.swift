import SwiftSyntax
import SwiftSyntaxBuilder

/// Rewrites `name = value` as `self.name = value` in an observer of `name`. The observer ends up in the property's
/// setter, where Swift would warn that the shorter form recurses.
final class OwnAssignmentQualifier: SyntaxRewriter {
  private let name: String

  private init(name: String) {
    self.name = name
  }

  static func qualify(_ name: String, in statements: CodeBlockItemListSyntax) -> CodeBlockItemListSyntax {
    let isShadowed: Bool = statements.tokens(viewMode: .sourceAccurate).contains {
      $0.tokenKind == .keyword(.var) && $0.nextToken(viewMode: .sourceAccurate)?.plainName == name
    }
    return isShadowed ? statements : OwnAssignmentQualifier(name: name).visit(statements)
  }

  override func visit(_ node: SequenceExprSyntax) -> ExprSyntax {
    var parts: [ExprSyntax] = node.elements.map { visit($0) }
    if parts.count >= 3, parts[1].is(AssignmentExprSyntax.self),
      let target = parts[0].as(DeclReferenceExprSyntax.self), target.baseName.plainName == name
    {
      parts[0] = "\(target.leadingTrivia)self.\(target.with(\.leadingTrivia, []))"
    }
    return ExprSyntax(node.with(\.elements, ExprListSyntax(parts)))
  }
}
