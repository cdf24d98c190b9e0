#if Postgres
  import RoostStore

  /// A statement as the engine holds it. The server forgets it some time after the engine does.
  final class PostgresStatement: SQLStatement {
    private let statement: ServerStatement
    private let results: [ScalarType]
    private let connection: PostgresConnection
    private var isCancellable: Bool = false

    init(_ statement: ServerStatement, results: [ScalarType], on connection: PostgresConnection) {
      self.statement = statement
      self.results = results
      self.connection = connection
    }

    deinit {
      connection.discard(statement)
    }

    func run(_ arguments: [Value], forEachRow body: (Row) throws -> Void) throws {
      _ = try withoutActuallyEscaping(body) { try connection.run(request(arguments), forEachRow: $0) }
    }

    @discardableResult func run(_ arguments: [Value]) throws -> Int {
      try connection.run(request(arguments), forEachRow: nil)
    }

    func enqueue(_ arguments: [Value], forEachRow body: ((Row) -> Void)?) throws {
      var request: Request = try request(arguments)
      request.body = body
      try connection.enqueue(request)
    }

    func allowCancelling() {
      isCancellable = true
    }

    private func request(_ values: [Value]) throws -> Request {
      var request = Request(statement, kind: .run(try Arguments(values, for: statement)), results: results)
      request.isCancellable = isCancellable
      return request
    }
  }
#endif
