import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxMacros

// These macros expand to nothing: `@Model` reads them where they stand. They only check their own placement.
// One that merely has no effect gets a warning, so that source which builds on Apple's platforms builds here.

/// `@Attribute` and `@Relationship`.
enum AttributeMacro: PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    if let problem = problem(with: node, on: declaration.as(VariableDeclSyntax.self), in: context) {
      context.diagnose(problem)
    }
    return []
  }

  private static func problem(
    with node: AttributeSyntax, on variable: VariableDeclSyntax?, in context: some MacroExpansionContext
  ) -> Diagnostic? {
    func noEffect(_ place: String) -> Diagnostic {
      .warning("'@\(node.name)' has no effect \(place)", at: node, fix: .remove(node))
    }
    guard let variable, variable.isStoredPerInstance else { return noEffect("except on a stored instance property") }
    guard context.lexicalContext.enclosingModel != nil else { return noEffect("outside a '@Model' class") }
    guard variable.attributes.first(named: "Transient") == nil else { return noEffect("on a '@Transient' property") }
    if variable.attributes.all.count(where: { $0.name == node.name }) > 1 {
      return .error("A property takes one '@\(node.name)'; list all its options in that one", at: node)
    }
    if node.name == "Attribute", variable.attributes.first(named: "Relationship") != nil {
      return .error("A property cannot be both an attribute and a relationship", at: node, fix: .remove(node))
    }
    if node.name == "Relationship", variable.isConstant {
      return .error(
        "A relationship must be a 'var', as it changes when its inverse does or its target is deleted", at: node,
        fix: .replace(variable.bindingSpecifier, with: "var", "Replace 'let' with 'var'"))
    }
    return nil
  }
}

/// `@Transient`.
enum TransientMacro: PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    guard let variable = declaration.as(VariableDeclSyntax.self), variable.isStoredPerInstance,
      variable.possibleWrapper == nil, context.lexicalContext.enclosingModel != nil
    else { return [] }
    for property in variable.bindings.compactMap({ StoredProperty($0, in: variable) }) {
      guard !property.hasDefault, !property.isOptional, let annotation = property.binding.typeAnnotation else {
        continue
      }
      context.diagnose(
        .error(
          "'@Transient' property '\(property.name)' needs a default value, for models that are loaded from a store",
          at: property.binding, fix: .insert(" = <#value#>", after: annotation, "Add a default value")))
    }
    return []
  }
}

/// `#Unique`, `#Index` and `#SearchIndex`.
enum ConstraintMacro: DeclarationMacro {
  static func expansion(of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext)
    -> [DeclSyntax]
  {
    if context.lexicalContext.first?.is(ClassDeclSyntax.self) != true || context.lexicalContext.enclosingModel == nil {
      context.diagnose(
        .error("'#\(node.macroName.text)' belongs in the body of a '@Model' class; move it there", at: node))
    }
    return []
  }
}
