import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// `@_ModelInitializer`, which restores two things that an initialiser loses when its properties become computed:
/// assignments that skip observers, and inverses that are linked by the time `self` can be used.
enum ModelInitializerMacro: BodyMacro {
  /// The attribute that `initializer` needs, if any. Most need none, and so keep their own lines in a debugger.
  static func attribute(for initializer: InitializerBody, of model: ModelClass) -> AttributeSyntax? {
    let mentioned: [StoredProperty] = model.persisted.filter { initializer.mentions($0.name) }
    let observed: [String] = mentioned.filter(\.hasObservers).map {
      StringLiteralExprSyntax(content: $0.name).description
    }
    var arguments: [String] = observed.isEmpty ? [] : ["observed: [\(observed.joined(separator: ", "))]"]
    if initializer.isDesignated, mentioned.contains(where: { $0.mayHoldModels && model.needsInitAccessor($0) }) {
      // Where Swift may call `super.init()` unseen, no place in the body is sure to have a whole `self`.
      // The runtime then makes the links when the model is first used.
      if initializer.callsSuper || model.ancestry == .root { arguments.append("links: true") }
    }
    return arguments.isEmpty ? nil : "@SwiftData._ModelInitializer(\(raw: arguments.joined(separator: ", ")))"
  }

  static func expansion(
    of node: AttributeSyntax, providingBodyFor declaration: some DeclSyntaxProtocol & WithOptionalCodeBlockSyntax,
    in context: some MacroExpansionContext
  ) throws -> [CodeBlockItemSyntax] {
    guard let declaration = declaration.as(InitializerDeclSyntax.self), let body = declaration.body else {
      throw MacroExpansionErrorMessage("'@_ModelInitializer' is for '@Model' to attach; remove it")
    }
    let initializer = InitializerBody(declaration)
    let observed: [String] =
      node.argument(labeled: "observed")?.as(ArrayExprSyntax.self)?.elements.compactMap {
        $0.expression.as(StringLiteralExprSyntax.self)?.segments.description
      } ?? []
    let marker = InitialAssignmentMarker(observed: Set(observed), in: initializer)
    let statements: CodeBlockItemListSyntax = marker.visit(body.statements)
    return Array(node.flag("links") ? LinkInserter(for: initializer).insertLinking(in: statements) : statements)
  }
}
