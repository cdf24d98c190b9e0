#if Sync || SyncServer
  import RoostStore

  /// Writes lines of changes. Items that follow one another under the same opening share a line, until it is long.
  struct LineWriter {
    private static let lineBytes: Int = 256 << 10

    /// An id that is no further than this from the one above it is written as the difference.
    private static let longestStep: Int = 1 << 30

    private let spool: Spool
    private var opening: [UInt8] = []
    private var itemCount: Int = 0
    private var line: [UInt8] = []
    /// What the line's last row has: its id and its targets by their places, and its stamp if it has only one.
    private var above: (ids: [GlobalID?], stamp: Stamp?) = ([], nil)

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

    /// Begins an item, which is an array whose first element is an id.
    mutating func begin(_ id: GlobalID, under opening: [UInt8]) throws {
      try begin(under: opening)
      id.appendJSON(to: &line)
    }

    /// Begins an item of a line of rows, which leaves out what it shares with the one above.
    ///
    /// - Parameter stamps: One for each field, or nil if `stamp` holds for all.
    mutating func begin(row id: GlobalID, stamp: Stamp, stamps: [Stamp]?, under opening: [UInt8]) throws {
      try begin(under: opening)
      write(id, at: 0)
      let shared: Stamp? = stamps == nil ? stamp : nil
      guard exchange(&above.stamp, with: shared) != shared || shared == nil else { return add(.null) }
      add(stamps: stamps ?? [stamp])
    }

    /// - Parameter place: Counts a row's to-ones.
    mutating func add(target: GlobalID?, at place: Int) {
      line.append(UInt8(ascii: ","))
      write(target, at: place + 1)
    }

    private mutating func begin(under opening: [UInt8]) throws {
      if itemCount >= Line.mostItems || line.count >= Self.lineBytes || opening != self.opening { try finish() }
      // Two arrays that share their storage compare at once.
      self.opening = opening
      if itemCount == 0 {
        above = ([], nil)
        line += opening
      } else {
        line.append(UInt8(ascii: "]"))
        line.append(UInt8(ascii: ","))
      }
      itemCount += 1
      line.append(UInt8(ascii: "["))
    }

    private mutating func write(_ id: GlobalID?, at place: Int) {
      while above.ids.count <= place { above.ids.append(nil) }
      let former: GlobalID? = exchange(&above.ids[place], with: id)
      guard let id else { return CodedValue.null.appendJSON(to: &line) }
      guard let step = former?.distance(to: id), step <= Self.longestStep else { return id.appendJSON(to: &line) }
      CodedValue.integer(Int64(step)).appendJSON(to: &line)
    }

    mutating func add(_ value: CodedValue) {
      line.append(UInt8(ascii: ","))
      value.appendJSON(to: &line)
    }

    /// - Parameter elements: Each follows a comma.
    mutating func add(elements: ArraySlice<UInt8>) {
      line += elements
    }

    mutating func add(_ id: GlobalID) {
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
      line.removeAll(keepingCapacity: true)
      itemCount = 0
    }
  }
#endif
