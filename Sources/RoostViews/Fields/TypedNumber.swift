/// A number as a person has typed it. Text that could mean two numbers is refused.
struct TypedNumber {
  struct Separators {
    let decimal: Character
    let grouping: Character?

    init(decimal: String?, grouping: String?) {
      (self.decimal, self.grouping) = (decimal?.first ?? ".", grouping?.first)
    }
  }

  /// More digits than any type of number holds.
  private static let longest: Int = 400

  let isNegative: Bool
  private let whole: String
  private let fraction: String
  private let separators: Separators

  /// Nil if there are no digits yet.
  ///
  /// - Parameter marks: What may stand before and after the digits, such as a currency's sign.
  init?(_ typed: String, separators: Separators, marks: String) throws(TypingProblem) {
    guard typed.dropFirst(Self.longest).isEmpty else { throw TypingProblem(message: "This number is too long.") }
    // Direction marks come along when a number is copied.
    let text = String(typed.unicodeScalars.filter { $0.properties.generalCategory != .format })
    let before: Substring = text.prefix { !$0.isDigit }
    let after = String(text.dropFirst(before.count).reversed().prefix { !$0.isDigit }.reversed())
    let signs: Int = (before + after).count { "-−(".contains($0) }
    guard signs <= 1,
      (before + after).allSatisfy({
        $0.isWhitespace || "+-−.,".contains($0) || (marks + [separators.decimal]).contains($0)
      })
    else { throw TypingProblem(message: "Type a number.") }
    guard before.count < text.count else { return nil }
    var body: Substring = text.dropFirst(before.count).dropLast(after.count)
    // As in ".5", but not in "kr.5".
    if let last = before.last, [".", ",", separators.decimal].contains(last), before.dropLast().last?.isLetter != true {
      body = "0\(last)" + body
    }
    (whole, fraction) = try Self.split(body, at: separators)
    (isNegative, self.separators) = (signs == 1, separators)
  }

  var hasFraction: Bool { fraction.contains { $0 != "0" } }

  /// The text of another number, with this one's digits in place of its own.
  func dressed(as sample: String) -> String {
    let (before, after): (Substring, String) = (
      sample.prefix { !$0.isDigit }, String(sample.reversed().prefix { !$0.isDigit }.reversed())
    )
    return before + whole + (hasFraction ? "\(separators.decimal)\(fraction)" : "") + after
  }

  private static func split(_ body: Substring, at separators: Separators) throws(TypingProblem) -> (String, String) {
    var groups: [String] = body.split(omittingEmptySubsequences: false) { !$0.isDigit }.map {
      $0.compactMap { $0.wholeNumberValue.map(String.init) }.joined()
    }
    var marks: [Character] = body.filter { !$0.isDigit }
    guard
      marks.allSatisfy({
        $0.isWhitespace || ".,'’".contains($0) || [separators.decimal, separators.grouping].contains($0)
      })
    else { throw TypingProblem(message: "Type a number.") }
    var fraction: String = ""
    // Where a point or a comma has no meaning of its own, it can only stand before decimals, unless three digits follow.
    if let last = marks.last,
      last == separators.decimal || (".,".contains(last) && last != separators.grouping && groups.last?.count != 3)
    {
      marks.removeLast()
      fraction = groups.removeLast()
    }
    let areMarksGrouping: Bool = marks.allSatisfy { $0 == separators.grouping || $0.isWhitespace || "'’".contains($0) }
    // India has groups of two before the last.
    let areGroupsWhole: Bool =
      groups.count == 1
      || ((1...3).contains(groups[0].count) && groups[0].first != "0" && groups.last?.count == 3
        && groups.dropFirst().allSatisfy { (2...3).contains($0.count) })
    guard areMarksGrouping, areGroupsWhole else {
      throw TypingProblem(
        message:
          "This could be more than one number. Put “\(separators.decimal)” before decimals, and nothing between digits."
      )
    }
    return (groups.joined(), fraction)
  }
}

extension Character {
  /// In any script.
  fileprivate var isDigit: Bool {
    unicodeScalars.count == 1 && unicodeScalars.first?.properties.numericType == .decimal
  }
}
