/// The members of one model's to-many, and how they differ from what is stored.
final class Members {
  /// All members in order or, until they are loaded, those that this context has placed.
  @exclusivity(unchecked) private(set) var items: [AnyObject] = []
  @exclusivity(unchecked) private(set) var isLoaded: Bool

  // The differences are kept only for an owner that has a row.
  /// A member that was taken out and put back is both added and removed.
  @exclusivity(unchecked) private(set) var added: Set<ObjectIdentifier> = []
  @exclusivity(unchecked) private(set) var removed: [ObjectIdentifier: AnyObject] = [:]
  @exclusivity(unchecked) private(set) var moved: Set<ObjectIdentifier> = []
  /// Unless this is set, the added members are the last ones.
  @exclusivity(unchecked) private(set) var isReordered: Bool = false
  /// Whether another context has saved a change to the same to-many.
  private(set) var isChangedElsewhere: Bool = false

  /// The length of the program's array, while that has a member in two places.
  @exclusivity(unchecked) private(set) var lengthWithRepeats: Int?

  /// Whether the program has had the array.
  @exclusivity(unchecked) private var wasShown: Bool = false
  /// How many have joined by a change to their own side.
  @exclusivity(unchecked) private var joinedCount: Int = 0

  private let startedAsNil: Bool

  init(isLoaded: Bool, startedAsNil: Bool = false) {
    (self.isLoaded, self.startedAsNil) = (isLoaded, startedAsNil)
  }

  /// Whether it is a new model's optional to-many, and has been filled from the other side alone.
  var wasNeverSet: Bool { startedAsNil && joinedCount >= items.count }

  var hasChanges: Bool { isReordered || !added.isEmpty || !removed.isEmpty }

  /// Whether the program seems to work with the array, and not only to add to it from the other side.
  var isInUse: Bool { isLoaded && wasShown && (joinedCount <= 64 || 4 * joinedCount <= items.count) }

  /// The members that the store does not have yet, in order.
  var additions: ArraySlice<AnyObject> {
    isReordered ? items.filter { added.contains(ObjectIdentifier($0)) }[...] : items.suffix(added.count)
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

  func copy() -> Members {
    let copy = Members(isLoaded: isLoaded)
    (copy.items, copy.added, copy.removed) = (items, added, removed)
    (copy.moved, copy.isReordered, copy.isChangedElsewhere) = (moved, isReordered, isChangedElsewhere)
    return copy
  }

  @inline(__always) func noteShown(length: Int) {
    (wasShown, lengthWithRepeats) = (true, length == items.count ? nil : length)
  }

  /// Whether the program's array may stay as it is given, even if it has a member twice.
  ///
  /// Code that swaps or shifts elements by their indices has one twice between two steps. Closing the gap at once would
  /// make the next step overwrite another member. Adding a member again is no such step.
  @inline(__always) func allowsRepeats(after change: ListDifference, length: Int) -> Bool {
    lengthWithRepeats.map { length <= $0 } ?? (change.old.count == 1 && change.new.count == 1)
  }

  @inline(__always) func noteJoining() {
    joinedCount += 1
  }

  // MARK: - Changes

  /// - Parameter isChange: Whether the owner has a row, which the list then differs from.
  @inline(__always) func append(_ member: AnyObject, isChange: Bool) {
    items.append(member)
    if isChange { added.insert(ObjectIdentifier(member)) }
  }

  /// The caller notes each member that thereby leaves.
  func replace(_ range: Range<Int>, with members: some Collection<AnyObject>) {
    items.replaceSubrange(range, with: members)
  }

  /// - Parameter mayBeStored: Even one that this context added may be, if another context added it too.
  func noteRemoval(of member: AnyObject, mayBeStored: Bool) {
    added.remove(ObjectIdentifier(member))
    moved.remove(ObjectIdentifier(member))
    if mayBeStored { removed[ObjectIdentifier(member)] = member }
  }

  /// Takes members out as if they had never been in.
  func drop(_ unwanted: Set<ObjectIdentifier>) {
    items.removeAll { unwanted.contains(ObjectIdentifier($0)) }
    added.subtract(unwanted)
    moved.subtract(unwanted)
  }

  /// Notes that the members in `range` are about to stand in another order, and as few of them as moved as will do.
  func noteReorder(of range: Range<Int>, to order: [AnyObject]) {
    var ranks: [ObjectIdentifier: Int] = [:]
    for rank in range { ranks[ObjectIdentifier(items[rank])] = rank }
    let settled: [ObjectIdentifier] = order.map(ObjectIdentifier.init).filter {
      !added.contains($0) && !moved.contains($0)
    }
    let staying: Set<Int> = Self.longestRisingRun(in: settled.compactMap { ranks[$0] })
    moved.formUnion(settled.filter { !staying.contains(ranks[$0] ?? -1) })
    isReordered = true
  }

  /// From now on the items are all members, and none is a change.
  func acceptItems() {
    (added, removed, moved, isReordered, isChangedElsewhere, isLoaded) = ([], [:], [], false, false, true)
  }

  // MARK: - Stored members

  /// Forgets the stored members, and keeps the changes.
  func unload() {
    if !isReordered { items = Array(additions) }
    (isLoaded, joinedCount) = (false, 0)
  }

  func noteRemoteChange() {
    unload()
    isChangedElsewhere = true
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
    let placed = Set(items.map(ObjectIdentifier.init))
    items =
      items.filter { present.contains(ObjectIdentifier($0)) } + kept.filter { !placed.contains(ObjectIdentifier($0)) }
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
