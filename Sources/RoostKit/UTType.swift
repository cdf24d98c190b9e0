import Foundation

/// A kind of file, known by the endings of its names.
public struct UTType: Hashable, Sendable, CustomStringConvertible {
  public let identifier: String
  public let preferredMIMEType: String?
  private let endings: [String]
  /// The identifiers of all that it conforms to.
  private let ancestors: Set<String>

  private init(_ identifier: String, _ parent: UTType?, _ endings: String = "", mime: String? = nil) {
    (self.identifier, preferredMIMEType) = (identifier, mime)
    self.endings = endings.split(separator: " ").map(String.init)
    ancestors = (parent?.ancestors ?? []).union([identifier])
  }

  /// Creates one of the standard types.
  public init?(_ identifier: String) {
    guard let known = Self.standard.first(where: { $0.identifier == identifier }) else { return nil }
    self = known
  }

  /// Creates the standard type that has the ending, or else a type of its own.
  public init?(filenameExtension: String, conformingTo supertype: UTType = .data) {
    let ending: String = filenameExtension.lowercased()
    guard !ending.isEmpty else { return nil }
    self = Self.standard.first { $0.endings.contains(ending) } ?? UTType("dyn.\(ending)", supertype, ending)
  }

  public init?(mimeType: String, conformingTo supertype: UTType = .data) {
    guard let known = Self.standard.first(where: { $0.preferredMIMEType == mimeType }) else { return nil }
    self = known
  }

  /// Creates an app's own type. Its endings are in a property list that is not read, so any file may be of it.
  public init(exportedAs identifier: String, conformingTo parentType: UTType? = nil) {
    self = UTType(identifier) ?? UTType(identifier, parentType ?? .data)
  }

  public init(importedAs identifier: String, conformingTo parentType: UTType? = nil) {
    self.init(exportedAs: identifier, conformingTo: parentType)
  }

  public var preferredFilenameExtension: String? { endings.first }
  public var description: String { identifier }

  public func conforms(to type: UTType) -> Bool { ancestors.contains(type.identifier) }

  /// The endings that files of this type, or of any that conforms to it, have. Nil if they may have any.
  package var allEndings: [String]? {
    let all: [String] = endings + Self.standard.filter { $0 != self && $0.conforms(to: self) }.flatMap(\.endings)
    return all.isEmpty || UTType.data.conforms(to: self) ? nil : all
  }

  public static func == (lhs: UTType, rhs: UTType) -> Bool { lhs.identifier == rhs.identifier }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(identifier)
  }
}

extension UTType {
  public static let item: UTType = UTType("public.item", nil)
  public static let content: UTType = UTType("public.content", item)
  public static let data: UTType = UTType("public.data", content)
  public static let folder: UTType = UTType("public.folder", item)
  public static let url: UTType = UTType("public.url", data)
  public static let fileURL: UTType = UTType("public.file-url", url)
  public static let database: UTType = UTType("public.database", data)
  public static let text: UTType = UTType("public.text", data)
  public static let plainText: UTType = UTType("public.plain-text", text, "txt text md", mime: "text/plain")
  public static let utf8PlainText: UTType = UTType("public.utf8-plain-text", plainText, "txt")
  public static let commaSeparatedText: UTType = UTType(
    "public.comma-separated-values-text", plainText, "csv", mime: "text/csv")
  public static let tabSeparatedText: UTType = UTType(
    "public.tab-separated-values-text", plainText, "tsv", mime: "text/tab-separated-values")
  public static let json: UTType = UTType("public.json", text, "json", mime: "application/json")
  public static let xml: UTType = UTType("public.xml", text, "xml", mime: "application/xml")
  public static let yaml: UTType = UTType("public.yaml", text, "yml yaml", mime: "application/x-yaml")
  public static let html: UTType = UTType("public.html", text, "html htm", mime: "text/html")
  public static let rtf: UTType = UTType("public.rtf", text, "rtf", mime: "text/rtf")
  public static let propertyList: UTType = UTType("com.apple.property-list", data, "plist")
  public static let pdf: UTType = UTType("com.adobe.pdf", data, "pdf", mime: "application/pdf")
  public static let epub: UTType = UTType("org.idpf.epub-container", data, "epub", mime: "application/epub+zip")
  public static let archive: UTType = UTType("public.archive", data)
  public static let zip: UTType = UTType("public.zip-archive", archive, "zip", mime: "application/zip")
  public static let image: UTType = UTType("public.image", data)
  public static let png: UTType = UTType("public.png", image, "png", mime: "image/png")
  public static let jpeg: UTType = UTType("public.jpeg", image, "jpeg jpg jpe", mime: "image/jpeg")
  public static let gif: UTType = UTType("com.compuserve.gif", image, "gif", mime: "image/gif")
  public static let tiff: UTType = UTType("public.tiff", image, "tiff tif", mime: "image/tiff")
  public static let bmp: UTType = UTType("com.microsoft.bmp", image, "bmp", mime: "image/bmp")
  public static let heic: UTType = UTType("public.heic", image, "heic", mime: "image/heic")
  public static let webP: UTType = UTType("org.webmproject.webp", image, "webp", mime: "image/webp")
  public static let svg: UTType = UTType("public.svg-image", image, "svg", mime: "image/svg+xml")
  public static let audio: UTType = UTType("public.audio", data)
  public static let mp3: UTType = UTType("public.mp3", audio, "mp3", mime: "audio/mpeg")
  public static let wav: UTType = UTType("com.microsoft.waveform-audio", audio, "wav", mime: "audio/vnd.wave")
  public static let mpeg4Audio: UTType = UTType("public.mpeg-4-audio", audio, "m4a", mime: "audio/mp4")
  public static let movie: UTType = UTType("public.movie", data)
  public static let mpeg4Movie: UTType = UTType("public.mpeg-4", movie, "mp4", mime: "video/mp4")
  public static let quickTimeMovie: UTType = UTType("com.apple.quicktime-movie", movie, "mov", mime: "video/quicktime")

  private static let standard: [UTType] = [
    item, content, data, folder, url, fileURL, database, text, plainText, utf8PlainText, commaSeparatedText,
    tabSeparatedText, json, xml, yaml, html, rtf, propertyList, pdf, epub, archive, zip, image, png, jpeg, gif, tiff,
    bmp, heic, webP, svg, audio, mp3, wav, mpeg4Audio, movie, mpeg4Movie, quickTimeMovie,
  ]
}
