#if Postgres
  import CPostgres

  /// A statement as the server knows it.
  final class ServerStatement {
    let sql: String
    /// Empty for one that is parsed anew each time.
    let name: String
    /// The type of each parameter. One that the text does not cast is zero until the server has inferred it.
    var parameters: [Oid]
    /// The parameters that the text does not mention, which are sent as nulls.
    let unused: Set<Int>
    /// The link on which it is prepared.
    weak var link: ServerLink?

    init(_ sql: String, name: String) {
      self.sql = sql
      self.name = name
      let used: [Int: Oid] = Self.placeholders(in: Array(sql.utf8))
      let indices: Range<Int> = 0..<(used.keys.max().map { $0 + 1 } ?? 0)
      unused = Set(indices.filter { used[$0] == nil })
      // The server cannot infer the type of a parameter that it never meets.
      parameters = indices.map { used[$0] ?? WireType.text.rawValue }
    }

    /// Finds each `$1` or `$1::type` outside quotes.
    private static func placeholders(in sql: [UInt8]) -> [Int: Oid] {
      var found: [Int: Oid] = [:]
      var quote: UInt8?
      for (index, byte) in sql.enumerated() {
        if byte == UInt8(ascii: "'") || byte == UInt8(ascii: "\"") {
          quote = quote == nil ? byte : quote == byte ? nil : quote
        }
        guard quote == nil, byte == UInt8(ascii: "$") else { continue }
        let digits: ArraySlice<UInt8> = sql[(index + 1)...].prefix {
          (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0)
        }
        guard let number = Int(String(decoding: digits, as: UTF8.self)) else { continue }
        let rest: ArraySlice<UInt8> = sql[digits.endIndex...]
        let cast: ArraySlice<UInt8> =
          rest.starts(with: "::".utf8) ? rest.dropFirst(2).prefix { $0 >= UInt8(ascii: "0") } : []
        found[number - 1] = WireType(name: String(decoding: cast, as: UTF8.self))?.rawValue ?? found[number - 1] ?? 0
      }
      return found
    }
  }
#endif
