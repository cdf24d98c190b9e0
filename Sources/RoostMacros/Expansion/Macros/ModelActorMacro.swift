import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@ModelActor`.
enum ModelActorMacro: MemberMacro, ExtensionMacro {
  // Swift caps these `public` members at the actor's own access level.
  static func expansion(
    of node: AttributeSyntax, providingMembersOf declaration: some DeclGroupSyntax,
    conformingTo protocols: [TypeSyntax], in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    guard declaration.is(ActorDeclSyntax.self) else {
      let canBecomeActor: Bool = declaration.is(ClassDeclSyntax.self) || declaration.is(StructDeclSyntax.self)
      let fix: FixIt =
        canBecomeActor ? .replace(declaration.introducer, with: "actor", "Make it an actor") : .remove(node)
      context.diagnose(.error("'@ModelActor' requires an actor", at: node, fix: fix))
      return []
    }
    return [
      "public nonisolated let modelExecutor: any SwiftData.ModelExecutor",
      "public nonisolated let modelContainer: SwiftData.ModelContainer",
      """
      public init(modelContainer: SwiftData.ModelContainer) {
      self.modelExecutor = SwiftData.DefaultSerialModelExecutor(modelContext: SwiftData.ModelContext(modelContainer))
      self.modelContainer = modelContainer
      }
      """,
    ]
  }

  static func expansion(
    of node: AttributeSyntax, attachedTo declaration: some DeclGroupSyntax,
    providingExtensionsOf type: some TypeSyntaxProtocol, conformingTo protocols: [TypeSyntax],
    in context: some MacroExpansionContext
  ) throws -> [ExtensionDeclSyntax] {
    guard declaration.is(ActorDeclSyntax.self), !protocols.isEmpty else { return [] }
    return try declaration.extensions(of: type, conformingTo: ["SwiftData.ModelActor"])
  }
}
