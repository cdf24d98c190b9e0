#if Postgres
  /// Says when a session should have the server plan its statements again.
  ///
  /// The server keeps a prepared statement's plan until the table is next analysed. One that was made for a small table
  /// reads all of it, however large it has grown since, and inside a transaction no analysis comes.
  struct PlanAge {
    private static let mostWrites: Int = 200
    private static let longest: Duration = .seconds(1)

    private var writes: Int = 0
    private var start: ContinuousClock.Instant = .now

    mutating func noteWrites(_ count: Int) {
      writes += count
    }

    /// After it has said so, the plans count as new.
    mutating func isOld() -> Bool {
      guard writes >= Self.mostWrites || .now - start >= Self.longest else { return false }
      self = PlanAge()
      return true
    }
  }
#endif
