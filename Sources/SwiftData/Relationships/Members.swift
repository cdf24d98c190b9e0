/// The members of one model's to-many, and how they differ from what is stored.
final class Members {
  /// All members in order or, until they are loaded, those that this context has placed.
  var items: [AnyObject] = []
  var isLoaded: Bool

  // The differences are kept only for an owner that has a row.
  /// A member that was taken out and put back is both added and removed.
  var added: Set<ObjectIdentifier> = []
  var removed: [ObjectIdentifier: AnyObject] = [:]
  var moved: Set<ObjectIdentifier> = []
  /// Unless this is set, the added members are the last ones.
  var isReordered: Bool = false
  /// Whether another context has saved a change to the same to-many.
  var isOvertaken: Bool = false

  init(isLoaded: Bool) {
    self.isLoaded = isLoaded
  }

  var hasChanges: Bool { isReordered || !added.isEmpty || !removed.isEmpty }

  /// The members that the store does not have yet, in order.
  var additions: ArraySlice<AnyObject> {
    isReordered ? items.filter { added.contains(ObjectIdentifier($0)) }[...] : items.suffix(added.count)
  }

  func copy() -> Members {
    let copy: Members = Members(isLoaded: isLoaded)
    (copy.items, copy.added, copy.removed) = (items, added, removed)
    (copy.moved, copy.isReordered, copy.isOvertaken) = (moved, isReordered, isOvertaken)
    return copy
  }

  func forgetChanges() {
    (added, removed, moved, isReordered, isOvertaken) = ([], [:], [], false, false)
  }

  /// Searches from both ends, where members are mostly taken from.
  func index(of object: AnyObject) -> Int? {
    let wanted: UnsafeMutableRawPointer = Unmanaged.passUnretained(object).toOpaque()
    return items.withUnsafeBytes { bytes in
      let addresses: UnsafeBufferPointer<UnsafeMutableRawPointer> = bytes.assumingMemoryBound(
        to: UnsafeMutableRawPointer.self)
      return addresses.last == wanted ? addresses.count - 1 : addresses.firstIndex(of: wanted)
    }
  }

  /// Forgets the stored members, and keeps the changes.
  func unload() {
    if !isReordered { items = Array(additions) }
    isLoaded = false
  }

  /// Lays the changes over the stored members.
  func load(_ stored: [AnyObject]) {
    isLoaded = true
    guard hasChanges else {
      items = stored
      return
    }
    let kept: [AnyObject] = stored.filter {
      removed[ObjectIdentifier($0)] == nil && !added.contains(ObjectIdentifier($0))
    }
    guard isReordered else {
      items = kept + items
      return
    }
    let present: Set<ObjectIdentifier> = added.union(kept.map(ObjectIdentifier.init))
    let placed: Set<ObjectIdentifier> = Set(items.map(ObjectIdentifier.init))
    items =
      items.filter { present.contains(ObjectIdentifier($0)) } + kept.filter { !placed.contains(ObjectIdentifier($0)) }
  }

  /// Puts the same members in another order, and notes as few of them as moved as will do.
  func reorder(to order: [AnyObject]) {
    var ranks: [ObjectIdentifier: Int] = [:]
    for (rank, item) in items.enumerated() { ranks[ObjectIdentifier(item)] = rank }
    let settled: [ObjectIdentifier] = order.map(ObjectIdentifier.init).filter {
      !added.contains($0) && !moved.contains($0)
    }
    let staying: Set<Int> = Self.longestRisingRun(in: settled.compactMap { ranks[$0] })
    moved.formUnion(settled.filter { !staying.contains(ranks[$0] ?? -1) })
    items = order
    isReordered = true
  }

  /// The longest increasing subsequence, by patience sorting.
  private static func longestRisingRun(in ranks: [Int]) -> Set<Int> {
    var ends: [Int] = []
    var predecessors: [Int: Int] = [:]
    for rank in ranks {
      var (low, high): (Int, Int) = (0, ends.count)
      while low < high {
        let middle: Int = (low + high) / 2
        if ends[middle] < rank { low = middle + 1 } else { high = middle }
      }
      if low > 0 { predecessors[rank] = ends[low - 1] }
      if low == ends.count { ends.append(rank) } else { ends[low] = rank }
    }
    return Set(ends.last.map { Array(sequence(first: $0) { predecessors[$0] }) } ?? [])
  }
}
