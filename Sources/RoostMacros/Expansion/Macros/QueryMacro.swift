import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@Query`, which reads a property from a `Query` beside it.
enum QueryMacro: AccessorMacro, PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingAccessorsOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [AccessorDeclSyntax] {
    guard let (storage, type) = query(for: declaration) else { return [] }
    let query: ExprSyntax = isInPreview(declaration) ? "\(type)(\(node.argumentList))" : "\(storage)"
    return ["get { \(query).wrappedValue }"]
  }

  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    guard let (storage, type) = query(for: declaration) else {
      context.diagnose(.error("'@Query' requires one 'var' with a type, such as 'var trips: [Trip]'", at: node))
      return []
    }
    // With only its setter private, the view's memberwise initialiser keeps its access level.
    return isInPreview(declaration) ? [] : ["private(set) var \(storage): \(type) = .init(\(node.argumentList))"]
  }

  private static func query(for declaration: some DeclSyntaxProtocol) -> (storage: TokenSyntax, type: TypeSyntax)? {
    // Apps write `let` too, which the compiler allows in the Swift 5 language mode.
    guard let name = declaration.soleBinding?.name, let result = declaration.soleBinding?.typeAnnotation?.type.trimmed
    else { return nil }
    let model: TypeSyntax = result.elementType ?? result.argument(ifNamed: "SectionedResults") ?? "\(result).Element"
    return (.identifier("_\(name.plainName)"), "SwiftUI.Query<\(model), \(result)>")
  }

  /// A local variable cannot see its peers, and a preview needs none, as it is never run.
  private static func isInPreview(_ declaration: some DeclSyntaxProtocol) -> Bool {
    declaration.as(VariableDeclSyntax.self)?.attributes.first(named: "Previewable") != nil
  }
}

extension DeclSyntaxProtocol {
  /// The binding of a `var` or a `let` that declares one stored property of each instance.
  var soleBinding: PatternBindingSyntax? {
    guard let variable = self.as(VariableDeclSyntax.self), variable.isStoredPerInstance, variable.bindings.count == 1
    else { return nil }
    return variable.bindings.first
  }

  var soleVariable: PatternBindingSyntax? { self.as(VariableDeclSyntax.self)?.isConstant == true ? nil : soleBinding }
}
