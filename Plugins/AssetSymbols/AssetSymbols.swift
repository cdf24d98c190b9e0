import Foundation
import PackagePlugin

/// Declares the symbols that Xcode generates for a target's asset catalogs, such as `Color.brand` and `Image(.logo)`.
@main struct AssetSymbols: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let catalogs: [URL] = target.sourceModule?.sourceFiles(withSuffix: "xcassets").map(\.url) ?? []
    guard !catalogs.isEmpty else { return [] }
    let contents: [URL] = catalogs.flatMap { catalog in
      ((try? FileManager.default.subpathsOfDirectory(atPath: catalog.path)) ?? [])
        .filter { $0.hasSuffix("Contents.json") }.map { catalog.appending(path: $0) }
    }
    let output: URL = context.pluginWorkDirectoryURL.appending(path: "GeneratedAssetSymbols.swift")
    return [
      .buildCommand(
        displayName: "Declaring the assets of \(target.name)",
        executable: try context.tool(named: "RoostAssetTool").url,
        arguments: ([output] + catalogs).map(\.path), inputFiles: contents, outputFiles: [output])
    ]
  }
}
