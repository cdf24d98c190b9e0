import Foundation

/// A URL as text that reads back equal.
///
/// File format: the absolute string, where that reads back equal. Otherwise `{"base":"…","relative":"…"}`, with the
/// absolute string of the base and the relative string of the URL; without a base, that key is left out. A URL escapes
/// "{", so the first byte tells the two forms apart.
package enum URLText {
  package static func text(_ url: URL) -> String {
    if url.baseURL == nil, URL(string: url.absoluteString) == url { return url.absoluteString }
    var parts: [String: CodedValue] = ["relative": .string(url.relativeString)]
    parts["base"] = url.baseURL.map { .string($0.absoluteString) }
    return CodedValue.object(parts).json
  }

  package static func url(_ text: String) -> URL? {
    guard text.utf8.first == UInt8(ascii: "{") else { return URL(string: text) }
    var text: String = text
    guard case .object(let parts)? = try? text.withUTF8(CodedValue.init(json:)),
      case .string(let relative)? = parts["relative"]
    else { return nil }
    guard let base = parts["base"] else { return url(relative, relativeTo: nil) }
    return String(coded: base).flatMap { url($0, relativeTo: nil) }.flatMap { url(relative, relativeTo: $0) }
  }

  /// `URL(string:)` refuses the empty URL, which `URLComponents` makes.
  private static func url(_ text: String, relativeTo base: URL?) -> URL? {
    text.isEmpty ? URLComponents().url(relativeTo: base) : URL(string: text, relativeTo: base)
  }
}
