import Foundation

/// Some lines of text.
public struct Text: Equatable, Sendable {
  /// A way to show a date.
  public struct DateStyle: Hashable, Sendable {
    private let name: String

    public static let date: Self = Self(name: "date")
    public static let time: Self = Self(name: "time")
    /// The time between the date and now, in words.
    public static let relative: Self = Self(name: "relative")
    /// The same in one unit, with a sign.
    public static let offset: Self = Self(name: "offset")
    /// The same as a clock shows it.
    public static let timer: Self = Self(name: "timer")
  }

  /// Names the looks of a line under or through a text.
  public enum LineStyle {
    /// Each is drawn solid.
    public enum Pattern: Sendable {
      case solid, dot, dash, dashDot, dashDotDot
    }
  }

  /// Upper or lower case.
  public enum Case: Hashable, Sendable {
    case uppercase, lowercase
  }

  /// Where a text that does not fit is cut short.
  public enum TruncationMode: Hashable, Sendable {
    case head, tail, middle
  }

  private(set) var runs: [Run]

  /// Creates a text from a literal.
  public init(_ key: LocalizedStringKey, tableName: String? = nil, bundle: Bundle? = nil, comment: StaticString? = nil)
  {
    runs = key.runs
  }

  @_disfavoredOverload
  public init(_ content: some StringProtocol) {
    self.init(verbatim: String(content))
  }

  /// Creates a text that shows a string as it is.
  public init(verbatim content: String) {
    runs = [Run(string: content)]
  }

  /// Creates a text that shows the characters of an attributed string.
  @_disfavoredOverload
  public init(_ attributedContent: AttributedString) {
    self.init(verbatim: String(attributedContent.characters))
  }

  /// Creates a text that shows a symbol or a picture, to join to others.
  public init(_ image: Image) {
    runs = [Run(string: "", image: image)]
  }

  /// Creates the text of a formatted value. Unless the format has a locale of its own, it takes the view's.
  public init<Format: FormatStyle>(_ input: Format.FormatInput, format: Format) where Format.FormatOutput == String {
    runs = [Run { $0.applied(to: format).format(input) }]
  }

  public init(_ subject: Any, formatter: Formatter) {
    runs = [Run { $0.applied(to: formatter).string(for: subject) ?? String(describing: subject) }]
  }

  /// Creates the text of a date.
  public init(_ date: Date, style: DateStyle) {
    switch style {
    case .date: self.init(date, format: Date.FormatStyle(date: .long))
    case .time: self.init(date, format: Date.FormatStyle(time: .shortened))
    default: self.init(runs: [Run(ticks: true) { Self.span(to: date, style: style, in: $0) }])
    }
  }

  /// Creates the text of a span of time.
  public init(_ dates: ClosedRange<Date>) {
    self.init(dates.lowerBound..<dates.upperBound, format: Date.IntervalFormatStyle())
  }

  init(runs: [Run]) {
    self.runs = runs
  }

  private static func span(to date: Date, style: DateStyle, in conventions: Conventions) -> String {
    let span: Duration = .seconds(abs(date.timeIntervalSinceNow).rounded())
    guard style != .timer else {
      return span.formatted(.time(pattern: span < .seconds(3600) ? .minuteSecond : .hourMinuteSecond))
    }
    let format: Duration.UnitsFormatStyle = .units(
      allowed: [.weeks, .days, .hours, .minutes, .seconds], width: style == .offset ? .wide : .abbreviated,
      maximumUnitCount: style == .offset ? 1 : 2)
    return (style != .offset ? "" : date > .now ? "-" : "+") + conventions.applied(to: format).format(span)
  }

  /// Joins two texts, each of which keeps its own look.
  public static func + (lhs: Text, rhs: Text) -> Text {
    var sum: Text = lhs
    sum.runs += rhs.runs
    return sum
  }

  var string: String { runs.map(\.string).joined() }

  /// Sets the font of the text.
  public func font(_ font: Font?) -> Text { applying(TextAttributes(font: font)) }
  /// Sets the weight of the text.
  public func fontWeight(_ weight: Font.Weight?) -> Text { applying(TextAttributes(weight: weight?.rawValue)) }
  /// Sets the family of the text.
  public func fontDesign(_ design: Font.Design?) -> Text { applying(TextAttributes(family: design?.family)) }
  /// Makes the text bold.
  public func bold(_ isActive: Bool = true) -> Text { fontWeight(isActive ? .bold : nil) }
  /// Makes the text italic.
  public func italic(_ isActive: Bool = true) -> Text { applying(TextAttributes(isItalic: isActive)) }
  /// Gives all characters one width.
  public func monospaced(_ isActive: Bool = true) -> Text { fontDesign(isActive ? .monospaced : nil) }
  /// Gives all digits one width.
  public func monospacedDigit() -> Text { applying(TextAttributes(hasTabularDigits: true)) }
  /// The older form of `foregroundStyle`.
  public func foregroundColor(_ color: Color?) -> Text { applying(TextAttributes(paint: color?.paint)) }
  /// Sets the colour of the text.
  public func foregroundStyle(_ style: some ShapeStyle) -> Text { applying(TextAttributes(paint: Paint(style))) }

  /// Draws a line under the text, in its colour.
  public func underline(_ isActive: Bool = true, pattern: Text.LineStyle.Pattern = .solid, color: Color? = nil) -> Text
  {
    applying(TextAttributes(isUnderlined: isActive))
  }

  /// Draws a line through the text, in its colour.
  public func strikethrough(_ isActive: Bool = true, pattern: Text.LineStyle.Pattern = .solid, color: Color? = nil)
    -> Text
  {
    applying(TextAttributes(isStruckThrough: isActive))
  }

  /// Adds room between the letters.
  public func tracking(_ tracking: CGFloat) -> Text { applying(TextAttributes(tracking: tracking)) }

  /// The same as `tracking`.
  public func kerning(_ kerning: CGFloat) -> Text { tracking(kerning) }

  func applying(_ outer: TextAttributes) -> Text {
    var text: Text = self
    for index in runs.indices { text.runs[index].attributes.inherit(from: outer) }
    return text
  }
}
