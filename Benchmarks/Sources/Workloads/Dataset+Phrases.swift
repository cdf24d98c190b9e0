/// Two words and a number. The words are listed alphabetically, so the natural order is known without comparing text.
private struct Phrase: Comparable {
  /// One in ten is accented.
  static let firstWords: [String] = [
    "amber", "Autumn", "bitter", "Bright", "calm", "Crème", "crimson", "Dark", "distant", "Early", "élan", "Faded",
    "gentle", "Golden", "hollow", "Lonely", "quiet", "Silver", "wild", "Young",
  ]
  static let secondWords: [String] = [
    "bridge", "Canyon", "field", "Forest", "garden", "Harbour", "island", "Meadow", "orchard", "River", "valley",
  ]

  let first: Int
  let second: Int
  let number: Int

  init(number: Int) {
    let pair: Int = Dataset.scatter(number, below: Self.firstWords.count * Self.secondWords.count)
    (first, second) = pair.quotientAndRemainder(dividingBy: Self.secondWords.count)
    self.number = number
  }

  var text: String { "\(Self.firstWords[first]) \(Self.secondWords[second]) \(number)" }

  static func < (left: Phrase, right: Phrase) -> Bool {
    (left.first, left.second, left.number) < (right.first, right.second, right.number)
  }
}

extension Dataset {
  /// One sort with a limit is too short to time well.
  package static let limitedSortCount: Int = 10
  /// Each differs in case from what it finds and touches no accent, so `LIKE` finds the same rows.
  package static let searchTerms: [String] = [
    "river", "GARDEN", "golden f", "harbour 1", "LONELY", "absent", "Orchard", "dark meadow", "77", "ISLAND 9",
  ]

  package func phrases() -> [String] { unsortedPhrases().map(\.text) }
  package func phrasesInNaturalOrder() -> [String] { unsortedPhrases().sorted().map(\.text) }
  package func phrasesInBinaryOrder() -> [String] { phrases().sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) } }

  private func unsortedPhrases() -> [Phrase] {
    let count: Int = scaled(100_000)
    return (0..<count).map { Phrase(number: Self.scatter($0, below: count)) }
  }
}
