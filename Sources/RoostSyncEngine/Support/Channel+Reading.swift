#if Sync || SyncServer
  import RoostStore

  extension Channel {
    /// Reads whole rows of one of the ``SyncTables``.
    func select(from table: StoredTable, where condition: String, _ arguments: [Value], body: (Row) throws -> Void)
      throws
    {
      try select(
        "SELECT * FROM \(self.table(table.name)) WHERE \(condition)", arguments, as: table.columns.map(\.type),
        body: body)
    }

    /// Calls `body` with the key of each row that is there, and with the cells of the slots.
    func select(_ slots: [RowModel.Slot], of model: RowModel, keys: [Key], body: (Key, Row) throws -> Void) throws {
      let columns: [StoredTable.Column] = slots.flatMap { model.columns[$0.cells] }
      let (condition, arguments): (String, [Value]) = choice(of: keys, in: Names.key.quoted)
      let sql: String = """
        SELECT \(([Names.key] + columns.map(\.name)).map(\.quoted).joined(separator: ", ")) \
        FROM \(table(model.table)) WHERE \(condition)
        """
      try select(sql, arguments, as: [.integer] + columns.map(\.type)) {
        try body($0[0].integer ?? 0, Row(rebasing: $0[1...]))
      }
    }

    /// The condition that a column has one of some keys, and a statement's arguments. A run needs no list, and is quicker.
    func choice(of keys: [Key], in column: String) -> (condition: String, arguments: [Value]) {
      guard let first = keys.first, let last = keys.last, zip(keys, keys.dropFirst()).allSatisfy({ $0 &+ 1 == $1 })
      else {
        return (isAmong(column, listAt: 0), [Value(keys: keys)])
      }
      return ("\(column) BETWEEN \(number(at: 0)) AND \(number(at: 1))", [.integer(first), .integer(last)])
    }

    /// The place of a number among a statement's arguments.
    func number(at index: Int) -> String { dialect.placeholder(index, type: .integer) }
  }
#endif
