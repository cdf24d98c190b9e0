import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxMacros

extension Diagnostic {
  static func error(_ message: String, at node: some SyntaxProtocol, fix: FixIt? = nil) -> Diagnostic {
    Diagnostic(node: node, message: MacroExpansionErrorMessage(message), fixIts: fix.map { [$0] } ?? [])
  }

  static func warning(_ message: String, at node: some SyntaxProtocol, fix: FixIt? = nil) -> Diagnostic {
    Diagnostic(node: node, message: MacroExpansionWarningMessage(message), fixIts: fix.map { [$0] } ?? [])
  }
}

extension FixIt {
  static func replace(_ node: some SyntaxProtocol, with text: String, _ message: String) -> FixIt {
    edit(node.trimmedRange, in: node, to: text, message)
  }

  static func insert(_ text: String, before node: some SyntaxProtocol, _ message: String) -> FixIt {
    edit(node.trimmedRange.lowerBound..<node.trimmedRange.lowerBound, in: node, to: text, message)
  }

  static func insert(_ text: String, beforeTriviaOf node: some SyntaxProtocol, _ message: String) -> FixIt {
    edit(node.position..<node.position, in: node, to: text, message)
  }

  static func insert(_ text: String, after node: some SyntaxProtocol, _ message: String) -> FixIt {
    edit(node.trimmedRange.upperBound..<node.trimmedRange.upperBound, in: node, to: text, message)
  }

  /// Removes the node and the space after it.
  static func remove(_ node: some SyntaxProtocol, _ message: String) -> FixIt {
    edit(node.trimmedRange.lowerBound..<node.endPosition, in: node, to: "", message)
  }

  static func remove(_ attribute: AttributeSyntax) -> FixIt {
    remove(attribute, "Remove '@\(attribute.name)'")
  }

  static func markTransient(_ variable: VariableDeclSyntax) -> FixIt {
    insert("@Transient ", before: variable, "Add '@Transient' to leave it unsaved")
  }

  private static func edit(
    _ range: Range<AbsolutePosition>, in node: some SyntaxProtocol, to text: String, _ message: String
  ) -> FixIt {
    FixIt(
      message: MacroExpansionFixItMessage(message), changes: [.replaceText(range: range, with: text, in: Syntax(node))])
  }
}

extension SyntaxProtocol {
  /// The spaces and tabs before the node, if it starts a line.
  var indentation: String {
    Trivia(pieces: leadingTrivia.pieces.reversed().prefix { $0.isSpaceOrTab }.reversed()).description
  }
}
