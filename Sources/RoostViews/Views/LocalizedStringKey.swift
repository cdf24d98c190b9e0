import Foundation

/// A string literal for the user to read. In the literal parts, and never in interpolated values, `**` marks bold text
/// and `^[…](inflect: true)` makes an English noun agree with the number before it.
public struct LocalizedStringKey: ExpressibleByStringInterpolation, Equatable, Sendable {
  /// Collects the parts of a literal.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var runs: [Text.Run] = []
    /// The run that holds a `**` which has no partner yet.
    private var boldStart: Int?
    /// Where the phrase that is to be inflected begins.
    private var phraseStart: Int?

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: String) {
      guard literal.utf8.contains(where: { "*^]".utf8.contains($0) }) else { return append(literal) }
      var rest: Substring = literal[...]
      while let match = rest.firstMatch(of: #/\*\*|\^\[|\]\(inflect: true\)/#) {
        append(String(rest[..<match.range.lowerBound]))
        rest = rest[match.range.upperBound...]
        switch match.output {
        case "^[": phraseStart = runs.count
        case "**": toggleBold()
        default: inflect()
        }
      }
      append(String(rest))
    }

    /// Adds a value's description.
    public mutating func appendInterpolation<Value>(_ value: Value) {
      append(String(describing: value))
    }

    /// Adds a number, with its digits in groups.
    public mutating func appendInterpolation(_ value: some BinaryInteger) {
      guard value.magnitude >= 1000, let number = Int64(exactly: value) else { return append(String(value)) }
      appendInterpolation(number, format: IntegerFormatStyle<Int64>.number)
    }

    /// Adds a number with six decimals, as Apple's does.
    public mutating func appendInterpolation(_ value: some BinaryFloatingPoint) {
      appendInterpolation(Double(value), format: FloatingPointFormatStyle<Double>.number.precision(.fractionLength(6)))
    }

    /// Adds a value in a `printf` format.
    public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
      runs.append(Text.Run { String(format: specifier, locale: $0.numbers, value) })
    }

    /// Adds a formatted value.
    public mutating func appendInterpolation<Format: FormatStyle>(_ input: Format.FormatInput, format: Format)
    where Format.FormatOutput == String {
      appendInterpolation(Text(input, format: format))
    }

    /// Adds what a formatter makes of a value.
    public mutating func appendInterpolation(_ subject: Any, formatter: Formatter?) {
      appendInterpolation(formatter.map { Text(subject, formatter: $0) } ?? Text(String(describing: subject)))
    }

    /// Adds a date.
    public mutating func appendInterpolation(_ date: Date, style: Text.DateStyle) {
      appendInterpolation(Text(date, style: style))
    }

    /// Adds a text, which keeps its own look.
    public mutating func appendInterpolation(_ text: Text) {
      runs += text.runs
    }

    /// Adds a symbol or a picture.
    public mutating func appendInterpolation(_ image: Image) {
      appendInterpolation(Text(image))
    }

    private mutating func append(_ string: String) {
      if !string.isEmpty { runs.append(Text.Run(string: string)) }
    }

    private mutating func toggleBold() {
      guard let start = boldStart, start + 1 < runs.count else {
        boldStart = runs.count
        return append("**")
      }
      (boldStart, runs[start].string) = (nil, "")
      for index in start..<runs.count { runs[index].attributes.weight = Font.Weight.bold.rawValue }
    }

    private mutating func inflect() {
      guard let start = exchange(&phraseStart, with: nil), start < runs.count else { return }
      guard runs[start...].map(\.string).joined().split(separator: " ").first != "1" else { return }
      runs[runs.count - 1].string = EnglishPlural.of(runs[runs.count - 1].string)
    }
  }

  let runs: [Text.Run]

  public init(_ value: String) {
    self.init(stringLiteral: value)
  }

  public init(stringLiteral value: String) {
    var parts = StringInterpolation(literalCapacity: 0, interpolationCount: 0)
    parts.appendLiteral(value)
    self.init(stringInterpolation: parts)
  }

  public init(stringInterpolation: StringInterpolation) {
    runs = stringInterpolation.runs.filter { !$0.string.isEmpty || $0.image != nil }
  }
}
