import RoostMacroExpansion
import SwiftSyntaxMacros

#if canImport(SwiftCompilerPlugin)
  import SwiftCompilerPlugin
#else
  @_spi(PluginMessage) import SwiftCompilerPluginMessageHandling
#endif

/// The program that the compiler starts to expand Roost's macros.
@main struct Plugin {
  let providingMacros: [any Macro.Type] = allMacros
}

#if canImport(SwiftCompilerPlugin)
  extension Plugin: CompilerPlugin {}
#else
  // The toolchain ships the message loop but not `CompilerPlugin`, the few lines that start it.
  extension Plugin: PluginProvider {
    static func main() throws {
      try CompilerPluginMessageListener(connection: StandardIOMessageConnection(), provider: Plugin()).main()
    }

    func resolveMacro(moduleName: String, typeName: String) throws -> any Macro.Type {
      guard let macro = providingMacros.first(where: { String(describing: $0) == typeName }) else {
        throw MacroExpansionErrorMessage("\(moduleName) has no macro named '\(typeName)'; clean and rebuild")
      }
      return macro
    }
  }
#endif
