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
  /// For each match, the length of each text and then, term by term, its occurrences in each text.
  private var counts: [Int32] = []

  init(_ query: SearchQuery, in texts: [SearchedText]) {
    (self.query, self.texts, terms) = (query, texts, Array(query.wanted.prefix(SearchTerm.mostWords)))
  }

  /// The columns for ``add(_:measured:)``. Nil if the query has more terms than a statement should take.
  func measures(of words: [Term], translator: Translator) -> [Term]? {
    guard query.wanted.count + query.excluded.count <= SearchTerm.mostWords else { return nil }
    return words.map { .call(.byteCount, [$0]) }
      + (terms + query.excluded).flatMap { term -> [Term] in
        let needle: Term = translator.argument(.text(term.needle), .text)
        return words.map { .call(.occurrences, [$0, needle]) }
      }
  }

  /// Takes in a row that has the words of each term, unless it lacks a phrase or has what is ruled out.
  mutating func add(_ match: Match, measured cells: Row) {
    let width: Int = texts.count
    for term in 0..<(cells.count / width - 1) {
      let isFound: Bool = (0..<width).contains { cells[(term + 1) * width + $0].integer ?? 0 > 0 }
      guard isFound == (term < terms.count) else { return }
    }
    matches.append(match)
    for place in 0..<(terms.count + 1) * width { counts.append(Int32(clamping: cells[place].integer ?? 0)) }
  }

  /// Takes in a model, if it matches.
  mutating func add(_ match: Match, model: AnyObject) {
    let words: [String] = texts.map { $0.words(in: model) }
    guard query.matches(words) else { return }
    matches.append(match)
    counts += words.map { Int32(clamping: $0.utf8.count) }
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
