#if Postgres
  import Foundation
  import SystemPostgres
  import Workloads

  /// A libpq connection, used as a careful programmer would: prepared statements and binary values.
  final class Session {
    private let pointer: OpaquePointer?

    init(url: URL, namespace: String) throws {
      pointer = PQconnectdb(url.absoluteString)
      guard PQstatus(pointer) == CONNECTION_OK else { throw failure }
      try execute("SET search_path = \(namespace); SET client_min_messages = warning")
    }

    deinit {
      PQfinish(pointer)
    }

    func execute(_ sql: String) throws {
      PQclear(try checked(PQexec(pointer, sql)))
    }

    func prepare(_ name: String, _ sql: String) throws {
      PQclear(try checked(PQprepare(pointer, name, sql, 0, nil)))
    }

    /// Runs a prepared statement with the fields of one row as its arguments.
    func run(_ name: String, _ arguments: Fields = Fields(), forEachRow body: (ResultRow) -> Void = { _ in }) throws {
      let result: OpaquePointer? = try arguments.bytes.withUnsafeBytes { bytes in
        let values: [UnsafePointer<CChar>?] = arguments.places.map {
          bytes.baseAddress?.advanced(by: $0.start).assumingMemoryBound(to: CChar.self)
        }
        let (lengths, formats): ([Int32], [Int32]) = (arguments.places.map(\.length), values.map { _ in 1 })
        return try checked(PQexecPrepared(pointer, name, Int32(values.count), values, lengths, formats, 1))
      }
      defer { PQclear(result) }
      for row in 0..<PQntuples(result) { body(ResultRow(result: result, row: row)) }
    }

    func copy<Element>(
      _ elements: [Element], into target: String, width: Int16, _ write: (Element, inout Fields) -> Void
    ) throws {
      try execute("COPY \(target) FROM STDIN (FORMAT binary)")
      var fields = Fields(bytes: Array("PGCOPY\n".utf8) + [0xFF, 0x0D, 0x0A] + repeatElement(0, count: 9))
      func send() throws {
        guard PQputCopyData(pointer, fields.bytes, Int32(fields.bytes.count)) == 1 else { throw failure }
        fields.bytes.removeAll(keepingCapacity: true)
      }
      for element in elements {
        fields.places.removeAll(keepingCapacity: true)
        fields.append(raw: width)
        write(element, &fields)
        if fields.bytes.count >= 1 << 16 { try send() }
      }
      fields.append(raw: Int16(-1))
      try send()
      guard PQputCopyEnd(pointer, nil) == 1 else { throw failure }
      while let result = PQgetResult(pointer) { PQclear(try checked(result)) }
    }

    private func checked(_ result: OpaquePointer?) throws -> OpaquePointer? {
      guard PQresultStatus(result) == PGRES_FATAL_ERROR else { return result }
      PQclear(result)
      throw failure
    }

    private var failure: Failure { Failure(String(cString: PQerrorMessage(pointer))) }
  }

  /// Values in PostgreSQL's binary form, each after its length.
  struct Fields {
    var bytes: [UInt8] = []
    var places: [(start: Int, length: Int32)] = []

    mutating func append<Number: FixedWidthInteger>(raw number: Number) {
      withUnsafeBytes(of: number.bigEndian) { bytes.append(contentsOf: $0) }
    }

    mutating func append<Number: FixedWidthInteger>(_ number: Number) {
      begin(length: MemoryLayout<Number>.size)
      append(raw: number)
    }

    mutating func append(_ text: String) {
      begin(length: text.utf8.count)
      bytes.append(contentsOf: text.utf8)
    }

    private mutating func begin(length: Int) {
      append(raw: Int32(length))
      places.append((bytes.count, Int32(length)))
    }
  }

  struct ResultRow {
    let result: OpaquePointer?
    let row: Int32

    func integer(_ column: Int32) -> Int { Int(bigEndian: bytes(column).loadUnaligned(as: Int.self)) }
    func real(_ column: Int32) -> Double { Double(bitPattern: UInt64(truncatingIfNeeded: integer(column))) }
    func flag(_ column: Int32) -> Bool { bytes(column)[0] != 0 }
    func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }

    private func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(start: PQgetvalue(result, row, column), count: Int(PQgetlength(result, row, column)))
    }
  }
#endif
