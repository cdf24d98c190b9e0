#if Postgres
  import RoostStore

  /// A regular expression that matches just the text in which ``SearchFold`` finds a needle, in any script.
  ///
  /// It spells out each way to write the needle, so the server needs no case folding of its own.
  enum SearchPattern {
    private typealias Unit = UInt64

    /// The server's compiler is slow on more, or refuses it.
    private static let mostClasses: Int = 200

    /// The scalars that fold to something other than themselves, by what they fold to. Unicode has no cased letter or
    /// combining mark in the planes that are left out.
    private static let spellings: [[Unit]: [UInt32]] = {
      var spellings: [[Unit]: [UInt32]] = [:]
      for value in [0..<0x20000, 0xE0000..<0xE0200 as Range<UInt32>].joined() {
        guard let scalar = Unicode.Scalar(value) else { continue }
        guard value < 0x2000 || scalar.properties.isGraphemeExtend || scalar.properties.changesWhenCaseMapped else {
          continue
        }
        let units: [Unit] = SearchFold.units(of: scalar)
        if units != [Unit(value)] { spellings[units, default: []].append(value) }
      }
      return spellings
    }()

    /// Any number of the marks that a search passes over.
    private static let marks: String = "[\(members(ranges(of: spellings[[]] ?? []), isPlain: true))]*"

    /// - Parameter needle: In canonical form.
    @Sendable static func pattern(for needle: String) throws -> String {
      var bytes: String = needle
      let units: [Unit] = SearchFold(needle: bytes.withUTF8(CanonicalText.unescaped)).foldedUnits
      // No stored text has this: a 01 is always followed by 02 or 03.
      guard let first = units.first else { return #"\x01\x01"# }
      var budget: Int = mostClasses
      var parts: [String] = []
      var start: Int = 0
      // Alternatives multiply, so the needle is cut wherever no one scalar can stand for the units on both sides.
      for end in 1...units.count where !isSpanned(units, at: end) {
        parts.append(try ways(toWrite: units[start..<end], budget: &budget))
        start = end
      }
      // The second byte of an escape is no character.
      return (first == 2 || first == 3 ? #"(?<!\x01)"# : "") + parts.joined(separator: marks)
    }

    /// The inside of a bracket expression.
    ///
    /// - Parameter isPlain: Whether to write scalars as they are, which is shorter. None may then mean something there.
    static func members(_ ranges: [ClosedRange<UInt32>], isPlain: Bool = false) -> String {
      func text(_ value: UInt32) -> String {
        isPlain ? Unicode.Scalar(value).map { String($0) } ?? "" : #"\x"# + String(value, radix: 16)
      }
      return ranges.map { $0.count == 1 ? text($0.lowerBound) : "\(text($0.lowerBound))-\(text($0.upperBound))" }
        .joined()
    }

    private static func isSpanned(_ units: [Unit], at cut: Int) -> Bool {
      [(cut - 1)..<(cut + 1), (cut - 1)..<(cut + 2), (cut - 2)..<(cut + 1)].contains {
        $0.lowerBound >= 0 && $0.upperBound <= units.count && spellings[Array(units[$0])] != nil
      }
    }

    private static func ways(toWrite units: ArraySlice<Unit>, budget: inout Int) throws -> String {
      var ways: [String] = []
      for length in 1...min(units.count, 3) {
        guard let first = spelling(of: Array(units.prefix(length))) else { continue }
        budget -= 1
        guard budget >= 0 else {
          throw StoreError(.queryTooComplex, "The text to search for is very long.", remedy: "Search in memory.")
        }
        ways.append(
          length == units.count
            ? first : first + marks + (try self.ways(toWrite: units.dropFirst(length), budget: &budget)))
      }
      return "(?:\(ways.joined(separator: "|")))"
    }

    /// What matches one scalar that folds to the units, if there is any.
    private static func spelling(of units: [Unit]) -> String? {
      var scalars: [UInt32] = spellings[units] ?? []
      if let escaped = scalars.first, escaped <= 1 { return #"\x01\x0\#(escaped + 2)"# }
      if units.count == 1, let own = Unicode.Scalar(UInt32(units[0])), SearchFold.units(of: own) == units {
        scalars.append(own.value)
      }
      return scalars.isEmpty ? nil : "[\(members(ranges(of: scalars.sorted())))]"
    }

    private static func ranges(of values: [UInt32]) -> [ClosedRange<UInt32>] {
      values.reduce(into: []) { ranges, value in
        guard let last = ranges.last, last.upperBound + 1 == value else { return ranges.append(value...value) }
        ranges[ranges.count - 1] = last.lowerBound...value
      }
    }
  }
#endif
