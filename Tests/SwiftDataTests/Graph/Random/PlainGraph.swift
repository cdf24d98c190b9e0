import SwiftData

/// What ``Web``'s models should show, kept in dictionaries with no thought for speed.
struct PlainGraph: Equatable {
  struct Row: Equatable {
    let kind: Web.Kind
    var value = 0
    var isDeleted = false
    private var links: [String: [Int]] = [:]

    init(kind: Web.Kind, value: Int = 0) {
      (self.kind, self.value) = (kind, value)
    }

    subscript(shape: Web.Shape) -> [Int] {
      get { links[shape.name] ?? [] }
      set { links[shape.name] = newValue.isEmpty ? nil : newValue }
    }
  }

  var rows: [Int: Row] = [:]

  var deleted: Set<Int> { Set(rows.filter(\.value.isDeleted).keys) }
  var living: PlainGraph { PlainGraph(rows: rows.filter { !$0.value.isDeleted }) }

  /// With each to-many in the order of its members' numbers.
  var unordered: PlainGraph {
    PlainGraph(
      rows: rows.mapValues { row in
        var row = row
        for shape in Web.shapes where row[shape].count > 1 { row[shape].sort() }
        return row
      })
  }

  func targets(_ owner: Int, _ shape: Web.Shape) -> [Int] { rows[owner]?[shape] ?? [] }

  func numbers(of kind: Web.Kind) -> [Int] { rows.filter { $0.value.kind.fits(kind) }.keys.sorted() }

  func differences(from other: PlainGraph) -> [String] {
    Set(rows.keys).union(other.rows.keys).sorted().filter { rows[$0] != other.rows[$0] }.map {
      "\($0): \(rows[$0].map { "\($0)" } ?? "none") is not \(other.rows[$0].map { "\($0)" } ?? "none")"
    }
  }

  /// The links that come twice, lead nowhere, or that their target does not return.
  var flaws: [String] {
    rows.keys.flatMap { owner in
      Web.shapes.filter { shape in
        let all = targets(owner, shape)
        return Set(all).count != all.count
          || all.contains { target in
            rows[target] == nil || inverse(of: shape, from: owner).map { !targets(target, $0).contains(owner) } == true
          }
      }.map { "\(owner).\($0.name)" }
    }
  }

  // MARK: - Links

  mutating func set(_ owner: Int, _ shape: Web.Shape, to new: [Int]) {
    let new = new.indices.filter { !new[..<$0].contains(new[$0]) }.map { new[$0] }
    let old = targets(owner, shape)
    for target in old where !new.contains(target) { unlink(owner, shape, target) }
    for target in new where !old.contains(target) {
      guard let inverse = inverse(of: shape, from: owner) else { continue }
      if !inverse.isToMany { for rival in targets(target, inverse) { unlink(target, inverse, rival) } }
      rows[target]?[inverse].append(owner)
    }
    rows[owner]?[shape] = new
  }

  func inverse(of shape: Web.Shape, from owner: Int) -> Web.Shape? {
    shape.inverse.flatMap { Web.shapesByName[$0] }.flatMap { rows[owner]?.kind.fits($0.target) == true ? $0 : nil }
  }

  private mutating func unlink(_ owner: Int, _ shape: Web.Shape, _ target: Int) {
    rows[owner]?[shape].removeAll { $0 == target }
    if let inverse = inverse(of: shape, from: owner) { rows[target]?[inverse].removeAll { $0 == owner } }
  }

  // MARK: - Deleting

  mutating func delete(_ numbers: some Sequence<Int>) {
    var (queue, seen) = (Array(numbers), Set<Int>())
    while let number = queue.popLast() {
      guard seen.insert(number).inserted else { continue }
      rows[number]?.isDeleted = true
      queue += Web.shapes.filter { $0.rule == .cascade }.flatMap { targets(number, $0) }
    }
  }

  mutating func remove(_ numbers: Set<Int>) {
    guard !numbers.isEmpty else { return }
    rows = rows.filter { !numbers.contains($0.key) }
    for owner in rows.keys {
      for shape in Web.shapes { rows[owner]?[shape].removeAll(where: numbers.contains) }
    }
  }

  /// What a save leaves, or nil if it has to throw.
  var afterSave: PlainGraph? {
    let doomed = deleted
    let wards = Web.shapes.filter { $0.rule == .deny }.flatMap { shape in doomed.flatMap { targets($0, shape) } }
    var result = self
    result.remove(doomed)
    let picks = Web.shapes.filter { $0.name == "picks" }
    let isCrowded = picks.contains { shape in result.rows.values.contains { $0[shape].count > 3 } }
    return doomed.isSuperset(of: wards) && !isCrowded ? result : nil
  }
}
