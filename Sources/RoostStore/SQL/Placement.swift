/// Gives the moved members of a to-many positions between the neighbours that stay.
struct Placement {
  let channel: Channel
  let link: Catalog.Link
  let reorder: Reorder

  /// - Parameter reserve: Gives the first of a number of positions after all others.
  func apply(reserving reserve: (Int) throws -> Int64) throws {
    let members: [Key] = reorder.members
    let step: Int64 = ChangeSet.positionStep
    var start: Int = 0
    while let first = members[start...].firstIndex(where: reorder.moved.contains) {
      let end: Int = members[first...].firstIndex { !reorder.moved.contains($0) } ?? members.count
      let count: Int64 = Int64(end - first)
      let upper: Int64? = end < members.count ? try position(of: members[end]) : nil
      let lower: Int64? = first > 0 ? try position(of: members[first - 1]) : upper.map { $0 &- (count + 1) * step }
      guard let lower, let upper, upper > lower, upper &- lower > count else {
        // At the end, or where the gap is used up or a neighbour has gone, the rest goes after everything else.
        return try place(members[first...], from: try reserve(members.count - first), step: step)
      }
      let gap: Int64 = (upper - lower) / (count + 1)
      try place(members[first..<end], from: lower + gap, step: gap)
      start = end
    }
  }

  private var column: String { (link.position ?? "").quoted }

  private var match: String {
    let dialect: any SQLDialect = channel.dialect
    return "\(link.owner.quoted) = \(dialect.placeholder(0)) AND \(link.member.quoted) = \(dialect.placeholder(1))"
  }

  private func position(of member: Key) throws -> Int64? {
    let sql: String = "SELECT \(column) FROM \(link.table.quoted) WHERE \(match)"
    return try channel.integers(sql, [.integer(reorder.owner), .integer(member)]).first
  }

  private func place(_ members: ArraySlice<Key>, from first: Int64, step: Int64) throws {
    let sql: String = "UPDATE \(link.table.quoted) SET \(column) = \(channel.dialect.placeholder(2)) WHERE \(match)"
    let statement: Channel.Prepared = try channel.prepared(sql, results: [])
    for (index, member) in members.enumerated() {
      try channel.execute(
        statement, [.integer(reorder.owner), .integer(member), .integer(first + Int64(index) * step)])
    }
  }
}
