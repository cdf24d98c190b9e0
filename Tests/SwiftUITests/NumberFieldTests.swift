import SwiftUI
import Testing

/// What is typed is stored as the number that was meant, or refused with a reason.
@MainActor @Suite struct NumberFieldTests {
  private static let original = 77.0

  private func field<Format: ParseableFormatStyle>(
    _ value: Box<Format.FormatInput>, _ format: Format, in locale: String
  )
    -> HeadlessHost where Format.FormatOutput == String
  {
    show { TextField("N", value: value.binding, format: format).environment(\.locale, Locale(identifier: locale)) }
  }

  private func typeKeyByKey(_ text: String, in host: HeadlessHost) throws {
    for length in 1...text.count { try host.type(String(text.prefix(length)), into: "N") }
  }

  @Test(arguments: [
    ("en_US", "1,250.5", 1250.5), ("en_US", " -.5 ", -0.5), ("en_US", "1 250", 1250), ("en_US", "12.", 12),
    ("en_US", "−3", -3), ("en_US", "１２", 12), ("de_DE", "12,50", 12.5), ("de_DE", "1.250", 1250),
    ("de_DE", "1.250.000,25", 1_250_000.25), ("fr_FR", "1 250,5", 1250.5), ("fr_FR", "12.50", 12.5),
    ("de_CH", "1'250.5", 1250.5), ("en_IN", "12,34,567", 1_234_567), ("ar_EG", "١٢٫٥", 12.5), ("sv_SE", "-3,5", -3.5),
  ])
  func aNumberIsReadAsItsLocaleWritesIt(locale: String, typed: String, number: Double) throws {
    let value = Box(Self.original)
    let host = field(value, .number, in: locale)
    try typeKeyByKey(typed, in: host)
    #expect(value.value == number && host.texts == [typed])
  }

  @Test(arguments: [
    ("en_US", "12,50"), ("en_US", "1,2500"), ("en_US", "0,125"), ("en_US", ",5"), ("en_US", "1.2.3"), ("en_US", "12x"),
    ("en_US", "1e5"), ("en_US", "1-2"), ("en_US", "1 2"), ("en_US", "--1"), ("en_US", "5%"), ("de_DE", "12.50"),
    ("de_DE", "1,250.5"), ("fr_FR", "1.250"), ("en_US", String(repeating: "9", count: 350)),
  ])
  func anythingElseLeavesTheValueAndSaysWhy(locale: String, typed: String) throws {
    let value = Box(Self.original)
    let host = field(value, .number, in: locale)
    try typeKeyByKey(typed, in: host)
    #expect(value.value == Self.original && host.texts.count == 2 && host.texts[0] == typed)
  }

  @Test(arguments: ["en_US", "de_DE", "fr_FR", "de_CH", "pt_BR", "da_DK", "he_IL", "ar_EG", "ja_JP", "en_IN", "nl_NL"])
  func whatAFieldShowsReadsBackAsItself(locale: String) throws {
    func check<Format: ParseableFormatStyle>(
      _ format: Format, _ number: Format.FormatInput, _ other: Format.FormatInput
    ) throws
    where Format.FormatOutput == String, Format.FormatInput: Equatable {
      let value = Box(number)
      let host = field(value, format, in: locale)
      let shown = try host.value(of: "N")
      value.value = other
      try host.type(shown, into: "N")
      #expect(value.value == number, "\(shown) \(host.texts)")
    }
    for code in ["EUR", "USD", "DKK", "CHF"] { try check(Decimal.FormatStyle.Currency(code: code), -1_234_567.25, 1) }
    try check(FloatingPointFormatStyle<Double>.Currency(code: "BRL"), 0.5, 1)
    try check(FloatingPointFormatStyle<Double>.Percent(), 12.5, 1)
    try check(IntegerFormatStyle<Int>(), -9_007_199_254_740_993, 1)
  }

  @Test func noButtonButOneForLeavingWorksWhileAFieldRefusesItsText() throws {
    let (value, isOpen, log) = (Box(Self.original), Box(true), Log())
    let host = show {
      Button("Behind") { log.add("behind") }.sheet(isPresented: isOpen.binding) {
        TextField("N", value: value.binding, format: .number).environment(\.locale, Locale(identifier: "en_US")).toolbar
        {
          ToolbarItem(placement: .cancellationAction) { Button("Leave") { log.add("leave") } }
          ToolbarItem { Button("Save") { log.add("save \(value.value)") } }
        }
      }
    }
    try host.type("12,50", into: "N")
    for button in ["Save", "Leave"] { try host.tap(button) }
    try host.type("12.50", into: "N")
    try host.tap("Save")
    try host.type("x", into: "N")
    try host.dismiss()
    try host.tap("Behind")
    isOpen.value = true
    try host.tap("Save")
    #expect(log.take() == ["leave", "save 12.5", "behind", "save 12.5"])
  }

  @Test func aPriceNeedsNoSignAndAnIntegerTakesNoFraction() throws {
    let (price, count) = (Box<Decimal>(1), Box<UInt8>(1))
    try field(price, .currency(code: "EUR"), in: "de_DE").type("12,50", into: "N")
    #expect(price.value == 12.5)
    let host = field(count, .number, in: "en_US")
    for (typed, reason) in [("2.5", "whole"), ("-2", "negative"), ("256", "range")] {
      try host.type(typed, into: "N")
      #expect(count.value == 1 && host.texts.last?.contains(reason) == true, "\(typed)")
    }
  }

  @Test func emptyingAFieldGivesNilOrElseTheValueThatItHad() throws {
    let (optional, required) = (Box<Int?>(125), Box(125))
    let host = show {
      TextField("Optional", value: optional.binding, format: .number)
      TextField("Required", value: required.binding, format: .number)
    }
    for name in ["Optional", "Required"] { for typed in ["12", "1", ""] { try host.type(typed, into: name) } }
    #expect(optional.value == nil && required.value == 125)
  }

  @Test func returnDoesNotSubmitWhatWasRefused() throws {
    let (value, log) = (Box(1.0), Log())
    let host = show { TextField("N", value: value.binding, format: .number).onSubmit { log.add("submit") } }
    try host.type("12,50", into: "N")
    try host.submit("N")
    #expect(log.take() == [] && host.texts == ["1"])
  }

  @Test func aFormatterFollowsTheViewsLocale() throws {
    let (value, formatter) = (Box(1.5), NumberFormatter())
    formatter.numberStyle = .decimal
    let host = show {
      TextField("N", value: value.binding, formatter: formatter).environment(\.locale, Locale(identifier: "de_DE"))
    }
    #expect(host.texts == ["1,5"])
    try host.type("1.250,5", into: "N")
    #expect(value.value == 1250.5 && formatter.locale == .current)
  }

  @Test func everyKindOfNumberCanBeTyped() throws {
    func check<Number: Numeric & Sendable>(_ number: Number) throws {
      let value = Box(Number.zero)
      try show { TextField("N", value: value.binding, formatter: NumberFormatter()) }.type("42", into: "N")
      #expect(value.value == number)
    }
    for number in [CGFloat(42), Float(42), Decimal(42), UInt8(42), Int128(42)] as [any Numeric & Sendable] {
      try check(number)
    }
  }

  @Test func textsAndDatePickersFollowTheEnvironment() throws {
    let date = Date(timeIntervalSince1970: 23 * 3600)
    let zone = try #require(TimeZone(identifier: "Asia/Tokyo"))
    let host = show {
      Group {
        Text("\(1250) \(0.5, specifier: "%.1f")")
        Text(1.5, format: .number.locale(Locale(identifier: "en_US")))
        Text(date, style: .date)
        DatePicker("Day", selection: .constant(date), displayedComponents: .date)
        Text(date, format: .dateTime.year()).environment(\.calendar, Calendar(identifier: .buddhist))
      }
      .navigationTitle("\(1250)")
      .environment(\.locale, Locale(identifier: "de_DE")).environment(\.timeZone, zone)
    }
    #expect(host.texts.dropLast() == ["1.250", "1.250 0,5", "1.5", "2. Januar 1970", "Day", "2. Jan. 1970"])
    #expect(host.texts.last?.contains("2513") == true)
  }
}
