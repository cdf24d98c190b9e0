import Foundation

/// The colours and pictures of the `.xcassets` folders among a program's resources, read as Xcode writes them.
package struct AssetCatalogs: Sendable {
  /// One picture of a set.
  package struct Picture: Equatable, Sendable {
    package let url: URL
    /// Pixels to a point.
    package let scale: Double
  }

  /// SwiftPM puts each target's resources in a folder beside the program.
  package static let main: AssetCatalogs = AssetCatalogs(
    in: [Bundle.main.bundleURL] + Bundle.main.bundleURL.entries.filter { $0.pathExtension == "resources" })

  /// The folders of the sets, by the set's name and its kind, as in `Logo.imageset`.
  private var sets: [String: URL] = [:]

  package init(in folders: [URL]) {
    for catalog in folders.flatMap(\.entries) where catalog.pathExtension == "xcassets" { add(catalog, prefix: "") }
  }

  package func color(named name: String) -> Paint? {
    let variants: [Contents.Variant] = sets[name + ".colorset"].flatMap(Contents.init)?.colors ?? []
    guard let light = variants.first(where: { $0.appearances == nil })?.color?.paint else { return nil }
    let dark: Paint? = variants.first(where: \.isDark)?.color?.paint
    return dark.map { Paint(base: .adaptive(light: light, dark: $0)) } ?? light
  }

  /// The sharpest that the set has for the appearance.
  package func picture(named name: String, isDark: Bool = false) -> Picture? {
    guard let folder = sets[name + ".imageset"] else { return nil }
    let variants: [Contents.Variant] = Contents(folder)?.images?.filter { $0.filename != nil } ?? []
    let fitting: [Contents.Variant] = variants.filter { isDark ? $0.isDark : $0.appearances == nil }
    return (fitting.isEmpty ? variants : fitting).map {
      Picture(url: folder.appending(path: $0.filename ?? ""), scale: $0.scale.flatMap { Double($0.dropLast()) } ?? 1)
    }.max { $0.scale < $1.scale }
  }

  private mutating func add(_ folder: URL, prefix: String) {
    for entry in folder.entries {
      if entry.pathExtension.hasSuffix("set") {
        sets[prefix + entry.lastPathComponent] = entry
      } else if entry.pathExtension != "json" {
        let isNamespace: Bool = Contents(entry)?.properties?.providesNamespace == true
        add(entry, prefix: isNamespace ? "\(prefix)\(entry.lastPathComponent)/" : prefix)
      }
    }
  }
}

/// A folder's `Contents.json`.
private struct Contents: Decodable {
  struct Variant: Decodable {
    let appearances: [[String: String]]?
    let color: Shade?
    let filename: String?
    let scale: String?

    var isDark: Bool { appearances?.map { $0["value"] } == ["dark"] }
  }

  struct Shade: Decodable {
    let components: [String: String]?
    let reference: String?

    var paint: Paint? {
      guard let components else {
        return reference.flatMap { Self.systemColors[$0.replacing("Color", with: "")] }?.paint
      }
      let values: [Double] = ["red", "green", "blue"].compactMap {
        (components[$0] ?? components["white"]).flatMap(Self.value)
      }
      guard values.count == 3 else { return nil }
      return Paint(base: .rgb(values[0], values[1], values[2]), opacity: components["alpha"].flatMap(Double.init) ?? 1)
    }

    /// Xcode writes a fraction, or a number up to 255 in decimal or hexadecimal.
    private static func value(_ text: String) -> Double? {
      Double(text).map { text.contains(".") ? $0 : $0 / 255 }
    }

    private static let systemColors: [String: UIColor] = [
      "systemRed": .systemRed, "systemOrange": .systemOrange, "systemYellow": .systemYellow,
      "systemGreen": .systemGreen, "systemMint": .systemMint, "systemTeal": .systemTeal, "systemCyan": .systemCyan,
      "systemBlue": .systemBlue, "systemIndigo": .systemIndigo, "systemPurple": .systemPurple,
      "systemPink": .systemPink, "systemBrown": .systemBrown, "systemGray": .systemGray, "label": .label,
      "secondaryLabel": .secondaryLabel, "systemBackground": .systemBackground,
      "secondarySystemBackground": .secondarySystemBackground, "systemGroupedBackground": .systemGroupedBackground,
      "systemGray5": .systemGray5, "systemGray6": .systemGray6, "darkText": .darkText, "link": .link,
    ]
  }

  struct Properties: Decodable {
    enum CodingKeys: String, CodingKey {
      case providesNamespace = "provides-namespace"
    }

    let providesNamespace: Bool?
  }

  let colors: [Variant]?
  let images: [Variant]?
  let properties: Properties?
}

extension Contents {
  init?(_ folder: URL) {
    let file: URL = folder.appending(path: "Contents.json")
    guard let data = try? Data(contentsOf: file) else { return nil }
    do {
      self = try JSONDecoder().decode(Self.self, from: data)
    } catch {
      log("\(file.path) is left out, since it is not as Xcode writes it: \(error)")
      return nil
    }
  }
}

extension URL {
  fileprivate var entries: [URL] {
    ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted().map { appending(path: $0) }
  }
}
