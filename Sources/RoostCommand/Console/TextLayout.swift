extension String {
  /// With `\u001b` and the like for control characters, and for those that reorder or break a line.
  var escapingControls: String {
    guard unicodeScalars.contains(where: \.isControl) else { return self }
    return unicodeScalars.map { scalar in
      guard scalar.isControl else { return String(scalar) }
      let digits = String(scalar.value, radix: 16)
      return "\\u" + String(repeating: "0", count: 4 - digits.count) + digits
    }.joined()
  }
}

extension Unicode.Scalar {
  fileprivate var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension [[String]] {
  /// The rows as lines whose cells stand in columns.
  func aligned(indent: Int = 0) -> [String] {
    let rows: [[String]] = map { $0.map(\.escapingControls) }
    var widths: [Int] = []
    for row in rows {
      widths += repeatElement(0, count: Swift.max(row.count - widths.count, 0))
      for (column, cell) in row.enumerated() { widths[column] = Swift.max(widths[column], cell.count) }
    }
    return rows.map { row in
      let cells: [String] = zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count) }
      var line: String = String(repeating: " ", count: indent) + cells.joined(separator: "  ")
      while line.last == " " { line.removeLast() }
      return line
    }
  }
}

extension Int {
  /// Such as "1,204".
  var grouped: String {
    self < 1000 ? String(self) : (self / 1000).grouped + "," + String(1000 + self % 1000).dropFirst()
  }

  /// Such as "1 row" or "1,204 rows".
  func counting(_ noun: String) -> String {
    "\(grouped) \(noun)\(self == 1 ? "" : "s")"
  }

  /// Such as "12.3 MB".
  var asBytes: String {
    guard self >= 1000 else { return counting("byte") }
    var (tenths, units): (Int, ArraySlice<String>) = (self / 100, ["kB", "MB", "GB", "TB"])
    while tenths >= 10_000, units.count > 1 { (tenths, units) = (tenths / 1000, units.dropFirst()) }
    return "\(tenths / 10).\(tenths % 10) \(units[units.startIndex])"
  }
}
