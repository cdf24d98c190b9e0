/// The names in a store that do not come from a model, and the spelling of those that do.
package enum Names {
  package static let key: String = "_key"
  package static let entity: String = "_entity"
  package static let ownerKey: String = "owner_key"
  package static let memberKey: String = "member_key"
  package static let ownerPosition: String = "owner_position"
  package static let memberPosition: String = "member_position"
  package static let metadata: String = "_roost_metadata"
  package static let counters: String = "_roost_counters"
  package static let history: String = "_roost_history"
  /// Where saves run side by side: the sequence that numbers them, and the column of history that says up to which number
  /// all had ended.
  package static let numbers: String = "_roost_numbers"
  package static let settled: String = "settled"
  /// The row of the metadata that ``KeyFloor`` keeps.
  package static let keyFloor: String = "key floor"

  /// PostgreSQL cuts names at 63 bytes. The rest is room for a number or a checksum.
  private static let longest: Int = 52
  /// Ours, PostgreSQL's system columns, and the two that SQLite would take for a column if there were one.
  private static let reserved: Set<String> = [
    key, entity, metadata, counters, history, numbers, "tableoid", "xmin", "xmax", "cmin", "cmax", "ctid", "true",
    "false",
  ]

  /// A name like `wanted` that every database accepts and that differs from `taken`, which are in lower case.
  static func unused(like wanted: String, taken: Set<String>) -> String {
    let stem: String = acceptable(wanted)
    var name: String = stem
    var number: Int = 1
    while taken.contains(name.lowercased()) || reserved.contains(name.lowercased())
      || SyncTables.all.contains(where: { $0.name == name.lowercased() })
    {
      number += 1
      name = "\(stem)_\(number)"
    }
    return name
  }

  /// A name that starts like `wanted` and is particular to `identity`.
  static func marked(_ wanted: String, by identity: String) -> String {
    acceptable(wanted) + "_" + String(UInt32(truncatingIfNeeded: checksum(of: identity) >> 16), radix: 16)
  }

  /// FNV-1a, because `Hasher` differs from run to run.
  package static func checksum(of text: String) -> UInt64 {
    text.utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
  }

  private static func acceptable(_ wanted: String) -> String {
    var name: String = wanted.utf8.contains(0) ? wanted.filter { $0 != "\0" } : wanted
    if name.lowercased().hasPrefix("sqlite_") { name = "_" + name }
    while name.utf8.count > longest { name.removeLast() }
    return name
  }
}

extension String {
  /// This name as an SQL identifier.
  package var quoted: String { enclosed(in: "\"") }

  /// This name, which is the program's and not a user's text, as an SQL string.
  package var literal: String { enclosed(in: "'") }

  private func enclosed(in quote: Unicode.Scalar) -> String {
    var result = String.UnicodeScalarView([quote])
    for scalar in unicodeScalars {
      if scalar == quote { result.append(quote) }
      result.append(scalar)
    }
    result.append(quote)
    return String(result)
  }
}
