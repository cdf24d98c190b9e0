import Foundation
import RoostStore

/// The first line of an export.
struct ExportHeader {
  /// The version of the export's format that this program writes, and the newest that it reads.
  static let version: Int = 1
  static let tag: String = "_roost"

  let identifier: String
  let catalog: Catalog

  func line() throws -> CodedValue {
    let members: [String: CodedValue] = [
      "export": .integer(Int64(Self.version)), "format": .integer(Int64(catalog.format)),
      "identifier": .string(identifier), "catalog": try CodedValue(encoding: catalog),
    ]
    return .object([Self.tag: .object(members)])
  }
}

extension ExportHeader {
  init(line: [String: CodedValue]) throws {
    guard let members = line[Self.tag]?.members, line.count == 1 else {
      throw BadLine(
        "this is not the header of an export" + (line[ModelLine.model] == nil ? "" : "; one made with --model has none")
      )
    }
    for (name, newest) in [("export", Self.version), ("format", Metadata.newestFormat)] {
      guard let number = members[name]?.integer, number >= 1 else { throw BadLine("\(name) is not a version number") }
      guard number > newest else { continue }
      throw StoreError(
        .newerFormat, "the \(name) version is \(number), and this program reads up to \(newest).",
        remedy: "Import it with a newer roost.")
    }
    guard let uuid = members["identifier"]?.string.flatMap(UUID.init(uuidString:)) else {
      throw BadLine("identifier is not a UUID")
    }
    identifier = uuid.uuidString
    catalog = try Catalog(untrusted: (members["catalog"] ?? .null).json)
  }
}

/// The last line of an export, by which a missing line shows.
enum ExportEnd {
  static let tag: String = "_end"
  static let count: String = "rows"

  static func line(rows: Int) -> CodedValue {
    .object([tag: .object([count: .integer(Int64(rows))])])
  }
}
