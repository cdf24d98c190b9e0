import Foundation
import PackagePlugin

/// Gives every file of a target what it has on Apple's systems without asking, as far as the target depends on the products.
///
/// The imports are exported, which also lets the list of tests that SwiftPM generates see `RoostXCTest`.
@main struct ImplicitImports: BuildToolPlugin {
  private static let modules: [String] = ["RoostPrelude", "RoostXCTest", "UserNotifications"]

  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let available = Set<String>(target.recursiveTargetDependencies.map(\.name))
    let source: String = Self.modules.filter(available.contains).map { "@_exported import \($0)\n" }.joined()
    let draft: URL = context.pluginWorkDirectoryURL.appending(path: "imports.txt")
    let output: URL = context.pluginWorkDirectoryURL.appending(path: "GeneratedImports.swift")
    // Writing it again would have the target compiled again.
    if (try? String(contentsOf: draft, encoding: .utf8)) != source {
      try source.write(to: draft, atomically: true, encoding: .utf8)
    }
    // SwiftPM compiles only what a command has made.
    return [
      .buildCommand(
        displayName: "Adding the implicit imports of \(target.name)", executable: URL(filePath: "/bin/cp"),
        arguments: [draft.path, output.path], inputFiles: [draft], outputFiles: [output])
    ]
  }
}
