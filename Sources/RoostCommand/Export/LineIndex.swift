import Foundation
import RoostStore

/// Remembers the line of each imported row, for a fault that shows only once all are in. It is kept in a temporary
/// file, so that memory stays flat; where there can be none, a fault is named by its row alone.
final class LineIndex {
  private struct Entry {
    var table: Int = 0
    var key: Key = 0
    var member: Key = 0
    var line: Int = 0
  }

  private let file: UnsafeMutablePointer<FILE>? = tmpfile()
  private var tables: [String: Int] = [:]

  deinit {
    if let file { fclose(file) }
  }

  func note(_ values: [Value], of table: StoredTable, line: Int) {
    guard let file, case .integer(let key) = values[0] else { return }
    var entry = Entry(table: tables[table.name] ?? tables.count, key: key, line: line)
    tables[table.name] = entry.table
    if table.kind == .links, case .integer(let member) = values[1] { entry.member = member }
    fwrite(&entry, MemoryLayout<Entry>.size, 1, file)
  }

  /// The line of the first row that has the fault.
  func line(of fault: Fault) -> Int? {
    guard let file, fflush(file) == 0, ferror(file) == 0, let table = fault.table.flatMap({ tables[$0] }) else {
      return nil
    }
    rewind(file)
    var entry = Entry()
    while fread(&entry, MemoryLayout<Entry>.size, 1, file) == 1 {
      if entry.table == table, entry.key == fault.keys.first, entry.member == fault.member ?? 0 { return entry.line }
    }
    return nil
  }
}
