import Foundation
import RoostStore

/// One entry of the history.
struct SaveReport: Report {
  struct Change: Encodable {
    let kind: String
    let model: String
    let properties: [String]
    let count: Int
    /// The first and the last key of each run.
    let keys: [[Key]]
  }

  private static let shownRuns: Int = 8

  let number: SaveNumber
  let content: String
  let time: String?
  let author: String?
  let program: String?
  let process: Int64?
  let changes: [Change]

  /// - Parameter names: The names of the catalog's parts by their numbers. A dropped one has only its number.
  init(_ entry: HistoryEntry, names: [Int: String]) {
    func name(_ id: Int) -> String { names[id] ?? "#\(id)" }
    number = entry.number
    content = entry.content.rawValue
    time = entry.time.flatMap { DateText.text(($0.timeIntervalSinceReferenceDate * 1000).rounded(.down) / 1000) }
    (author, program, process) = (entry.author, entry.program, entry.process)
    changes = entry.outlines.map { outline in
      Change(
        kind: "\(outline.group.kind)", model: name(outline.group.entity),
        properties: outline.group.properties.map(name),
        count: outline.count, keys: outline.runs.map { [$0.lowerBound, $0.upperBound - 1] })
    }
  }

  var lines: [String] {
    guard content == HistoryEntry.Content.changes.rawValue else {
      return ["\(number)  \(content == HistoryEntry.Content.gap.rawValue ? "(a gap: no record is kept)" : "(damaged)")"]
    }
    let title: [String?] = [
      String(number), time.map { $0.prefix(19) + "Z" }, "\(program ?? "")[\(process ?? 0)]", author.map { "by \($0)" },
    ]
    return [title.compactMap { $0 }.joined(separator: "  ")]
      + changes.map { change in
        let runs: [String] = change.keys.prefix(Self.shownRuns).map {
          $0[0] == $0[1] ? "\($0[0])" : "\($0[0])-\($0[1])"
        }
        let keys: String = runs.joined(separator: ", ") + (change.keys.count > runs.count ? ", …" : "")
        let properties: String = change.kind == "update" ? " (\(change.properties.joined(separator: ", ")))" : ""
        return "  \(change.kind) \(change.count.grouped) \(change.model)\(properties): \(keys)"
      }
  }
}
