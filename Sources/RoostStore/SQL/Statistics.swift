/// Keeps the statistics that a database plans queries by in step with the tables.
///
/// Without them SQLite takes any index for selective, and a server's own analysis comes a minute after an import. A table
/// is analysed, from a sample, in the save that has changed its size by half. So the cost for each row stays constant.
struct Statistics: Sendable {
  private struct Table: Sendable {
    /// The rows that this process has added since the analysis, less those that it has deleted.
    var growth: Int = 0
    /// The rows that the analysis found. Nil until it has mattered.
    var analyzed: Int?
  }

  /// With fewer rows than this, any plan will do.
  static let fewestRows: Int = 1000
  /// A program that saves once and ends sees no growth, so one in this many analyses what it has touched. A prime, so
  /// that programs which save several times in each run also have their turn.
  private static let turn: SaveNumber = 61

  private var tables: [String: Table] = [:]

  /// Called within each save, once its rows are written.
  mutating func note(
    _ groups: [ChangeGroup], links: [MemberChanges], ofSave number: SaveNumber, in layout: Layout, on channel: Channel
  ) throws {
    var due: [String] = []
    func note(_ growth: Int, in name: String, mayBeLarge: Bool) throws {
      var table: Table = tables[name] ?? Table()
      table.growth += growth
      let hasGrown: Bool = abs(table.growth) >= Self.fewestRows
      if table.analyzed == nil, mayBeLarge || hasGrown {
        table.analyzed = try channel.analyzedSizes()[name]
        if table.analyzed == nil || number % Self.turn == 0 { due.append(name) }
      }
      if hasGrown, abs(table.growth) >= (table.analyzed ?? 0) / 2 { due.append(name) }
      tables[name] = table
    }
    for group in groups {
      // Edits count only in bulk, where they may change how the values are spread.
      let count: Int = group.kind != .update || group.keys.count >= Self.fewestRows ? group.keys.count : 0
      try note(
        group.kind == .delete ? -count : count, in: layout.tableName(of: group.entity),
        mayBeLarge: group.keys.last ?? 0 >= Self.fewestRows)
    }
    for members in links {
      let link: Catalog.Link = layout.relationship(members.relationship).link
      if link.kind == .joinTable {
        try note(members.added.count - members.removed.count, in: link.table, mayBeLarge: false)
      }
    }
    guard !due.isEmpty else { return }
    // A plan weighs one table against another, so none is left unknown.
    let known: [String: Int] = try channel.analyzedSizes()
    try channel.analyze(layout.catalog.storedTables.map(\.name).filter { due.contains($0) || known[$0] == nil })
    let sizes: [String: Int] = try channel.analyzedSizes()
    for name in due { tables[name] = Table(analyzed: sizes[name] ?? 0) }
  }
}

extension Channel {
  /// For a transaction that has filled or reshaped the tables.
  func analyzeIfLarge(_ catalog: Catalog) throws {
    let tables: [String] = catalog.storedTables.map(\.name)
    let isLarge: Bool = try unlogged {
      try tables.contains {
        try !integers("SELECT 1 FROM \(table($0)) LIMIT 1 OFFSET \(Statistics.fewestRows)").isEmpty
      }
    }
    if isLarge { try analyze(tables) }
  }

  /// An empty table is passed over. It is about to be filled, and a planner that knows nothing of it assumes as much.
  fileprivate func analyze(_ tables: [String]) throws {
    try unlogged {
      let filled: [String] = try tables.filter { try exists("SELECT 1 FROM \(table($0))") }
      // Some of these take effect as they are compiled, so none is kept.
      for sql in filled.isEmpty ? [] : dialect.analysis(of: filled) { try connection.prepare(sql, results: []).run([]) }
    }
  }

  fileprivate func analyzedSizes() throws -> [String: Int] {
    try unlogged {
      var sizes: [String: Int] = [:]
      guard let query = try dialect.analyzedSizesQuery(on: self) else { return sizes }
      try select(query, as: [.text, .integer]) { sizes[$0[0].text ?? ""] = $0[1].integer.map(Int.init) }
      return sizes
    }
  }
}
