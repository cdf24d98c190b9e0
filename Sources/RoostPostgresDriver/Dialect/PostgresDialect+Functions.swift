#if Postgres
  import RoostStore

  /// Swift's operations in plain SQL.
  ///
  /// PostgreSQL works on code points and Swift on characters. So each of these tests whether the two must agree for the
  /// text at hand, and otherwise abandons the query to memory.
  extension PostgresDialect {
    /// Between any two of these scalars, one character ends and the next begins.
    static let separateScalars: [ClosedRange<UInt32>] = [
      0x4...0xC, 0xE...0x2FF, 0x370...0x482, 0x48A...0x58F, 0x5D0...0x5EA, 0x621...0x64A, 0x1E00...0x200B,
      0x2010...0x20CF,
      0x2100...0x2BFF, 0x3000...0x3029, 0x3041...0x3096, 0x309B...0x9FFF, 0xAC00...0xD7A3, 0xFF01...0xFF9D,
      0x1F300...0x1F3FA, 0x1F400...0x1FAFF,
    ]

    private static let joining: String = "'[^\(SearchPattern.members(separateScalars))]'"
    /// Anything but ASCII without escapes and carriage returns.
    private static let unplain: String = #"'[^\x04-\x0c\x0e-\x7f]'"#

    var patternSearch: PatternSearch? { PatternSearch(operation: "~", pattern: SearchPattern.pattern) }

    func support(for function: Term.Function) -> FunctionSupport {
      switch function {
      // `Decimal` rounds to 38 digits, and `numeric` does not.
      case .compareLocalized, .compareNatural, .arithmetic(_, .decimal): .missing
      case .elementCount, .day, .arithmetic(_, .integer): .exact
      // Reals fail on an overflow or a division by zero, where Swift gives an infinity.
      case .search, .contains, .startsWith, .characterCount, .compareIgnoringCase, .arithmetic: .partial
      }
    }

    func call(_ function: Term.Function, _ arguments: [String]) -> String {
      let (first, second): (String, String) = (arguments[0], arguments[arguments.count - 1])
      let isUnplain: String = "\(first) || \(second) ~ \(Self.unplain)"
      switch function {
      case .search:
        return choose("(\(second) <> '' AND strpos(lower(\(first)), lower(\(second))) > 0)", unless: isUnplain)
      case .contains:
        let place: String = "strpos(\(first), \(second))"
        let edges: String = "substr(\(first), \(place) - 1, 2) || substr(\(first), \(place) + length(\(second)) - 1, 2)"
        return choose(
          "\(place) > 0", unless: "\(place) > 0 AND \(isProperPart(second, of: first)) AND \(edges) ~ \(Self.joining)")
      case .startsWith:
        let starts: String = "starts_with(\(first), \(second))"
        let edge: String = "substr(\(first), length(\(second)), 2)"
        return choose(starts, unless: "\(starts) AND \(isProperPart(second, of: first)) AND \(edge) ~ \(Self.joining)")
      case .characterCount:
        return choose(
          "length(\(first))::bigint", unless: "length(\(first)) > 1 AND \(first) ~ \(Self.joining)", as: "::int")
      case .compareIgnoringCase:
        let (left, right): (String, String) = ("lower(\(first))", "lower(\(second))")
        return choose("((\(left) > \(right))::int - (\(left) < \(right))::int)::bigint", unless: isUnplain, as: "::int")
      case .elementCount:
        return """
          CASE left(\(first), 1) WHEN '[' THEN json_array_length(\(first)::json) \
          WHEN '{' THEN (SELECT count(*) FROM json_object_keys(\(first)::json)) END
          """
      case .day(let offsets): return "(\(offsets.map { "floor((\(first) + \($0)) / 86400)" }.joined(separator: " + ")))"
      // The server gives zero for the least integer and -1, where Swift overflows. The division fails for it.
      case .arithmetic(.remainder, .integer):
        return "(\(first)::bigint - \(first)::bigint / \(second) * \(second))"
      case .arithmetic(let operation, let type):
        return "(\(first)::\(typeName(type)) \(operation.rawValue) \(second))"
      case .compareLocalized, .compareNatural:
        return abandonment + "::int"
      }
    }

    func elements(of json: String) -> String { "json_array_elements(nullif(\(json), 'null')::json)" }

    func member(of json: String, path: [String], type: ScalarType) -> String {
      let keys: String = "ARRAY[\(path.map(\.literal).joined(separator: ", "))]::text[]"
      let text: String = "(\(json)::json #>> \(keys))"
      return switch type {
      case .json: "(nullif((\(json)::json #> \(keys))::text, 'null') COLLATE \"C\")"
      // The canonical form. A NUL fails the statement, which then runs in memory.
      case .text: "(replace(normalize(\(text), NFC), chr(1), chr(1) || chr(3)) COLLATE \"C\")"
      case .decimal: "replace(\(text), 'NaN', '-Infinity')::numeric"
      case .data: "decode(\(text), 'base64')"
      default: "(\(text)::\(columnType(type)))"
      }
    }

    private func isProperPart(_ part: String, of text: String) -> String { "\(part) NOT IN ('', \(text))" }

    private func choose(_ value: String, unless doubt: String, as cast: String = "") -> String {
      "CASE WHEN \(doubt) THEN \(abandonment)\(cast) ELSE \(value) END"
    }
  }
#endif
