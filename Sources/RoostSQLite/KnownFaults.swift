import CSQLite

/// The faults of the SQLite library that the program has loaded, which is the system's choice and not Roost's.
enum KnownFaults {
  private static let version: Int32 = sqlite3_libversion_number()

  /// Rolling back to a savepoint, after changed pages have overflowed into the log, can leave later frames without
  /// checksums. Recovery stops at those, and drops every commit behind them. ``SavepointCover`` avoids it.
  static let dropsChecksums: Bool = version < 3_050_002

  /// A checkpoint can miss that another connection has just restarted the log, and mark the new frames as copied:
  /// https://sqlite.org/wal.html#walresetbug ``Checkpointer`` avoids it.
  static let missesLogRestart: Bool = version < 3_051_003

  /// The planner turns `EXISTS` into a join, and then miscounts `OFFSET` or gives rows that do not match.
  /// ``SQLiteDialect/exists(_:)`` avoids it.
  static let misjoinsExists: Bool = (3_051_000...3_053_000).contains(version)
}
