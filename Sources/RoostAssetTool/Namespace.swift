import Foundation

/// The assets of a catalog, or of a folder in it that provides a namespace.
struct Namespace {
  /// By kind of set and then by symbol, each asset's full name.
  var assets: [String: [String: String]] = [:]
  var groups: [String: Namespace] = [:]

  mutating func add(_ folder: URL, prefix: String) throws {
    for name in try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted() {
      let entry: URL = folder.appending(path: name)
      if entry.pathExtension.hasSuffix("set") {
        let asset: String = entry.deletingPathExtension().lastPathComponent
        let symbol: String = Self.symbol(for: asset, dropping: entry.pathExtension == "colorset" ? "color" : "image")
        assets[entry.pathExtension, default: [:]][symbol] = prefix + asset
      } else if Self.providesNamespace(entry) {
        try groups[Self.identifier(Self.words(in: name).map(Self.capitalized)), default: Namespace()]
          .add(entry, prefix: "\(prefix)\(name)/")
      } else if (try? entry.resourceValues(forKeys: [.isDirectoryKey]))?.isDirectory == true {
        try add(entry, prefix: prefix)
      }
    }
  }

  /// - Parameter value: Makes the expression for an asset from the literal of its name.
  func declarations(of kind: String, as type: String, value: (String) -> String) -> [String] {
    let own: [String] = (assets[kind] ?? [:]).sorted { $0.key < $1.key }.map {
      "nonisolated static var `\($0.key)`: \(type) { \(value($0.value.debugDescription)) }"
    }
    return own
      + groups.sorted { $0.key < $1.key }.flatMap { name, group -> [String] in
        let inner: [String] = group.declarations(of: kind, as: type, value: value)
        return inner.isEmpty ? [] : ["nonisolated enum `\(name)` {"] + inner + ["}"]
      }
  }

  private static func providesNamespace(_ folder: URL) -> Bool {
    let data: Data = (try? Data(contentsOf: folder.appending(path: "Contents.json"))) ?? Data()
    let contents: [String: Any]? = try? JSONSerialization.jsonObject(with: data) as? [String: Any]
    return (contents?["properties"] as? [String: Any])?["provides-namespace"] as? Bool == true
  }

  /// As Xcode does, `BGBrand Color` becomes `bgBrand`, and `BG` stays as it is.
  private static func symbol(for name: String, dropping suffix: String) -> String {
    var words: [Substring] = words(in: name)
    if words.count > 1, words.last?.lowercased() == suffix { words.removeLast() }
    if words.count == 1, words[0].count > 1, words[0].allSatisfy(\.isUppercase) { return String(words[0]) }
    return identifier(words.prefix(1).map { $0.lowercased() } + words.dropFirst().map(capitalized))
  }

  private static func words(in name: String) -> [Substring] {
    name.matches(of: #/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+/#).map(\.output)
  }

  private static func capitalized(_ word: Substring) -> String { word.prefix(1).uppercased() + word.dropFirst() }

  private static func identifier(_ words: [String]) -> String {
    let joined: String = words.joined()
    return joined.first?.isLetter == true ? joined : "_" + (joined.isEmpty ? "unnamed" : joined)
  }
}
