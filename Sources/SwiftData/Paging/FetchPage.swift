import Foundation
import RoostStore

/// Some of the models that a descriptor selects, and the way to the next ones. An addition to Apple's API.
public struct FetchPage<Model: PersistentModel> {
  /// At most as many as the descriptor's `fetchLimit`.
  public let models: [Model]
  /// Nil if no model follows.
  public let next: FetchCursor?
}

/// A place among sorted models, which stays valid while models are inserted and deleted. An addition to Apple's API.
///
/// It is coded as one string that is safe in a URL, and which is also its `description`. That string holds the last
/// model's values for the sort, and does not hide them.
public struct FetchCursor: Codable, Hashable, Sendable, LosslessStringConvertible {
  struct Content: Codable, Hashable {
    /// A checksum of the model's name and the sort.
    let sort: String
    /// The JSON of each value that the sort compares.
    let values: [String?]
    /// The last key that has been seen among the rows with those values.
    let key: Key
    /// The last model, if it had no row yet.
    let unsaved: PersistentIdentifier?
  }

  private static let padding: UInt8 = UInt8(ascii: "=")
  /// The two letters of Base64 that a URL would change, and their stand-ins, either way round.
  private static let swapped: [UInt8: UInt8] = Dictionary(uniqueKeysWithValues: zip("+/-_".utf8, "-_+/".utf8))

  let content: Content

  init(_ content: Content) {
    self.content = content
  }

  /// Base64 of the content's JSON, in the alphabet for URLs.
  public var description: String {
    let base64: Data = Data(((try? CodedValue(encoding: content).json) ?? "").utf8).base64EncodedData()
    return String(decoding: base64.compactMap { $0 == Self.padding ? nil : Self.swapped[$0] ?? $0 }, as: UTF8.self)
  }

  /// Nil unless the text is a cursor's `description`.
  public init?(_ description: String) {
    let padding: Repeated<UInt8> = repeatElement(Self.padding, count: (4 - description.utf8.count % 4) % 4)
    let json: [UInt8]? = Data(base64Encoded: Data(description.utf8.map { Self.swapped[$0] ?? $0 } + padding)).map(
      Array.init)
    guard let content = try? json?.withUnsafeBufferPointer({ try CodedValue(json: $0).decode(Content.self) }) else {
      return nil
    }
    self.content = content
  }

  public init(from decoder: any Decoder) throws {
    let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    guard let cursor = FetchCursor(try container.decode(String.self)) else {
      throw DecodingError.dataCorruptedError(in: container, debugDescription: "The text is not that of a FetchCursor.")
    }
    self = cursor
  }

  public func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    try container.encode(description)
  }
}
