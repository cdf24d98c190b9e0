import Foundation
import RoostStore

/// The rows of one model as CSV (RFC 4180), in the form that spreadsheets open rightly.
///
/// A spreadsheet runs text that looks like a formula, and rewrites text that looks like a number or a date, in quotes or
/// not. Such text gets an apostrophe before it. So does text that begins with one, so that the mark can be taken off again.
struct Spreadsheet {
  private struct Column {
    let title: String
    let cell: (Row) throws -> String
  }

  /// Without it Excel reads UTF-8 in the system's own code page.
  private static let byteOrderMark: String = "\u{FEFF}"
  /// A spreadsheet's numbers keep this many digits.
  private static let exactDigits: Int = 15

  private var columns: [Column] = [Column(title: Names.key) { Self.cell(for: .integer($0[0].integer ?? 0)) }]

  init(_ entity: Catalog.Entity, in table: StoredTable, of catalog: Catalog) {
    if let place = table.index(ofColumn: Names.entity) {
      columns.append(Column(title: ModelLine.model) { Self.cell(forText: $0[place].text ?? "") })
    }
    for owner in catalog.lineage(of: entity.name).dropLast() + catalog.family(of: entity.name) {
      for attribute in owner.attributes where !attribute.isRetired {
        guard let start = table.index(ofColumn: attribute.columns[0].name) else { continue }
        columns += Self.columns(of: attribute, label: "\(owner.name).\(attribute.name)", from: start)
      }
      for relationship in owner.relationships where !relationship.isRetired && relationship.link.kind == .ownerColumn {
        guard let place = table.index(ofColumn: relationship.link.member) else { continue }
        columns.append(
          Column(title: relationship.name) { $0[place].integer.map { Self.cell(for: .integer($0)) } ?? "" })
      }
    }
  }

  var header: String { Self.byteOrderMark + Self.line(columns.map { Self.cell(forText: $0.title) }) }

  func line(for row: Row) throws -> String { Self.line(try columns.map { try $0.cell(row) }) }

  private static func line(_ cells: [String]) -> String { cells.joined(separator: ",") + "\r\n" }

  /// A struct has a column for each member.
  private static func columns(of attribute: Catalog.Attribute, label: String, from start: Int) -> [Column] {
    let values: [Catalog.Column] = attribute.columns.filter { $0.role == .value }
    return (values.isEmpty ? attribute.columns : values).map { column in
      let isFloat: Bool = attribute.form?.isFloat(at: column.path[...]) == true
      return Column(title: ([attribute.name] + column.path).joined(separator: ".")) { row in
        do {
          let value: CodedValue? = try attribute.columns.gather(from: row, at: start)?[path: column.path]
          if isFloat, case .real(let number)? = value, number.isFinite { return Float(number).description }
          return value.map(cell(for:)) ?? ""
        } catch {
          throw CommandError(
            "\(label) cannot be read in the row with key \(row[0].integer ?? 0).",
            remedy: "Run roost check to list such rows, and correct them with SQL.")
        }
      }
    }
  }

  // MARK: - Cells

  private static func cell(for value: CodedValue) -> String {
    switch value {
    case .null: ""
    case .bool(let value): value ? "TRUE" : "FALSE"
    case .integer(let number): cell(forNumber: String(number))
    case .unsigned(let number): cell(forNumber: String(number))
    case .decimal(let number): number.isNaN ? "NaN" : cell(forNumber: number.description)
    case .number(let digits): cell(forNumber: digits)
    case .real(let number): number.isFinite ? number.description : cell(forText: number.description)
    case .string(let text), .word(let text): cell(forText: text)
    case .date(let date):
      // Spreadsheets have no time zones, and take a date with one for text.
      DateText.text(date.timeIntervalSinceReferenceDate).map { String($0.replacing("T", with: " ").dropLast()) }
        ?? cell(for: .real(date.timeIntervalSinceReferenceDate))
    case .uuid(let uuid): cell(forText: uuid.uuidString)
    case .data(let data): cell(forText: data.base64EncodedString())
    case .url(let url): cell(forText: url.absoluteString)
    case .array, .object: cell(forText: value.json)
    }
  }

  private static func cell(forNumber digits: String) -> String {
    digits.drop { "-0.".contains($0) }.count(where: \.isNumber) > exactDigits ? "'" + digits : digits
  }

  /// Every text is in quotes, which tells an empty one from nil, and keeps it whole whatever separator a reader guesses.
  private static func cell(forText text: String) -> String {
    ((wouldChange(text) ? "'" : "") + text).quoted
  }

  private static func wouldChange(_ text: String) -> Bool {
    let visible: Substring.UnicodeScalarView = text[...].unicodeScalars.drop {
      $0.properties.isWhitespace || $0.value < 32
    }
    guard let first = visible.first else { return false }
    if "=+-@'＝＋－＠".unicodeScalars.contains(first) || ["\t", "\r", "\n"].contains(text.unicodeScalars.first) {
      return true
    }
    let words: [Substring] = text.lowercased().split { !$0.isLetter }
    guard visible.contains(where: { $0.properties.numericType != nil }) else {
      return words.count == 1 && ["true", "false"].contains(words[0])
    }
    return words.allSatisfy { word in
      ["e", "t", "am", "pm"].contains(word) || months.contains { word.count >= 3 && $0.hasPrefix(word) }
    }
  }

  private static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]
}

extension ValueForm {
  /// A `Float` is stored as a `Double`, whose digits would show 0.1 as 0.10000000149011612.
  fileprivate func isFloat(at path: ArraySlice<String>) -> Bool {
    switch self {
    case .optional(let form), .noted(_, let form): form.isFloat(at: path)
    case .members(let members): path.first.flatMap { members[$0] }?.isFloat(at: path.dropFirst()) ?? false
    default: self == .scalar("Float")
    }
  }
}
