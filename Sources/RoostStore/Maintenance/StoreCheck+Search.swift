extension StoreCheck {
  /// Compares each search index that the writer keeps with the words of the rows, by a sum that takes flat memory.
  func checkSearchIndexes() throws {
    let channel: Channel = snapshot.channel
    guard let upkeep = channel.dialect.search.upkeep else { return }
    for index in catalog.tableIndexes where try index.kind == .search && channel.has(index.name) {
      var balance: Int = 0
      try upkeep.forEachWord(in: index, on: channel) { balance &-= Self.digest(of: $1, in: $0) }
      let columns: [StoredTable.Column] =
        [StoredTable.Column(Names.key, .integer)] + index.columns.map { StoredTable.Column($0, .text) }
      try snapshot.scan(StoredTable(name: index.table, kind: .models, columns: columns)) { row in
        for case .text(let words) in row.dropFirst() {
          for word in words.split(separator: UInt8(ascii: " ")) {
            balance &+= Self.digest(of: UnsafeBufferPointer(rebasing: word), in: row[0].integer ?? 0)
          }
        }
      }
      guard balance != 0 else { continue }
      note(
        .integrity, "The search index of \(index.label) does not fit the rows. roost copy builds it anew.",
        table: index.table, key: nil)
    }
  }

  private static func digest(of word: UnsafeBufferPointer<UInt8>, in key: Key) -> Int {
    var hasher = Hasher()
    hasher.combine(key)
    hasher.combine(bytes: UnsafeRawBufferPointer(word))
    return hasher.finalize()
  }
}
