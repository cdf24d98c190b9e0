extension View {
  /// Sets the font of the text and symbols within the view.
  public func font(_ font: Font?) -> some View { styling(\.font, font) }
  /// Sets the weight of the text.
  public func fontWeight(_ weight: Font.Weight?) -> some View { styling(\.weight, weight?.rawValue) }
  /// Sets the family of the text.
  public func fontDesign(_ design: Font.Design?) -> some View { styling(\.family, design?.family) }
  /// Makes the text bold.
  public func bold(_ isActive: Bool = true) -> some View { fontWeight(isActive ? .bold : nil) }
  /// Makes the text italic.
  public func italic(_ isActive: Bool = true) -> some View { styling(\.isItalic, isActive) }
  /// Gives all characters one width.
  public func monospaced(_ isActive: Bool = true) -> some View { fontDesign(isActive ? .monospaced : nil) }
  /// Gives all digits one width.
  public func monospacedDigit() -> some View { styling(\.hasTabularDigits, true) }
  /// Draws a line under the text, in its colour.
  public func underline(_ isActive: Bool = true, pattern: Text.LineStyle.Pattern = .solid, color: Color? = nil)
    -> some View
  { styling(\.isUnderlined, isActive) }
  /// Shows the text in upper or lower case.
  public func textCase(_ textCase: Text.Case?) -> some View { styling(\.textCase, textCase) }

  /// Draws a line through the text, in its colour.
  public func strikethrough(_ isActive: Bool = true, pattern: Text.LineStyle.Pattern = .solid, color: Color? = nil)
    -> some View
  {
    styling(\.isStruckThrough, isActive)
  }

  /// Sets the colour of the text, symbols and shapes within the view.
  public func foregroundStyle(_ style: some ShapeStyle) -> some View { styling(\.paint, Paint(style)) }
  /// The older form of `foregroundStyle`.
  public func foregroundColor(_ color: Color?) -> some View { styling(\.paint, color?.paint) }

  /// Sets the colour within the view. Symbols have one layer, so the second style is not used.
  public func foregroundStyle(_ primary: some ShapeStyle, _ secondary: some ShapeStyle) -> some View {
    foregroundStyle(primary)
  }

  /// Sets the colour within the view. Symbols have one layer, so the other styles are not used.
  public func foregroundStyle(_ primary: some ShapeStyle, _ secondary: some ShapeStyle, _ tertiary: some ShapeStyle)
    -> some View
  {
    foregroundStyle(primary)
  }

  /// Sets the most lines that a text may take.
  public func lineLimit(_ number: Int?) -> some View { limitingLines(from: 1, to: number) }

  /// The same. A text field keeps room for them all if it is told to.
  public func lineLimit(_ limit: Int, reservesSpace: Bool) -> some View {
    limitingLines(from: reservesSpace ? limit : 1, to: limit)
  }

  /// The same. Only a text field has a least number.
  public func lineLimit(_ limit: ClosedRange<Int>) -> some View {
    limitingLines(from: limit.lowerBound, to: limit.upperBound)
  }

  public func lineLimit(_ limit: PartialRangeThrough<Int>) -> some View { lineLimit(limit.upperBound) }

  public func lineLimit(_ limit: PartialRangeFrom<Int>) -> some View { limitingLines(from: limit.lowerBound, to: nil) }

  private func limitingLines(from least: Int, to most: Int?) -> some View {
    changingEnvironment { ($0.textStyle.leastLines, $0.textStyle.lineLimit) = (least, most) }
  }

  /// Says where a text that does not fit is cut short.
  public func truncationMode(_ mode: Text.TruncationMode) -> some View { styling(\.truncation, mode) }

  /// Adds room between the letters.
  public func tracking(_ tracking: CGFloat) -> some View { styling(\.tracking, tracking) }

  /// The same as `tracking`.
  public func kerning(_ kerning: CGFloat) -> some View { tracking(kerning) }

  /// Lets the user select and copy the texts within the view.
  public func textSelection(_ selectability: TextSelectability) -> some View {
    styling(\.isSelectable, selectability == .enabled)
  }

  /// Shows the symbols within the view in a variant.
  public func symbolVariant(_ variant: SymbolVariants) -> some View {
    changingEnvironment { $0.symbolVariants = variant == .none ? .none : $0.symbolVariants.union(variant) }
  }

  /// Aligns the lines of each text within the view.
  public func multilineTextAlignment(_ alignment: TextAlignment) -> some View {
    styling(\.alignment, alignment == .leading ? .leading : alignment == .center ? .center : .trailing)
  }

  /// Sets the size of the symbols within the view.
  public func imageScale(_ scale: Image.Scale) -> some View {
    styling(\.imageScale, scale == .small ? 0.8 : scale == .large ? 1.3 : 1)
  }

  private func styling<Value>(_ keyPath: WritableKeyPath<TextAttributes, Value>, _ value: Value) -> some View {
    changingEnvironment { $0.textStyle[keyPath: keyPath] = value }
  }
}

/// Whether text can be selected.
public enum TextSelectability: Sendable {
  case enabled, disabled
}
