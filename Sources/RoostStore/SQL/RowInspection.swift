/// What a query's rows go through before they are handed on.
final class RowInspection {
  private let conversion: RowConversion
  private let audit: SortAudit?
  /// Gives a row if SQL has changed a string whose sort key or words the query relies on.
  private let staleProbe: (any SQLStatement)?

  /// Nil if there is nothing to do.
  init?(conversion: RowConversion, audit: SortAudit?, staleProbe: (any SQLStatement)?) {
    guard !conversion.isEmpty || audit != nil || staleProbe != nil else { return nil }
    (self.conversion, self.audit, self.staleProbe) = (conversion, audit, staleProbe)
  }

  /// - Throws: ``StoreError/Kind/editedInSQL`` or ``StoreError/Kind/queryTooComplex`` if the rows cannot be trusted.
  func run(_ statement: any SQLStatement, _ arguments: [Value], isRemote: Bool, body: (Row) throws -> Void) throws {
    var (audit, probe): (SortAudit?, (any SQLStatement)?) = (audit, staleProbe)
    var isStale: Bool = false
    // A server gets the probe along with the query. A file is asked at the first row, while the query's snapshot is open.
    if isRemote { try probe.take()?.enqueue([]) { _ in isStale = true } }
    var hasChecked: Bool = staleProbe == nil
    func requireFreshRows() throws {
      guard !exchange(&hasChecked, with: true) else { return }
      try probe?.run([]) { _ in isStale = true }
      if isStale { throw StoreError.staleRows }
    }
    try statement.run(arguments) { row in
      try requireFreshRows()
      try audit?.check(row)
      if conversion.isEmpty { try body(row) } else { try conversion.convert(row, body: body) }
    }
    try requireFreshRows()
  }
}
