import CSQLite

/// Functions that count within a match of an FTS5 table, so that a search need not read the rows that it ranks:
/// https://sqlite.org/fts5.html#custom_auxiliary_functions
extension DatabaseHandle {
  func registerSearchFunctions() throws {
    guard let fts5 = try findFTS5() else { return }
    // `roost_words(table, column)`
    try check(
      fts5.pointee.xCreateFunction(
        fts5, "roost_words", nil,
        { calls, match, result, count, arguments in
          guard let calls = calls?.pointee, count == 1 else { return sqlite3_result_error_code(result, SQLITE_MISUSE) }
          var words: Int32 = 0
          let code: Int32 = calls.xColumnSize(match, sqlite3_value_int(arguments?[0]), &words)
          if code == SQLITE_OK { sqlite3_result_int(result, words) } else { sqlite3_result_error_code(result, code) }
        }, nil))
    // `roost_hits(table, phrase, column)`, which leaves out an occurrence that overlaps the one before.
    try check(
      fts5.pointee.xCreateFunction(
        fts5, "roost_hits", nil,
        { calls, match, result, count, arguments in
          guard let calls = calls?.pointee, count == 2 else { return sqlite3_result_error_code(result, SQLITE_MISUSE) }
          let (phrase, wanted): (Int32, Int32) = (sqlite3_value_int(arguments?[0]), sqlite3_value_int(arguments?[1]))
          var (cursor, column, place): (Fts5PhraseIter, Int32, Int32) = (Fts5PhraseIter(), 0, 0)
          var (hits, end): (Int32, Int32) = (0, 0)
          let code: Int32 = calls.xPhraseFirst(match, phrase, &cursor, &column, &place)
          guard code == SQLITE_OK else { return sqlite3_result_error_code(result, code) }
          while column >= 0, column <= wanted {
            if column == wanted, place >= end { (hits, end) = (hits + 1, place + calls.xPhraseSize(match, phrase)) }
            calls.xPhraseNext(match, &cursor, &column, &place)
          }
          sqlite3_result_int(result, hits)
        }, nil))
  }

  /// Nil if this SQLite was built without it.
  private func findFTS5() throws -> UnsafeMutablePointer<fts5_api>? {
    var (statement, fts5): (OpaquePointer?, UnsafeMutablePointer<fts5_api>?) = (nil, nil)
    let code: Int32 = sqlite3_prepare_v2(pointer, "SELECT fts5(?1)", -1, &statement, nil)
    defer { sqlite3_finalize(statement) }
    guard code != SQLITE_ERROR else { return nil }
    try check(code)
    "fts5_api_ptr".withCString { type in
      withUnsafeMutablePointer(to: &fts5) {
        sqlite3_bind_pointer(statement, 1, $0, type, nil)
        sqlite3_step(statement)
      }
    }
    return fts5
  }
}
