extension Channel {
  /// Writes some rows, and throws what `blame` makes of the first that the database refuses.
  ///
  /// A statement has many rows, so the one at fault is found by writing them again one by one.
  func write(
    rows count: Int, by write: (Range<Int>) throws -> Void, blame: (_ index: Int, StoreError) -> any Error
  ) throws {
    func refusal(of range: Range<Int>) throws -> StoreError? {
      do {
        try write(range)
        try connection.flush()
        return nil
      } catch let error as StoreError where error.isAboutRow {
        return error
      }
    }
    // So that what was sent before is not taken for a fault of these rows.
    try connection.flush()
    try connection.willOpenSavepoint()
    defer { connection.didCloseSavepoint() }
    try enqueue("SAVEPOINT roost_rows")
    if try refusal(of: 0..<count) != nil {
      try enqueue("ROLLBACK TO roost_rows")
      for index in 0..<count {
        if let reason = try refusal(of: index..<(index + 1)) { throw blame(index, reason) }
      }
    }
    try enqueue("RELEASE roost_rows")
  }
}

extension StoreError {
  fileprivate var isAboutRow: Bool { [.notUnique, .ruleViolated, .tooLarge, .unencodable].contains(kind) }
}
