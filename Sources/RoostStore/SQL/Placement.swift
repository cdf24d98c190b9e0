/// Gives the moved members of a to-many positions between the neighbours that stay.
struct Placement {
  let channel: Channel
  let link: Catalog.Link
  let order: MemberChanges.Order

  /// - Parameter reserve: Gives the first of a number of positions after all others.
  func apply(reserving reserve: (Int) throws -> Int64) throws {
    let members: [Key] = order.members
    let step: Int64 = Catalog.Link.positionStep
    var start: Int = 0
    while let first = members[start...].firstIndex(where: order.moved.contains) {
      guard let (end, lower, gap) = try findRoom(from: first) else {
        return try place(members[first...], from: try reserve(members.count - first), step: step)
      }
      try place(members[first..<end], from: lower + gap, step: gap)
      start = end
    }
  }

  /// Where the members from `first` on fit in. Nil if they have to go after everything else.
  ///
  /// Where a gap is used up, twice as many members are taken along at each try, until they can be spread widely enough
  /// to leave room for later moves.
  private func findRoom(from first: Int) throws -> (end: Int, lower: Int64, gap: Int64)? {
    let members: [Key] = order.members
    let before: Int64? = first > 0 ? try position(of: members[first - 1]) : nil
    var (reach, leastGap): (Int, Int64) = (1, 1)
    while let end = members.dropFirst(first + reach).firstIndex(where: { !order.moved.contains($0) }) {
      let slots = Int64(end - first + 1)
      guard let upper = try position(of: members[end]),
        let lower = first > 0 ? before : upper &- slots * Catalog.Link.positionStep
      else { return nil }
      if upper > lower, (upper &- lower) / slots >= leastGap { return (end, lower, (upper &- lower) / slots) }
      (reach, leastGap) = (2 * (end - first), Catalog.Link.positionStep / 16)
    }
    return nil
  }

  private var column: String { (link.position ?? "").quoted }

  private var match: String {
    let dialect: any SQLDialect = channel.dialect
    return "\(link.owner.quoted) = \(dialect.placeholder(0)) AND \(link.member.quoted) = \(dialect.placeholder(1))"
  }

  private func position(of member: Key) throws -> Int64? {
    let sql: String = "SELECT \(column) FROM \(channel.table(link.table)) WHERE \(match)"
    return try channel.integers(sql, [.integer(order.owner), .integer(member)]).first
  }

  private func place(_ members: ArraySlice<Key>, from first: Int64, step: Int64) throws {
    let sql: String =
      "UPDATE \(channel.table(link.table)) SET \(column) = \(channel.dialect.placeholder(2)) WHERE \(match)"
    let statement: Channel.Prepared = try channel.prepared(sql, results: [])
    for (index, member) in members.enumerated() {
      try channel.enqueue(
        statement, [.integer(order.owner), .integer(member), .integer(first + Int64(index) * step)])
    }
  }
}
