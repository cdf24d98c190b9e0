#if Sync || SyncServer
  import RoostStore

  /// Writes lines of changes. Items that follow one another under the same opening share a line, until it is long.
  struct LineWriter {
    private static let lineBytes: Int = 256 << 10

    private let spool: Spool
    private var opening: [UInt8] = []
    private var itemCount: Int = 0
    private var line: [UInt8] = []
    private var itemStart: Int = 0

    init(_ spool: Spool) {
      self.spool = spool
    }

    /// The start of a line: some members, and the name of the array of items.
    static func opening(_ members: [String: CodedValue], items: String) -> [UInt8] {
      var bytes: [UInt8] = []
      CodedValue.object(members).appendJSON(to: &bytes)
      bytes.removeLast()
      return bytes + "\(members.isEmpty ? "" : ",")\"\(items)\":[".utf8
    }

    /// The bytes of the item that is being written.
    var itemSize: Int { line.count - itemStart }

    /// Begins an item, which is an array whose first element is an id.
    mutating func begin(_ id: GlobalID, under opening: [UInt8]) throws {
      if itemCount >= Line.mostItems || line.count >= Self.lineBytes || opening != self.opening { try finish() }
      if itemCount == 0 { (self.opening, line) = (opening, opening) } else { line += "],".utf8 }
      (itemStart, itemCount) = (line.count, itemCount + 1)
      line.append(UInt8(ascii: "["))
      id.appendJSON(to: &line)
    }

    mutating func add(_ value: CodedValue) {
      line.append(UInt8(ascii: ","))
      value.appendJSON(to: &line)
    }

    mutating func add(json: [UInt8]) {
      line.append(UInt8(ascii: ","))
      line += json
    }

    mutating func add(_ id: GlobalID?) {
      guard let id else { return add(.null) }
      line.append(UInt8(ascii: ","))
      id.appendJSON(to: &line)
    }

    mutating func add(_ number: Int64?) { add(number.map(CodedValue.integer) ?? .null) }

    /// One number stands for all if they are the same.
    mutating func add(stamps: [Stamp]) {
      let first: Stamp = stamps.first ?? .hook
      add(
        stamps.allSatisfy { $0 == first }
          ? .integer(max(first, .hook)) : .array(stamps.map { .integer(max($0, .hook)) }))
    }

    mutating func finish() throws {
      guard itemCount > 0 else { return }
      line += "]]}\n".utf8
      try spool.append(line)
      (line, itemCount) = ([], 0)
    }
  }
#endif
