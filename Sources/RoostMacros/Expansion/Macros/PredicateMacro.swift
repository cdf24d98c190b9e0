import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `#Predicate` and `#Expression`, which hand their closure to Foundation's macros once it has no call to `evaluate`.
enum PredicateMacro: ExpressionMacro {
  // Foundation's diagnostics quote the expansion, which should look as the user wrote it.
  static var formatMode: FormatMode { .disabled }

  /// Foundation's expansion uses these names, which the file may not have imported.
  private static let aliases: [String] = [
    "typealias FoundationEssentials = SwiftData._FoundationNames",
    "typealias PredicateExpressions = SwiftData._FoundationNames.PredicateExpressions",
  ]

  /// The functions whose nodes come from SwiftData.
  private static let addedFunctions: Set<String> = [
    "caseInsensitiveCompare", "evaluate", "localizedCompare", "localizedStandardContains",
  ]

  static func expansion(
    of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext
  ) throws -> ExprSyntax {
    let macro: String = "#_Foundation\(node.macroName.text)\(node.genericArgumentClause?.trimmedDescription ?? "")"
    guard let closure = node.trailingClosure ?? node.arguments.first?.expression.as(ClosureExprSyntax.self) else {
      throw MacroExpansionErrorMessage("'#\(node.macroName.text)' requires a closure that is written in place")
    }
    let hoister = CalleeHoister()
    let body: ExprSyntax = hoister.visit(closure)
    guard hoister.problems.isEmpty else { throw DiagnosticsError(diagnostics: hoister.problems) }

    let call: String = "\(macro) \(body.trimmed)"
    let needsSeal: Bool = closure.tokens(viewMode: .sourceAccurate).contains { addedFunctions.contains($0.text) }
    let result: String = locating("return \(needsSeal ? "SwiftData._sealed(\(call))" : call)", at: closure, in: context)
    return "{\n\(raw: (aliases + hoister.declarations + [result]).joined(separator: "\n"))\n}()"
  }

  /// Makes Foundation's diagnostics for the statement name the user's file and line.
  private static func locating(
    _ statement: String, at closure: ClosureExprSyntax, in context: some MacroExpansionContext
  ) -> String {
    guard let start = context.location(of: closure, at: .afterLeadingTrivia, filePathMode: .filePath) else {
      return statement
    }
    return "#sourceLocation(file: \(start.file), line: \(start.line))\n\(statement)\n#sourceLocation()"
  }
}
