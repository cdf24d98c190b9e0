/// What a letter, an accent or a number weighs in ``NaturalOrder``. A scalar stands for one element or a few.
///
/// File format: every list and number in this file shapes the stored sort keys, so a change needs a new
/// ``NaturalOrder/version``. All that is taken from Unicode is the decompositions and case pairs of the old blocks in
/// ``CollationTable``, which its stability policy freezes. Other scripts go by code point.
struct CollationElement: Hashable {
  /// A rank in the top byte and, for a member of a ``Group``, its code point below. Zero for accents and invisibles.
  var primary: UInt32
  /// The accent, and zero exactly where `primary` is not.
  var secondary: UInt8 = 0
  /// A sum of ``upper`` and ``variant``.
  var tertiary: UInt8 = 0

  /// Marks an element whose weights other text may share, so that only the bytes can tell the two apart.
  static let variant: UInt8 = 1
  static let upper: UInt8 = 2

  /// Ranks that many scalars share, in code point order. Each has a private-use stand-in in ``alphabet``.
  enum Group: Unicode.Scalar {
    case symbols = "\u{E000}"
    case latin = "\u{E001}"
    case greek = "\u{E002}"
    case others = "\u{E003}"
  }

  /// All that has a rank of its own, in order from rank 1.
  private static let alphabet: String = """
    \t\n\u{B}\u{C}\r\u{85}\u{2028}\u{2029} \
    _-‐‒–—―,;:!¡?¿.·'‘’‚‹›"“”„«»()[]{}§¶@*/\\&#%‰†‡•`´^¯¨¸°©®+±÷×<=>¬|¦~\u{E000}¤¢$£¥€\
    0123456789¹½¼²³¾\
    abɓcdɖɗeǝəɛfƒgɣhiıɨjkƙlmnɲŋoɔpqĸrsʃtuʉvʋwxyƴzʒþ\u{E001}\
    αβγδεζηθικλμνξοπρστυφχψω\u{E002}\
    аәбвгғдђеєжзѕиійјкқлљмнңњоөпрстћуүұфхһцчџшщъыьэюя\u{E003}
    """

  /// Accents in order from weight 2. The rest of U+0300 to U+036F follow by code point; invisibles weigh 1.
  private static let accents: [UInt32] = [
    0x332, 0x313, 0x314, 0x301, 0x300, 0x306, 0x302, 0x30C, 0x30A, 0x342, 0x308, 0x30B, 0x303, 0x307, 0x338, 0x327,
    0x328, 0x304, 0x335,
  ]

  /// Small letters and signs that sort as other text. U+036F, the heaviest accent, puts "ß" after every other "ss".
  private static let spellings: [Unicode.Scalar: String] = [
    "ß": "s\u{36F}s", "æ": "a\u{36F}e", "œ": "o\u{36F}e", "ð": "d\u{36F}", "ґ": "г\u{36F}",
    "ø": "o\u{338}", "đ": "d\u{335}", "ħ": "h\u{335}", "ł": "l\u{335}", "ŧ": "t\u{335}", "ŀ": "l\u{36F}",
    "ĳ": "ij", "ǆ": "dz\u{30C}", "ǳ": "dz", "ǉ": "lj", "ǌ": "nj", "ſ": "s", "ª": "a", "º": "o", "µ": "μ", "ς": "σ",
    "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st",
    "\u{A0}": " ", "\u{2007}": " ", "\u{2009}": " ", "\u{202F}": " ", "\u{2011}": "‐", "…": "...",
  ]

  private static let ranks: [Unicode.Scalar: UInt32] = Dictionary(
    uniqueKeysWithValues: zip(alphabet.unicodeScalars, 1...))
  private static let symbolsRank: UInt32 = rank(of: Group.symbols.rawValue)
  private static let othersRank: UInt32 = rank(of: Group.others.rawValue)
  /// The rank of "0". A number takes it as its primary weight.
  static let digitRank: UInt32 = rank(of: "0")

  private static func rank(of scalar: Unicode.Scalar) -> UInt32 {
    guard let rank = ranks[scalar] else { preconditionFailure("The alphabet lacks a rank that is asked for by name.") }
    return rank
  }

  /// The elements of a scalar that ``CollationTable`` covers.
  static func elements(of scalar: Unicode.Scalar) -> [CollationElement] {
    if let rank = ranks[scalar] { return [CollationElement(primary: rank << 24)] }
    if let spelling = spellings[scalar] { return spelling.unicodeScalars.flatMap(elements).map { $0.adding(variant) } }
    let lowercase: [Unicode.Scalar] = Array(scalar.properties.lowercaseMapping.unicodeScalars)
    if lowercase.count == 1, lowercase[0] != scalar {
      let isPair: Bool = lowercase[0].properties.uppercaseMapping.unicodeScalars.elementsEqual([scalar])
      return elements(of: lowercase[0]).map { $0.adding(($0.primary == 0 ? 0 : upper) | (isPair ? 0 : variant)) }
    }
    let parts: [Unicode.Scalar] = scalar.decomposition
    guard parts != [scalar] else { return [CollationElement(unlisted: scalar.value)] }
    // Canonical text spells a letter with these accents in only one way, so they need no tie-break.
    let isComposed: Bool = String(scalar).nfcBytes.elementsEqual(String(scalar).utf8)
    let all: [CollationElement] =
      elements(of: parts[0]) + parts.dropFirst().map { CollationElement(accent: $0.value) }
    return isComposed ? all : all.map { $0.adding(variant) }
  }

  private func adding(_ flags: UInt8) -> CollationElement {
    CollationElement(primary: primary, secondary: secondary, tertiary: tertiary | flags)
  }
}

extension CollationElement {
  /// The element of a scalar that is in no list and has neither case nor decomposition to go by, or of an invalid byte.
  init(unlisted value: UInt32) {
    switch value {
    case 0x300...0x36F:
      self = CollationElement(accent: value).adding(Self.variant)
    case 0..<0x20, 0x7F..<0xA0, 0xAD, 0x483...0x489, 0x591...0x5BD, 0x64B...0x65F, 0x200B...0x200F, 0x202A...0x202E,
      0x2060...0x206F, 0xFE00...0xFE0F, 0xFEFF:
      self.init(primary: 0, secondary: 1, tertiary: Self.variant)
    case 0x2B0...0x2FF, 0x2000...0x2BFF, 0x3000...0x3004, 0x3008...0x3020, 0x1F000...0x1FAFF:
      self.init(primary: Self.symbolsRank << 24 | value)
    case 0x100..<0x2B0, 0x1E00..<0x1F00:
      self.init(primary: Self.rank(of: Group.latin.rawValue) << 24 | value)
    case 0x370..<0x400, 0x1F00..<0x2000:
      self.init(primary: Self.rank(of: Group.greek.rawValue) << 24 | value)
    case 0x30A1...0x30F6:
      // Katakana sort with the hiragana of the same sound.
      self.init(primary: Self.othersRank << 24 | (value - 0x60), tertiary: Self.upper)
    default:
      self.init(primary: Self.othersRank << 24 | value)
    }
  }

  private init(accent value: UInt32) {
    let place: Int = Self.accents.firstIndex(of: value) ?? Self.accents.count + Int(value - 0x300)
    self.init(primary: 0, secondary: UInt8(2 + place))
  }
}
