/// The positions of the members that one save appends to to-manys. They follow all earlier ones, in the order given.
struct NewPositions {
  /// Positions by a member's key, where each has one owner. The keys of new rows come in a run, and need no hashing.
  struct ByMember {
    private var lowest: Key = 0
    private var dense: [Int64] = []
    private var sparse: [Key: Int64] = [:]

    fileprivate init(_ additions: [MemberChanges.Addition], among positions: NewPositions) {
      var highest: Key = 0
      lowest = .max
      for addition in additions {
        (lowest, highest) = (min(lowest, addition.pair.member), max(highest, addition.pair.member))
      }
      if highest - lowest < 4 * additions.count { dense = Array(repeating: .min, count: Int(highest - lowest) + 1) }
      for addition in additions {
        let (member, position): (Key, Int64) = (addition.pair.member, positions[addition])
        if dense.isEmpty { sparse[member] = position } else { dense[Int(member - lowest)] = position }
      }
    }

    @inline(__always) subscript(member: Key) -> Int64? {
      guard !dense.isEmpty else { return sparse[member] }
      let index = Int(member - lowest)
      return dense.indices.contains(index) && dense[index] != .min ? dense[index] : nil
    }
  }

  private let lists: [(link: Catalog.Link, additions: [MemberChanges.Addition])]
  private let first: Int64
  private let step: Int64

  init(for changes: [MemberChanges], layout: Layout, reserving reserve: (Int) throws -> Int64) throws {
    lists = changes.filter { !$0.added.isEmpty }.map { (layout.relationship($0.relationship).link, $0.added) }
    first = try lists.compactMap(\.additions.last?.rank).max().map { try reserve($0 + 1) } ?? 0
    step = Catalog.Link.positionStep
  }

  /// Positions that another store has chosen, by the link of a to-one.
  init(given: [Catalog.Link: [(row: Key, position: Int64)]]) {
    lists = given.filter { !$1.isEmpty }.map { link, places in
      (link.reversed, places.map { MemberChanges.Addition(.init(owner: 0, member: $0.row), rank: Int($0.position)) })
    }
    (first, step) = (0, 1)
  }

  private subscript(addition: MemberChanges.Addition) -> Int64 {
    first + Int64(addition.rank) * step
  }

  private func additions(to link: Catalog.Link) -> [MemberChanges.Addition]? {
    lists.first { $0.link == link }?.additions
  }

  /// The places that rows take in the inverse of a to-one.
  func inInverse(of link: Catalog.Link) -> ByMember? {
    lists.isEmpty ? nil : additions(to: link.reversed).map { ByMember($0, among: self) }
  }

  /// The new rows of a join table.
  func pairs(in link: Catalog.Link) -> [PlacedPair] {
    let others: [MemberChanges.Addition] = additions(to: link.reversed) ?? []
    var inverse = [MemberChanges.Pair: Int64](minimumCapacity: others.count)
    for other in others { inverse[other.pair.reversed] = self[other] }
    return additions(to: link)?.map { PlacedPair($0.pair, position: self[$0], inversePosition: inverse[$0.pair]) } ?? []
  }
}
