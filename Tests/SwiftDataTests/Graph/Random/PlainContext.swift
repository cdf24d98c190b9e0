/// What one of several contexts should show: the stored graph, with its own edits made again after all that others have
/// saved. It leaves the order of to-manys open.
struct PlainContext {
  private struct End: Hashable {
    let owner: Int
    let name: String

    var shape: Web.Shape { Web.shapesByName[name]! }
  }

  private struct Pair: Hashable {
    let end: End
    let member: Int
  }

  /// The store as the context last saw it.
  private(set) var base: PlainGraph
  private(set) var current: PlainGraph
  /// The models that are deleted outright.
  private(set) var roots: Set<Int> = []
  private var values: Set<Int> = []
  private var toOnes: Set<End> = []
  /// Only of the to-manys that no to-one mirrors.
  private var added: Set<Pair> = []
  private var removed: Set<Pair> = []

  init(_ stored: PlainGraph) {
    (base, current) = (stored, stored)
  }

  mutating func insert(_ number: Int, _ kind: Web.Kind) {
    current.rows[number] = PlainGraph.Row(kind: kind)
  }

  mutating func setValue(of number: Int, to value: Int) {
    current.rows[number]?.value = value
    values.insert(number)
  }

  mutating func set(_ owner: Int, _ shape: Web.Shape, to targets: [Int]) {
    var changed = current
    changed.set(owner, shape, to: targets)
    if !shape.isToMany { toOnes.insert(End(owner: owner, name: shape.name)) }
    change(to: changed)
  }

  mutating func delete(_ number: Int) {
    roots.insert(number)
    markDeleted()
  }

  /// - Parameter earlier: A graph in which nothing is deleted.
  mutating func undo(to earlier: PlainGraph) {
    for number in values where current.rows[number]?.value != earlier.rows[number]?.value {
      if earlier.rows[number]?.value == base.rows[number]?.value { values.remove(number) }
    }
    change(to: earlier)
    roots = []
    markDeleted()
  }

  mutating func catchUp(with stored: PlainGraph) {
    let gone = Set(base.rows.keys).subtracting(stored.rows.keys)
    for end in toOnes {
      guard let target = current.targets(end.owner, end.shape).first else { continue }
      if gone.contains(end.owner), end.shape.rule == .cascade { roots.insert(target) }
      if gone.contains(target), current.inverse(of: end.shape, from: end.owner)?.rule == .cascade {
        roots.insert(end.owner)
      }
    }
    current.remove(gone)
    (roots, values) = (roots.subtracting(gone), values.subtracting(gone))
    toOnes = toOnes.filter { !gone.contains($0.owner) }
    added = added.filter { gone.isDisjoint(with: [$0.end.owner, $0.member]) }
    removed = removed.filter { gone.isDisjoint(with: [$0.end.owner, $0.member]) }

    var merged = stored
    for (number, row) in current.rows where base.rows[number] == nil {
      merged.rows[number] = PlainGraph.Row(kind: row.kind)
    }
    for number in values { merged.rows[number]?.value = current.rows[number]?.value ?? 0 }
    let unlinked = merged
    for end in toOnes { merged.set(end.owner, end.shape, to: current.targets(end.owner, end.shape)) }
    toOnes.formUnion(Self.ends(differingIn: unlinked, merged).filter { !$0.shape.isToMany })
    for pair in removed.union(added) {
      let others = merged.targets(pair.end.owner, pair.end.shape).filter { $0 != pair.member }
      merged.set(pair.end.owner, pair.end.shape, to: others + (added.contains(pair) ? [pair.member] : []))
    }
    (base, current) = (stored, merged)
    markDeleted()
  }

  private mutating func change(to changed: PlainGraph) {
    for end in Self.ends(differingIn: current, changed) {
      let (before, after) = (Set(current.targets(end.owner, end.shape)), Set(changed.targets(end.owner, end.shape)))
      if end.shape.rule == .cascade, current.deleted.contains(end.owner) { roots.formUnion(before.subtracting(after)) }
      if !end.shape.isToMany {
        toOnes.insert(end)
      } else if end.shape.inverse.flatMap({ Web.shapesByName[$0] })?.isToMany != false {
        for member in after.subtracting(before) { added.insert(Pair(end: end, member: member)) }
        for member in before.subtracting(after) {
          added.remove(Pair(end: end, member: member))
          removed.insert(Pair(end: end, member: member))
        }
      }
    }
    current = changed
    markDeleted()
  }

  private mutating func markDeleted() {
    for number in current.deleted { current.rows[number]?.isDeleted = false }
    current.delete(roots)
  }

  private static func ends(differingIn first: PlainGraph, _ second: PlainGraph) -> [End] {
    first.rows.keys.filter { first.rows[$0] != second.rows[$0] }.flatMap { owner in
      Web.shapes.filter { first.targets(owner, $0) != second.targets(owner, $0) }.map {
        End(owner: owner, name: $0.name)
      }
    }
  }
}
