import Foundation
import RoostStore

/// Gathers how often each term stands in each match, and scores the matches by BM25.
///
/// The store and memory only count, and all arithmetic is here. So a score is the same on every store, before a save as
/// after it.
struct Ranking {
  private static let saturation: Double = 1.2
  private static let lengthWeight: Double = 0.75

  /// The terms that the scores depend on. Any others only decide what matches.
  let terms: [SearchTerm]
  private let texts: [SearchedText]
  private let query: SearchQuery
  private(set) var matches: [Match] = []
  /// For each match, the words of each text and then, term by term, its occurrences in each text.
  private var counts: [Int32] = []

  init(_ query: SearchQuery, in texts: [SearchedText]) {
    (self.query, self.texts, terms) = (query, texts, Array(query.wanted.prefix(SearchTerm.mostWords)))
  }

  /// Takes in a row that the store has found, with its ``WordCounts``.
  mutating func add(_ match: Match, counted cells: Slice<Row>) {
    matches.append(match)
    for cell in cells { counts.append(Int32(clamping: cell.integer ?? 0)) }
  }

  /// Takes in a model, if it matches.
  mutating func add(_ match: Match, model: AnyObject) {
    let words: [String] = texts.map { $0.words(in: model) }
    guard query.matches(words) else { return }
    matches.append(match)
    counts += words.map { Int32(clamping: SearchWords.count(in: $0)) }
    for term in terms { counts += words.map { Int32(clamping: term.occurrences(in: $0)) } }
  }

  /// How much a term counts that `rows` of `total` have.
  static func rarity(rows: Int, of total: Int) -> Double {
    log(1 + (Double(max(total - rows, 0)) + 0.5) / (Double(rows) + 0.5))
  }

  /// One for each of ``matches``.
  func scores(rarities: [Double]) -> [Double] {
    let (width, stride): (Int, Int) = (texts.count, (terms.count + 1) * texts.count)
    var scores: [Double] = Array(repeating: 0, count: matches.count)
    for (text, weight) in texts.map(\.weight).enumerated() {
      let total: Int = matches.indices.reduce(0) { $0 + Int(counts[$1 * stride + text]) }
      let mean: Double = Double(max(total, 1)) / Double(matches.count)
      for match in matches.indices {
        let length: Double = Double(counts[match * stride + text]) / mean
        let damping: Double = Self.saturation * (1 - Self.lengthWeight + Self.lengthWeight * length)
        for term in terms.indices {
          let count = Double(counts[match * stride + (term + 1) * width + text])
          scores[match] += weight * rarities[term] * count * (Self.saturation + 1) / (count + damping)
        }
      }
    }
    return scores
  }
}
