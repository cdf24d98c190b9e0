/// Follows the quotes and comments of a program's SQL, to catch the mistakes that a database would take in silence.
///
/// It is no guard against writing: the database sees to that.
struct SQLScanner {
  private enum Place: Equatable {
    case code
    case quotes(Unicode.Scalar)
    case lineComment, blockComment
  }

  private var place: Place = .code
  private var hasEnded: Bool = false
  /// For each depth of parentheses, whether it is between a `SELECT` and its `FROM`.
  private var listsResults: [Bool] = [false]
  private var word: String = ""

  /// Throws unless a name or a value can stand at this point.
  func requireCode() throws {
    guard place == .code, !hasEnded else {
      throw StoreError.invalidSQL(
        "The SQL has an interpolation within quotes or a comment, or after its end.",
        remedy: #"Values are bound and need no quotes: write LIKE \("%" + text + "%") in place of LIKE '%\(text)%'."#)
    }
  }

  /// Whether what follows `sql`, all that has been kept so far, begins one of the results of a `SELECT`.
  func isAtStartOfResult(after sql: String) -> Bool {
    let words: [Substring] = sql.suffix(32).split(whereSeparator: \.isWhitespace)
    return listsResults.last == true
      && words.last.map { $0.last == "," || ["SELECT", "DISTINCT"].contains(where: $0.uppercased().hasSuffix) } == true
  }

  /// The next stretch of text, without its comments and a closing semicolon.
  mutating func scan(_ text: String) throws -> String {
    var (kept, rest) = (String.UnicodeScalarView(), text.unicodeScalars[...])
    while let scalar = rest.popFirst() {
      switch (place, scalar, rest.first) {
      case (_, "\0", _): throw StoreError.invalidSQL("The SQL holds a NUL.")
      case (.lineComment, "\n", _): place = .code
      case (.blockComment, "*", "/"): (place, rest) = (.code, rest.dropFirst())
      case (.lineComment, _, _), (.blockComment, _, _): break
      case (.quotes(let quote), _, _):
        if scalar == quote { place = .code }
        kept.append(scalar)
      case (.code, "-", "-"), (.code, "/", "*"):
        (place, rest) = (scalar == "-" ? .lineComment : .blockComment, rest.dropFirst())
        kept.append(" ")
      case (.code, ";", _): hasEnded = true
      case (.code, _, let next):
        try requireOrdinary(scalar, after: kept.last, before: next)
        followClauses(past: scalar)
        if scalar == "'" || scalar == "\"" { place = .quotes(scalar) }
        kept.append(scalar)
      }
    }
    return String(kept)
  }

  private mutating func followClauses(past scalar: Unicode.Scalar) {
    guard !scalar.properties.isXIDContinue else { return word.unicodeScalars.append(scalar) }
    let keyword: String = exchange(&word, with: "").uppercased()
    if keyword == "SELECT" || keyword == "FROM" { listsResults[listsResults.count - 1] = keyword == "SELECT" }
    if scalar == "(" {
      listsResults.append(false)
    } else if scalar == ")", listsResults.count > 1 {
      listsResults.removeLast()
    }
  }

  private func requireOrdinary(_ scalar: Unicode.Scalar, after last: Unicode.Scalar?, before next: Unicode.Scalar?)
    throws
  {
    guard !hasEnded || scalar.properties.isWhitespace else {
      throw StoreError.invalidSQL("The SQL has more than one statement.", remedy: "Fetch each by itself.")
    }
    let beginsName: Bool = (scalar == "@" || (scalar == ":" && last != ":")) && next?.properties.isXIDContinue == true
    guard scalar != "?", scalar != "$", !beginsName else {
      throw StoreError.invalidSQL(
        "The SQL has a placeholder of its own.", remedy: #"Interpolate the value, as in \(limit)."#)
    }
  }
}
