import RoostMacroExpansion
@_spi(PluginMessage) import SwiftCompilerPluginMessageHandling
import SwiftSyntaxMacros

/// The program that the compiler starts to expand Roost's macros.
///
/// It starts the message loop itself. The toolchain does not ship `CompilerPlugin`, which would, and that finds only the
/// macros of the plug-in's own module.
@main struct Plugin: PluginProvider {
  static func main() throws {
    try CompilerPluginMessageListener(connection: StandardIOMessageConnection(), provider: Plugin()).main()
  }

  func resolveMacro(moduleName: String, typeName: String) throws -> any Macro.Type {
    guard let macro = allMacros.first(where: { String(describing: $0) == typeName }) else {
      throw MacroExpansionErrorMessage("\(moduleName) has no macro named '\(typeName)'; clean and rebuild")
    }
    return macro
  }
}
