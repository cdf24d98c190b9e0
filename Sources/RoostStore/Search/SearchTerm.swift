/// A word or a phrase that a search asks for, or rules out.
package struct SearchTerm: Hashable, Sendable {
  /// An index is asked for at most this many words at once. Asking for fewer only finds more candidates.
  package static let mostWords: Int = 32

  private static let quotes: Set<Character> = ["\"", "“", "”", "„", "‟", "«", "»", "「", "」", "＂"]

  /// What ends a term as a space does. Other punctuation, as in "e-mail" or "1.2", joins its words into a phrase.
  private static let stops: Set<Character> = [",", ";", "!", "?", "(", ")", "、", "。", "，", "；", "！", "？"]

  /// The term as it stands in ``SearchWords``. That of a prefix lacks the last space.
  package let needle: String
  package let isExcluded: Bool

  /// Reads what a person has typed. Any text is a search, although one without a word has no terms.
  ///
  /// - Parameter completesLastWord: Whether a word that the text ends in may be the start of a longer one.
  package static func terms(in text: String, completesLastWord: Bool) -> [SearchTerm] {
    var (terms, seen, rest): ([SearchTerm], Set<SearchTerm>, Substring) = ([], [], text[...])
    while let start = rest.firstIndex(where: { !$0.isWhitespace && !stops.contains($0) }) {
      rest = rest[start...]
      // Two dashes begin a command's option, or stand for a long dash.
      let isExcluded: Bool = rest.first == "-" && rest.dropFirst().first != "-"
      if isExcluded { rest.removeFirst() }
      // A quote opens a phrase only at the start of a term, and so not after a number of inches.
      let isQuoted: Bool = rest.first.map(quotes.contains) == true
      if isQuoted { rest.removeFirst() }
      let body: Substring = rest.prefix { isQuoted ? !quotes.contains($0) : !$0.isWhitespace && !stops.contains($0) }
      rest = rest[body.endIndex...]
      let isBeingTyped: Bool = completesLastWord && !isExcluded && rest.isEmpty && body.last?.isWhitespace == false
      if isQuoted { rest = rest.dropFirst() }
      let isPrefix: Bool = isBeingTyped || body.last == "*" || (isQuoted && rest.first == "*")
      let words: String = SearchWords.spaced(String(body))
      let term = SearchTerm(
        needle: isPrefix ? String(Substring(words.utf8.dropLast())) : words, isExcluded: isExcluded)
      if !words.isEmpty, seen.insert(term).inserted { terms.append(term) }
    }
    return terms
  }

  /// The term's words, each as a needle of its own.
  package var words: [SearchTerm] {
    let parts: [Substring.UTF8View] = needle.utf8.split(separator: UInt8(ascii: " "))
    return parts.enumerated().map { place, word in
      let end: String = isPrefix && place == parts.count - 1 ? "" : " "
      return SearchTerm(needle: " \(Substring(word))\(end)", isExcluded: isExcluded)
    }
  }

  package var isPrefix: Bool { needle.utf8.last != UInt8(ascii: " ") }

  /// The argument of ``Term/hasWords(index:argument:)``: single words with spaces between them, and a star after a prefix.
  /// They hold no ASCII but small letters and digits, so no database takes any of it for an operator.
  package static func argument(for words: some Sequence<SearchTerm>) -> Value {
    .text(
      words.map {
        String(Substring($0.needle.utf8.dropFirst().dropLast($0.isPrefix ? 0 : 1))) + ($0.isPrefix ? "*" : "")
      }
      .joined(separator: " "))
  }

  /// How often it stands in some ``SearchWords``, without overlapping itself.
  package func occurrences(in words: String) -> Int {
    var (needle, words): (String, String) = (needle, words)
    return needle.withUTF8 { needle in
      words.withUTF8 { words in
        var (count, next): (Int, Int) = (0, 0)
        while next + needle.count <= words.count {
          let isMatch: Bool = words[next + 1] == needle[1] && words[next...].starts(with: needle)
          (count, next) = isMatch ? (count + 1, next + needle.count) : (count, next + 1)
        }
        return count
      }
    }
  }
}
