/// Compares sort keys with their strings, where format 1 has left those without a source column.
///
/// A limit would leave out a row whose key SQL has left stale, and no ``SortAudit`` would see it. The pass reads the whole
/// table, so its answer is kept until the store is seen to have changed without a save.
final class SortKeyCheck: Sendable {
  /// By table and column, the count of such changes at which all keys were right.
  private let passed: Locked<[[String]: Int]> = Locked([:])

  func findsStaleKeys(of attribute: Int, in mapping: Mapping, on channel: Channel) throws -> Bool {
    let (stored, table): (Catalog.Attribute, String) = (
      mapping.layout.attribute(attribute), mapping.layout.owner(ofProperty: attribute).definition.table
    )
    if try channel.connection.lookForCommits() { _ = try channel.status.current() }
    let changes: Int = channel.status.head(at: Head()).unrecordedChanges
    for key in stored.derivedColumns where key.role == .order {
      guard let text = stored.columnIndex(at: key.path).map({ stored.columns[$0] }),
        passed.withLock({ $0[[table, key.name]] }) != changes
      else { continue }
      var isStale: Bool = false
      let sql: String = "SELECT \(text.name.quoted), \(key.name.quoted) FROM \(channel.table(table))"
      try channel.prepared(sql, results: [.text, .data]).statement.run([]) { row in
        switch (row[0], row[1]) {
        case (.text(let text), .blob(let key)): isStale = isStale || !NaturalOrder.key(text).elementsEqual(key)
        default: isStale = isStale || !row[0].isNull || !row[1].isNull
        }
      }
      guard !isStale else { return true }
      passed.withLock { $0[[table, key.name]] = changes }
    }
    return false
  }
}
