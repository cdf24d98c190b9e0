#if Postgres
  import CPostgres

  /// One `PGresult`: some rows, the end of a statement, or a failure.
  final class ServerResult {
    let pointer: OpaquePointer
    let status: ExecStatusType

    init(_ pointer: OpaquePointer) {
      self.pointer = pointer
      status = PQresultStatus(pointer)
    }

    deinit {
      PQclear(pointer)
    }

    var isFailure: Bool { status == PGRES_FATAL_ERROR || status == PGRES_BAD_RESPONSE }

    /// A failure without a state is libpq's own, which has lost the connection or its place in it.
    var endsSession: Bool { isFailure && (state == nil || field("V") != "ERROR") }

    // The letters are those of the PG_DIAG_ macros, which Swift does not import.
    var state: String? { field("C") }
    var message: String { field("M") ?? String(cString: PQresultErrorMessage(pointer)) }
    /// The server's function that raised the failure.
    var routine: String { field("R") ?? "" }
    var table: String? { field("t") }
    var constraint: String? { field("n") }

    var changedRows: Int { Int(String(cString: PQcmdTuples(pointer))) ?? 0 }

    var columnNames: [String] { (0..<PQnfields(pointer)).map { String(cString: PQfname(pointer, $0)) } }

    var firstRow: [String?] {
      guard PQntuples(pointer) > 0 else { return [] }
      return (0..<PQnfields(pointer)).map {
        PQgetisnull(pointer, 0, $0) == 1 ? nil : String(cString: PQgetvalue(pointer, 0, $0))
      }
    }

    /// Copies in the one row of another result, each of which takes some kilobytes however small it is.
    func append(rowOf other: ServerResult) -> Bool {
      let row: Int32 = PQntuples(pointer)
      return (0..<PQnfields(pointer)).allSatisfy { column in
        let length: Int32 = PQgetisnull(other.pointer, 0, column) == 1 ? -1 : PQgetlength(other.pointer, 0, column)
        return PQsetvalue(pointer, row, column, PQgetvalue(other.pointer, 0, column), length) == 1
      }
    }

    private func field(_ code: Unicode.Scalar) -> String? {
      PQresultErrorField(pointer, Int32(code.value)).map { String(cString: $0) }
    }
  }
#endif
