import Foundation

/// Why typed text stands for no value.
struct TypingProblem: Error {
  let message: String
}

/// Writes values as text, and reads them back.
struct TextCoding<Value> {
  let write: (Value) -> String?
  private let parse: (String) -> Value?
  private let separators: TypedNumber.Separators

  /// Nil for text that is only the start of a number, such as a sign.
  func read(_ typed: String) throws(TypingProblem) -> Value? {
    guard Value.self is any Numeric.Type else {
      guard let value = parse(typed) else { throw TypingProblem(message: "This is not in the form that is needed.") }
      return value
    }
    // Foundation's parsers take "12,50" for 1250 and "12x" for 12. So they get only a clean number, dressed as they write one.
    func sample(_ number: Int) -> String? { Self.value(NSNumber(value: number)).flatMap(write) }
    let (positive, negative): (String, String?) = (sample(1) ?? "1", sample(-1))
    guard let number = try TypedNumber(typed, separators: separators, marks: positive + (negative ?? "")) else {
      return nil
    }
    if Value.self is any BinaryInteger.Type, number.hasFraction { throw TypingProblem(message: "Type a whole number.") }
    guard let sample = number.isNegative ? negative : positive else {
      throw TypingProblem(message: "This cannot be negative.")
    }
    guard let value = parse(number.dressed(as: sample)), (value as? any BinaryFloatingPoint)?.isFinite != false else {
      throw TypingProblem(message: "This number is out of range.")
    }
    return value
  }
}

extension TextCoding {
  init<Format: ParseableFormatStyle>(_ format: Format)
  where Format.FormatInput == Value, Format.FormatOutput == String {
    // Each of Foundation's styles has a locale, which no protocol offers.
    let locale: Locale = Mirror(reflecting: format).descendant("locale") as? Locale ?? .current
    self.init(
      write: format.format, parse: { try? format.parseStrategy.parse($0) },
      separators: TypedNumber.Separators(decimal: locale.decimalSeparator, grouping: locale.groupingSeparator))
  }

  init(_ formatter: NumberFormatter) {
    self.init(
      write: { Self.number($0).flatMap(formatter.string(from:)) },
      parse: { formatter.number(from: $0).flatMap(Self.value) },
      separators: TypedNumber.Separators(decimal: formatter.decimalSeparator, grouping: formatter.groupingSeparator))
  }

  private static func number(_ value: Value) -> NSNumber? {
    switch value {
    case let integer as any BinaryInteger:
      Int64(exactly: integer).map { NSNumber(value: $0) } ?? NSNumber(value: Double(integer))
    case let real as any BinaryFloatingPoint: NSNumber(value: Double(real))
    default: (value as? Decimal).map(NSDecimalNumber.init(decimal:))
    }
  }

  private static func value(_ number: NSNumber) -> Value? {
    switch Value.self {
    case let type as any BinaryInteger.Type: Int64(exactly: number).flatMap { type.init(exactly: $0) } as? Value
    case let type as any BinaryFloatingPoint.Type: type.init(number.doubleValue) as? Value
    default: Decimal(string: number.doubleValue.description) as? Value
    }
  }
}
