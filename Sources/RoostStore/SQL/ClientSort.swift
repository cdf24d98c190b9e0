import Foundation

/// Runs a query whose order the database cannot give, in two steps: the first reads only what there is to sort by,
/// and the second the rows of the page.
///
/// The database ranks all that it can sort, so that nothing but integers and text is compared here.
struct ClientSort {
  /// The rows' values for one ordering, as bytes in a row.
  private struct Column {
    let ordering: Query.Ordering
    var bytes: [UInt8] = []
    var ends: [Int] = [0]

    /// Nil sorts first, so it is the one value without a leading byte.
    mutating func append(_ cell: Cell) {
      switch cell {
      case .integer(let rank): withUnsafeBytes(of: rank.bigEndian) { bytes += $0 }
      case .text(let text):
        bytes.append(0)
        if ordering.textOrder == .natural { bytes += NaturalOrder.key(text) } else { bytes += text }
      default: break
      }
      ends.append(bytes.count)
    }

    func compare(_ first: Int, _ second: Int) -> Int {
      let order: Int = bytes.withUnsafeBufferPointer { bytes in
        let left = UnsafeBufferPointer<UInt8>(rebasing: bytes[ends[first]..<ends[first + 1]])
        let right = UnsafeBufferPointer<UInt8>(rebasing: bytes[ends[second]..<ends[second + 1]])
        guard let start = left.baseAddress, let other = right.baseAddress, !left.isEmpty, !right.isEmpty else {
          return left.count - right.count
        }
        guard ordering.textOrder != .localized else {
          return NaturalOrder.compare(
            UnsafeBufferPointer(rebasing: left[1...]), UnsafeBufferPointer(rebasing: right[1...]), numeric: false)
        }
        let shared = Int(memcmp(start, other, min(left.count, right.count)))
        return shared != 0 ? shared : left.count - right.count
      }
      return ordering.isReversed ? -order : order
    }
  }

  /// The first step.
  let survey: Query
  private let query: Query

  /// Nil if the database can do it all.
  init?(_ query: Query, in dialect: any SQLDialect) {
    guard query.order.contains(where: { $0.textOrder != .binary && dialect.collated("", by: $0.textOrder) == nil })
    else { return nil }
    self.query = query
    let terms: [Term] = query.order.map { $0.textOrder == .binary ? .rank($0.term) : $0.term }
    let types: [ScalarType] = query.order.map { $0.textOrder == .binary ? .integer : .text }
    var survey = Query(
      .values([.key(.root)] + terms, types: [.integer] + types), from: query.entity, where: query.filter)
    survey.mayRunInMemory = query.mayRunInMemory
    self.survey = survey
  }

  /// The channel must be in a transaction, so that both steps see the same rows.
  func run(_ arguments: [Value], on channel: Channel, through mapping: Mapping, body: (Row) throws -> Void) throws {
    var keys: [Key] = []
    var columns: [Column] = query.order.map { Column(ordering: $0) }
    try channel.select(survey, arguments, through: mapping) { row in
      keys.append(row[0].integer ?? 0)
      for index in columns.indices { columns[index].append(row[index + 1]) }
    }
    var page: ArraySlice<Int> = keys.indices.sorted { first, second in
      for index in columns.indices {
        let order: Int = columns[index].compare(first, second)
        if order != 0 { return order < 0 }
      }
      return keys[first] < keys[second]
    }[...]
    if let index = query.page, case .integer(let limit) = arguments[index],
      case .integer(let offset) = arguments[index + 1]
    {
      page = page.dropFirst(Int(offset)).prefix(Int(limit))
    }
    guard !page.isEmpty else { return }
    if query.selection == .keys, !mapping.view.layout.entity(query.entity).hasDiscriminator {
      for place in page { try withUnsafePointer(to: Cell.integer(keys[place])) { try body(Row(start: $0, count: 1)) } }
      return
    }
    let rows = Query(query.selection, from: query.entity, source: .listed)
    try channel.select(rows, [Value(keys: page.lazy.map { keys[$0] })], through: mapping, body: body)
  }
}
