import RoostStore

/// A stretch of a text, and the places in it that a search has found. An addition to Apple's API.
public struct SearchSnippet: Hashable, Sendable {
  /// The original's own characters, with "…" where it is cut. It holds no markup.
  public let text: String
  /// The ranges of ``text`` to highlight. They are in order, and do not overlap.
  public let ranges: [Range<String.Index>]

  private typealias Word = (word: Substring.UTF8View, range: Range<String.Index>)

  /// One occurrence of a term, by the places of its words.
  private struct Find {
    let term: Int
    let words: Range<Int>
  }

  init(of original: String, showing terms: ArraySlice<SearchTerm>, maximumWords: Int) {
    let words: [Word] = SearchWords.located(in: original)
    let finds: [Find] = terms.enumerated().flatMap { number, term in
      Self.places(of: term, in: words).map { Find(term: number, words: $0) }
    }.sorted { $0.words.lowerBound < $1.words.lowerBound }
    let window: Range<Int> = Self.window(over: finds, size: min(maximumWords, words.count), among: words.count)
    let start: String.Index = window.lowerBound == 0 ? original.startIndex : words[window.lowerBound].range.lowerBound
    let end: String.Index =
      window.upperBound == words.count ? original.endIndex : words[window.upperBound - 1].range.upperBound
    let opening: String = start == original.startIndex ? "" : "…"
    let text: String = opening + original[start..<end] + (end == original.endIndex ? "" : "…")
    func moved(_ index: String.Index) -> String.Index {
      text.utf8.index(text.startIndex, offsetBy: opening.utf8.count + original.utf8.distance(from: start, to: index))
    }
    var ranges: [Range<String.Index>] = []
    for find in finds where find.words.overlaps(window) {
      let shown: Range<Int> = find.words.clamped(to: window)
      let range: Range<String.Index> =
        moved(words[shown.lowerBound].range.lowerBound)..<moved(words[shown.upperBound - 1].range.upperBound)
      if let last = ranges.last, range.lowerBound <= last.upperBound {
        ranges[ranges.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
      } else {
        ranges.append(range)
      }
    }
    (self.text, self.ranges) = (text, ranges)
  }

  private static func places(of term: SearchTerm, in words: [Word]) -> [Range<Int>] {
    let wanted: [Substring.UTF8View] = term.needle.utf8.split(separator: UInt8(ascii: " "))
    guard wanted.count <= words.count else { return [] }
    return (0...(words.count - wanted.count)).filter { start in
      wanted.indices.allSatisfy { place in
        let word: Substring.UTF8View = words[start + place].word
        return term.isPrefix && place == wanted.count - 1
          ? word.starts(with: wanted[place]) : word.elementsEqual(wanted[place])
      }
    }.map { $0..<($0 + wanted.count) }
  }

  /// The first window with the most distinct terms, with its spare words on both sides of them.
  private static func window(over finds: [Find], size: Int, among count: Int) -> Range<Int> {
    var (best, mostTerms): (Range<Int>, Int) = (0..<size, 0)
    var (counts, next): ([Int: Int], Int) = ([:], 0)
    for (place, first) in finds.enumerated() {
      while next < finds.count, next == place || finds[next].words.upperBound <= first.words.lowerBound + size {
        counts[finds[next].term, default: 0] += 1
        next += 1
      }
      if counts.count > mostTerms {
        let end: Int = finds[place..<next].map(\.words.upperBound).max() ?? 0
        let spare: Int = max(size - (end - first.words.lowerBound), 0)
        let start: Int = min(max(first.words.lowerBound - spare / 2, 0), count - size)
        (best, mostTerms) = (start..<(start + size), counts.count)
      }
      counts[first.term] = counts[first.term].flatMap { $0 > 1 ? $0 - 1 : nil }
    }
    return best
  }
}
