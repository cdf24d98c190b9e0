import Foundation

/// Usage: RoostAssetTool OUTPUT CATALOG...
@main struct AssetTool {
  /// What `Color` and `UIColor` have already, and so cannot be given again.
  private static let standardColors: Set<String> = [
    "red", "orange", "yellow", "green", "mint", "teal", "cyan", "blue", "indigo", "purple", "pink", "brown", "gray",
    "white", "black", "clear", "primary", "secondary", "accentColor",
  ]

  static func main() throws {
    let paths: [URL] = CommandLine.arguments.dropFirst().map { URL(filePath: $0) }
    var root = Namespace()
    for catalog in paths.dropFirst() { try root.add(catalog, prefix: "") }
    var lines: [String] = ["import SwiftUI"]
    for (type, kind) in [("ColorResource", "colorset"), ("ImageResource", "imageset")] {
      lines += ["extension \(type) {"] + root.declarations(of: kind, as: type) { "\(type)(name: \($0), bundle: .main)" }
      lines.append("}")
    }
    var colors: Namespace = root
    colors.assets["colorset"] = root.assets["colorset"]?.filter { !standardColors.contains($0.key) }
    for type in ["Color", "UIColor"] {
      lines.append("extension \(type) {")
      lines += colors.declarations(of: "colorset", as: type) {
        "\(type)(\(type == "Color" ? "" : "resource: ")ColorResource(name: \($0), bundle: .main))"
      }
      lines.append("}")
    }
    colors.groups = [:]
    lines.append("extension ShapeStyle where Self == Color {")
    lines += colors.declarations(of: "colorset", as: "Color") { "Color(ColorResource(name: \($0), bundle: .main))" }
    lines += ["}", "extension UIImage {"]
    lines += root.declarations(of: "imageset", as: "UIImage") {
      "UIImage(resource: ImageResource(name: \($0), bundle: .main))"
    }
    try (lines + ["}\n"]).joined(separator: "\n").write(to: paths[0], atomically: true, encoding: .utf8)
  }
}
