import Foundation

/// How text and symbols look. Nil leaves the choice to an enclosing view.
struct TextAttributes: Equatable, Sendable, EnvironmentDefault {
  var font: Font?
  var weight: Int?
  var family: Typeface.Family?
  var isItalic: Bool?
  var hasTabularDigits: Bool?
  var paint: Paint?
  var isUnderlined: Bool?
  var isStruckThrough: Bool?
  var tracking: CGFloat?

  // These are for whole views.
  var lineLimit: Int?
  var leastLines: Int = 1
  var alignment: HorizontalAlignment = .leading
  var truncation: Text.TruncationMode = .tail
  var textCase: Text.Case?
  var isSelectable: Bool = false
  var imageScale: Double = 1
  var contentMode: ContentMode?
  var symbolVariants: SymbolVariants = .none

  var typeface: Typeface {
    let base: Typeface = font?.typeface ?? Typeface()
    return Typeface(
      scale: base.scale, weight: weight ?? base.weight, isItalic: isItalic == true || base.isItalic,
      hasTabularDigits: hasTabularDigits ?? base.hasTabularDigits, family: family ?? base.family)
  }

  mutating func inherit(from outer: TextAttributes) {
    font = font ?? outer.font
    weight = weight ?? outer.weight
    family = family ?? outer.family
    isItalic = isItalic ?? outer.isItalic
    hasTabularDigits = hasTabularDigits ?? outer.hasTabularDigits
    paint = paint ?? outer.paint
    isUnderlined = isUnderlined ?? outer.isUnderlined
    isStruckThrough = isStruckThrough ?? outer.isStruckThrough
    tracking = tracking ?? outer.tracking
  }
}

extension EnvironmentValues {
  /// The font that an enclosing view has set.
  public var font: Font? {
    get { textStyle.font }
    set { textStyle.font = newValue }
  }

  /// The variants in which symbols are shown.
  public var symbolVariants: SymbolVariants {
    get { textStyle.symbolVariants }
    set { textStyle.symbolVariants = newValue }
  }
}
