import SwiftDiagnostics
import SwiftIfConfig
import SwiftSyntax
import SwiftSyntaxMacros

/// The members of a `@Model` class that matter to its expansion. Every role of the macro reads the class through
/// this type, so that they agree on each property's index.
struct ModelClass {
  let declaration: ClassDeclSyntax
  /// The properties that are saved. A property's position here is its index in the runtime.
  private(set) var persisted: [StoredProperty] = []
  private(set) var transient: [StoredProperty] = []
  private(set) var initializers: [InitializerBody] = []
  /// Each `#Unique`, `#Index` and `#SearchIndex`.
  private(set) var constraints: [MacroExpansionDeclSyntax] = []
  /// Members that can be neither saved nor safely ignored.
  private(set) var problems: [Diagnostic] = []
  private var overridesMembers: Bool = false

  /// Fails for anything but a class without generic parameters.
  init?(_ declaration: some DeclGroupSyntax, in context: some MacroExpansionContext) {
    guard let declaration = declaration.as(ClassDeclSyntax.self), declaration.genericParameterClause == nil else {
      return nil
    }
    self.declaration = declaration
    read(declaration.memberBlock.members, configuration: context.buildConfiguration)
  }

  var name: String { declaration.name.text }

  /// - Parameter undecided: The enclosing `#if`, when it cannot be told whether `members` are compiled.
  private mutating func read(
    _ members: MemberBlockItemListSyntax, configuration: (any BuildConfiguration)?,
    undecided: IfConfigDeclSyntax? = nil
  ) {
    for member in members.map(\.decl) {
      if member.asProtocol((any WithModifiersSyntax).self)?.modifiers.contains(.override) == true {
        overridesMembers = true
      }
      if let variable = member.as(VariableDeclSyntax.self), variable.isStoredPerInstance {
        read(variable, undecided: undecided)
      } else if let initializer = member.as(InitializerDeclSyntax.self) {
        initializers.append(InitializerBody(initializer))
      } else if let macro = member.as(MacroExpansionDeclSyntax.self),
        ["Unique", "Index", "SearchIndex"].contains(macro.macroName.text)
      {
        if undecided == nil { constraints.append(macro) } else { problems.append(.undecidedCondition(around: macro)) }
      } else if let block = member.as(IfConfigDeclSyntax.self) {
        let choice: (clause: IfConfigClauseSyntax?, diagnostics: [Diagnostic])? = configuration.map {
          block.activeClause(in: $0)
        }
        let isDecided: Bool = choice?.diagnostics.allSatisfy { $0.diagMessage.severity != .error } ?? false
        for clause in block.clauses where !isDecided || clause == choice?.clause {
          guard case .decls(let members) = clause.elements else { continue }
          read(members, configuration: configuration, undecided: isDecided ? undecided : block)
        }
      }
    }
  }

  private mutating func read(_ variable: VariableDeclSyntax, undecided: IfConfigDeclSyntax?) {
    let properties: [StoredProperty] = variable.bindings.compactMap { StoredProperty($0, in: variable) }
    if variable.attributes.first(named: "Transient") != nil {
      transient += properties
    } else if undecided != nil {
      problems.append(.undecidedCondition(around: variable))
    } else if let problem = Diagnostic.unstorable(variable) {
      problems.append(problem)
    } else {
      persisted += properties
    }
  }
}

extension ModelClass {
  /// What syntax alone tells about a superclass. Only the member and extension roles hear it from the compiler.
  enum Ancestry {
    case root, subclass, unknown
  }

  private static let wellKnownProtocols: Set<String> = [
    "Codable", "Comparable", "CustomDebugStringConvertible", "CustomStringConvertible", "Decodable", "Encodable",
    "Equatable", "Hashable", "Identifiable", "Observable", "ObservableObject", "PersistentModel", "Sendable",
    "Transferable",
  ]

  var ancestry: Ancestry {
    guard let first = declaration.inheritanceClause?.inheritedTypes.first?.type.simpleName,
      !Self.wellKnownProtocols.contains(first)
    else { return .root }
    return overridesMembers || initializers.contains(where: \.callsSuper) ? .subclass : .unknown
  }

  var designatedInitializers: [InitializerBody] { initializers.filter(\.isDesignated) }

  /// The properties that every initialiser must set before it may use `self`.
  var unsetStorage: [StoredProperty] {
    (persisted.filter(\.isConstant) + transient).filter { !$0.hasDefault }
  }

  /// Whether `property` may be assigned while `self` is incomplete, when its setter cannot be called.
  ///
  /// Other properties go without an `init` accessor, as it makes every initialiser evaluate the default value,
  /// even the one that loads a row.
  func needsInitAccessor(_ property: StoredProperty) -> Bool {
    !property.isConstant && designatedInitializers.contains { $0.mentions(property.name) }
      && (ancestry != .root || !unsetStorage.isEmpty)
  }
}
