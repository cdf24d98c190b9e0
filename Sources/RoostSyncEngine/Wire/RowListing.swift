#if Sync || SyncServer
  import RoostStore

  /// Writes the same fields of some rows of one model. Their values go from the table straight into JSON.
  final class RowListing {
    private typealias Link = (target: Key?, position: Int64?)

    private let ledger: SyncLedger
    private let names: Vocabulary
    private let model: Vocabulary.Model
    private let values: ValueWriter
    private let places: UnsentPlaces?
    /// What a line has, in its order.
    private let (attributes, links): ([Vocabulary.Field], [Vocabulary.Field])
    /// The positions of which a device tells only by neighbours.
    private let unsaid: [Vocabulary.Field]
    /// Nil if no field is to be written.
    private let opening: [UInt8]?

    /// - Parameter places: A device's.
    init(
      _ due: [Vocabulary.Field], of model: Vocabulary.Model, isWhole: Bool, in names: Vocabulary, ledger: SyncLedger,
      values: ValueWriter, places: UnsentPlaces?
    ) {
      func isSaid(_ field: Vocabulary.Field) -> Bool {
        guard let places, field.isPosition else { return true }
        return places.offersPositions && due.contains { $0.number == -field.number }
      }
      (self.ledger, self.names, self.model, self.values, self.places) = (ledger, names, model, values, places)
      (attributes, links) = (due.filter(\.isAttribute), due.filter { !$0.isAttribute && isSaid($0) })
      unsaid = due.filter { !isSaid($0) }
      var members: [String: CodedValue] = [
        "model": .string(model.name), "properties": .array((attributes + links).map { .string($0.name) }),
      ]
      if isWhole { members["whole"] = .bool(true) }
      opening = isWhole || unsaid.count < due.count ? LineWriter.opening(members, items: "rows") : nil
    }

    func write(_ rows: [WorkingRow], to out: inout LineWriter) throws {
      let others: [Vocabulary.Field] = links + unsaid
      let (json, spans, stored): ([UInt8], [Range<Int>?], [[Link]]) = try read(rows, links: others)
      let targets: [[GlobalID?]] = try zip(links, stored).map { try self.targets(of: rows, in: $0, stored: $1, spans) }
      for (index, row) in rows.enumerated() {
        guard let span = spans[index] else { continue }
        for place in links.count..<others.count { _ = position(of: row, in: others[place], stored[place][index]) }
        guard let opening else { continue }
        let stamps: [Stamp]? =
          row.entry.marks.isUniform || attributes.count + links.count == 0
          ? nil : (attributes + links).map { row.entry.marks[$0.number].stamp }
        try out.begin(row: row.entry.id, stamp: row.entry.marks.base.stamp, stamps: stamps, under: opening)
        out.add(elements: json[span])
        for (place, field) in links.enumerated() {
          if field.isPosition {
            out.add(position(of: row, in: field, stored[place][index]))
          } else {
            out.add(target: targets[place][index], at: place)
          }
        }
      }
    }

    /// Returns the JSON of the attributes, each row's span of that unless it is missing, and each link's columns by row.
    private func read(_ rows: [WorkingRow], links: [Vocabulary.Field]) throws -> ([UInt8], [Range<Int>?], [[Link]]) {
      var (json, numbers): ([UInt8], RowIndex) = ([], RowIndex())
      var spans = [Range<Int>?](repeating: nil, count: rows.count)
      var stored = [[Link]](repeating: Array(repeating: (nil, nil), count: rows.count), count: links.count)
      for (number, row) in rows.enumerated() { numbers.set(number, for: row.entry.place.words) }
      let (slots, root): ([RowModel.Slot], Int) = ((attributes + links).compactMap(\.slot), model.rows.root)
      try ledger.channel.select(slots, of: model.rows, keys: rows.map(\.key)) { key, cells in
        guard let number = numbers[RowKey(root: root, key: key).words] else { return }
        var (start, next): (Int, Int) = (json.count, 0)
        for (field, slot) in zip(attributes, slots) {
          let own = Row(rebasing: cells[next..<(next + slot.cells.count)])
          try values.write(
            value(of: field, in: slot, own, key: key), from: .attribute(rows[number].entry.id, field), to: &json,
            itemStart: start)
          next += own.count
        }
        for place in links.indices {
          guard let width = links[place].slot?.cells.count else { continue }
          stored[place][number] = (cells[next].integer, width > 1 ? cells[next + 1].integer : nil)
          next += width
        }
        spans[number] = start..<json.count
      }
      return (json, spans, stored)
    }

    private func value(of field: Vocabulary.Field, in slot: RowModel.Slot, _ cells: Row, key: Key) throws -> CodedValue?
    {
      do {
        if let value = try slot.value(in: cells) { return value }
        guard slot.isOptional || slot.attribute?.isRetired == true else {
          throw StoreError(.undecodable, "It has no value.", remedy: "")
        }
      } catch let error as StoreError {
        throw StoreError(
          .undecodable,
          "\(model.rows.name).\(slot.attribute?.name ?? field.name) of row \(key) cannot be synced. \(error.cause)",
          remedy: "Give it a value, or delete the row.", rows: [RowID(entity: model.rows.id, key: key)])
      }
      guard field.isOptional else { throw unreadable(field) }
      return nil
    }

    private func position(of row: WorkingRow, in field: Vocabulary.Field, _ link: Link) -> Int64? {
      guard let owner = link.target else { return nil }
      guard let places else { return link.position ?? Listing.position(for: row.key) }
      return places.note(row, in: field, of: owner, at: link.position)
    }

    private func targets(of rows: [WorkingRow], in field: Vocabulary.Field, stored: [Link], _ spans: [Range<Int>?])
      throws -> [GlobalID?]
    {
      guard let side = field.side else { return [] }
      var keys: [Key?] = stored.map(\.target)
      if !side.isForward {
        let pairs: [Pair] = try ledger.channel.links(of: side, owners: rows.map(\.key))
        let holders = [Key: Key](pairs.map { ($0.owner, $0.member) }) { $1 }
        keys = rows.map { holders[$0.key] }
      }
      let root: Int = side.opposite.root
      try ledger.rows.fetch(keys.compactMap { $0.map { RowKey(root: root, key: $0) } })
      return try zip(keys, spans).map { key, span in
        let target: WorkingRow? = try key.flatMap { try ledger.rows.row(at: RowKey(root: root, key: $0)) }
        if let target, target.isLive, names.model(target.model.id) != nil { return target.entry.id }
        guard span == nil || field.isOptional || (target == nil && field.isRequired) else { throw unreadable(field) }
        return nil
      }
    }

    private func unreadable(_ field: Vocabulary.Field) -> SyncError {
      .needsNewerApp(
        "Some \(model.rows.name) has no \(field.name) that this device could read, and its build needs one.")
    }
  }
#endif
