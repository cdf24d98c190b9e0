import Foundation

/// A query that a program has written in SQL, with places for the store's names and for values.
package struct WrittenQuery {
  package enum Part {
    /// The program's own source text, and never a user's.
    case text(String)
    /// The rows of an entity and its subclasses.
    case rows(entity: Int)
    /// A key, a to-one's key or an attribute's column, in the row that ``RowPath/root`` stands for.
    case column(Term, entity: Int)
    /// The links of a relationship, in the columns `owner`, `member` and `position`.
    case links(relationship: Int)
    case value(Value, ScalarType)
    case list([Value], ScalarType)
  }

  package let parts: [Part]

  package init(_ parts: [Part]) {
    self.parts = parts
  }
}

/// A row of a ``WrittenQuery``, whose columns have names and no declared types.
package struct NamedRow {
  package let names: [String]
  private let cells: Row
  private let dialect: any SQLDialect

  init(names: [String], cells: Row, dialect: any SQLDialect) {
    (self.names, self.cells, self.dialect) = (names, cells, dialect)
  }

  package subscript(column: Int) -> Cell { cells[column] }

  /// The cell as a column of `type` would have given it, where it holds such a value.
  package func cell(at column: Int, as type: ScalarType) -> Cell {
    let cell: Cell = dialect.cell(cells[column], as: type)
    let number: Double
    switch (cell, type) {
    case (.integer(let value), .decimal): return .decimal(Decimal(value))
    case (.integer(let value), .real), (.integer(let value), .date): return .real(Double(value))
    case (.decimal(let value), .integer), (.decimal(let value), .unsigned):
      let digits: String = value.description
      return Int64(digits).map(Cell.integer) ?? UInt64(digits).map(Cell.unsigned) ?? cell
    case (.decimal(let value), .real), (.decimal(let value), .date):
      return Double(value.description).map(Cell.real) ?? cell
    case (.real(let value), _): number = value
    default: return cell
    }
    if type == .integer { return Int64(exactly: number).map(Cell.integer) ?? cell }
    // Fifteen digits drop the noise that binary arithmetic leaves in a sum of decimals.
    return type == .decimal && number.isFinite
      ? Decimal(string: String(format: "%.15g", number)).map(Cell.decimal) ?? cell : cell
  }
}

extension StoreError {
  package static func invalidSQL(_ cause: String, remedy: String = "Correct the SQL.") -> StoreError {
    StoreError(.invalidSQL, cause, remedy: remedy)
  }
}
