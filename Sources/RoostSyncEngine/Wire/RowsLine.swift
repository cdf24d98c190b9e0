#if Sync || SyncServer
  import RoostStore

  /// Rows of one model that have the same fields.
  final class RowsLine {
    let model: Vocabulary.Model
    let fields: [Vocabulary.Field]
    /// Whether that is all that the rows have, so that they can be made of it.
    let isWhole: Bool
    let items: [RowItem]
    /// The places of the to-ones among the fields.
    let links: [Int]
    /// For each to-one the place of its position, and the other way round.
    let positions: [Int?]
    /// By item and field.
    private let targets: [GlobalID?]

    /// - Parameter rows: Each has an id, stamps and a value for each field.
    init(_ rows: [[CodedValue]], of model: Vocabulary.Model, fields: [Vocabulary.Field], isWhole: Bool) throws {
      let links: [Int] = fields.indices.filter { fields[$0].side != nil }
      var items: [RowItem] = []
      var targets = [GlobalID?](repeating: nil, count: links.isEmpty ? 0 : rows.count * fields.count)
      items.reserveCapacity(rows.count)
      for (index, parts) in rows.enumerated() {
        guard let id = try parts[0].id(after: items.last?.id) else { throw SyncError.malformed("an id is no UUID") }
        let stamps: Stamps =
          if case .null = parts[1], let last = items.last { last.stamps } else { try Stamps(parts[1]) }
        items.append(RowItem(id: id, stamps: stamps, index: index, parts: parts))
        for link in links {
          let place: Int = index * fields.count + link
          targets[place] = try parts[2 + link].id(after: index == 0 ? nil : targets[place - fields.count])
        }
      }
      (self.model, self.fields, self.isWhole) = (model, fields, isWhole)
      (self.items, self.links, self.targets) = (items, links, targets)
      positions = fields.map { field in fields.firstIndex { $0.number == -field.number } }
    }

    /// The items in runs whose large values fit in memory together.
    var batches: [Range<Int>] {
      var (batches, start, bytes): ([Range<Int>], Int, Int) = ([], 0, 0)
      for item in items {
        for case .object(let members) in item.parts {
          bytes += min(BlobReference(.object(members))?.size ?? 0, 1 << 30)
        }
        guard bytes > 8 << 20 || item.index == items.count - 1 else { continue }
        batches.append(start..<(item.index + 1))
        (start, bytes) = (item.index + 1, 0)
      }
      return batches
    }

    /// The field must be a to-one.
    func target(of item: borrowing RowItem, at field: Int) -> GlobalID? { targets[item.index * fields.count + field] }

    /// A to-one's is the id of its target.
    func value(of item: borrowing RowItem, at field: Int) -> CodedValue {
      guard links.contains(field) else { return item.parts[2 + field] }
      return target(of: item, at: field).map { .string($0.text) } ?? .null
    }

    /// The ids of some rows and of their targets.
    func ids(in range: Range<Int>) -> [GlobalID] {
      items[range].map(\.id) + links.flatMap { link in range.compactMap { targets[$0 * fields.count + link] } }
    }
  }

  struct RowItem {
    let id: GlobalID
    let stamps: Stamps
    /// Its place in the line.
    let index: Int
    fileprivate let parts: [CodedValue]
  }

  extension CodedValue {
    /// Nil for null. A number counts on from the id that the item before has in the same place.
    fileprivate func id(after former: GlobalID?) throws -> GlobalID? {
      if case .null = self { return nil }
      guard let former, let step = integer else { return try id() }
      return former.advanced(by: step)
    }
  }
#endif
