import SwiftSyntax
import SwiftSyntaxBuilder

/// Rewrites `self.name = value` as `self.name = SwiftData._initial(value)` for properties that have observers.
final class InitialAssignmentMarker: InitializerRewriter {
  private static let compoundAssignments: Set<String> = ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="]

  private let observed: Set<String>
  private let initializer: InitializerBody

  init(observed: Set<String>, in initializer: InitializerBody) {
    self.observed = observed
    self.initializer = initializer
  }

  // A macro receives operators unfolded, so an assignment is a flat list: target, operator, and the value's parts.
  override func visit(_ node: SequenceExprSyntax) -> ExprSyntax {
    let parts: [ExprSyntax] = Array(node.elements)
    guard parts.count >= 3, isAssignment(parts[1]), isObserved(parts[0]) else { return super.visit(node) }
    let value: ExprSyntax =
      parts.count == 3 ? parts[2] : ExprSyntax(SequenceExprSyntax(elements: ExprListSyntax(parts[2...])))
    return ExprSyntax(node.with(\.elements, [parts[0], parts[1], BranchMarker.mark(value)]))
  }

  private func isAssignment(_ operation: ExprSyntax) -> Bool {
    operation.is(AssignmentExprSyntax.self)
      || Self.compoundAssignments.contains(operation.as(BinaryOperatorExprSyntax.self)?.operator.text ?? "")
  }

  private func isObserved(_ target: ExprSyntax) -> Bool {
    if let inner = target.withoutEffectMarker { return isObserved(inner) }
    return initializer.property(namedBy: target).map(observed.contains) ?? false
  }
}

/// Marks the value of each branch of an `if` or `switch` expression, which cannot itself be an argument.
private final class BranchMarker: InitializerRewriter {
  static func mark(_ value: ExprSyntax) -> ExprSyntax {
    if value.is(IfExprSyntax.self) || value.is(SwitchExprSyntax.self) { return BranchMarker().visit(value) }
    let call: ExprSyntax = "SwiftData._initial(\(raw: value.trimmedDescription))"
    return call.with(\.leadingTrivia, value.leadingTrivia).with(\.trailingTrivia, value.trailingTrivia)
  }

  override func visit(_ node: CodeBlockItemSyntax) -> CodeBlockItemSyntax {
    guard case .expr(let value) = node.item else { return super.visit(node) }
    return value.isTrap ? node : node.with(\.item, .expr(Self.mark(value)))
  }
}
