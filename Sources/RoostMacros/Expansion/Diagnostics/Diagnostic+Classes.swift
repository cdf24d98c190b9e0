import SwiftDiagnostics
import SwiftSyntax

extension Diagnostic {
  /// Why `declaration`, which is no plain class, cannot be a model.
  static func notAModel(_ declaration: some DeclGroupSyntax, attribute: AttributeSyntax) -> Diagnostic {
    if let parameters = declaration.as(ClassDeclSyntax.self)?.genericParameterClause {
      return error("A model cannot be generic, as its schema needs one type for each property", at: parameters)
    }
    let canBecomeClass: Bool = declaration.is(StructDeclSyntax.self) || declaration.is(ActorDeclSyntax.self)
    let advice: String = declaration.is(EnumDeclSyntax.self) ? "; make an enum 'Codable' to save it in one" : ""
    return error(
      "'@Model' requires a class\(advice)", at: attribute,
      fix: canBecomeClass
        ? .replace(declaration.introducer, with: "final class", "Make it a class") : .remove(attribute))
  }

  static func nestedPrivateModel(_ modifier: DeclModifierSyntax) -> Diagnostic {
    error(
      "A nested model cannot be 'private', as an extension at file scope has to name it", at: modifier,
      fix: .replace(modifier, with: "fileprivate", "Replace 'private' with 'fileprivate'"))
  }

  static func missingInitializer(in model: ModelClass, isRoot: Bool) -> Diagnostic {
    let block: MemberBlockSyntax = model.declaration.memberBlock
    let outer: String = model.declaration.indentation
    let indent: String = block.members.first.map(\.indentation).flatMap { $0.isEmpty ? nil : $0 } ?? outer + "  "
    let properties: [StoredProperty] = model.persisted.filter(\.needsAssignment)
    let parameters: [String] = properties.map { "\($0.identifier): \($0.storedType ?? "<#Type#>")" }
    let statements: [String] =
      properties.map { "self.\($0.identifier) = \($0.identifier)" } + (isRoot ? [] : ["super.init(<#arguments#>)"])
    let step: Substring = indent.dropFirst(outer.count)
    let body: String = statements.map { "\n\(indent)\(step)\($0)" }.joined() + (statements.isEmpty ? "" : "\n\(indent)")
    let access: String = model.declaration.modifiers.first(.public, .open) == nil ? "" : "public "
    let closing: String = block.rightBrace.leadingTrivia.contains(where: \.isNewline) ? "" : "\n\(outer)"
    return error(
      "'@Model' requires an initializer for '\(model.name)'", at: model.declaration.name,
      fix: .insert(
        "\n\(indent)\(access)init(\(parameters.joined(separator: ", "))) {\(body)}\(closing)",
        beforeTriviaOf: block.rightBrace, "Add an initializer"))
  }

  /// The compiler cannot notice these omissions, because the storage behind each property starts out with a value.
  static func unassignedProperties(in model: ModelClass) -> [Diagnostic] {
    model.designatedInitializers.filter { !$0.endsInFailure }.flatMap { initializer in
      model.persisted.filter { $0.needsAssignment && !$0.isConstant && !initializer.mentions($0.name) }.map {
        unassigned($0, by: initializer.declaration)
      }
    }
  }

  private static func unassigned(_ property: StoredProperty, by initializer: InitializerDeclSyntax) -> Diagnostic {
    let fix: FixIt? = initializer.body.map { body in
      let assignment: String = "self.\(property.identifier) = <#value#>"
      guard let first = body.statements.first else {
        return .insert(" \(assignment) ", after: body.leftBrace, "Assign '\(property.name)'")
      }
      let separator: String = first.leadingTrivia.contains(where: \.isNewline) ? "\n" + first.indentation : "; "
      return .insert(assignment + separator, before: first, "Assign '\(property.name)'")
    }
    return warning(
      "This initializer leaves '\(property.name)' without a value; assign it, or give it a default",
      at: initializer.initKeyword, fix: fix)
  }
}
