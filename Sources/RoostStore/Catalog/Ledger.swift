/// What a store remembers of the builds that have shaped it, and what it asks of those that open it.
package struct Ledger: Codable, Equatable, Sendable {
  /// What one build declared.
  package struct Shape: Codable, Equatable, Sendable {
    /// The build's version, which for one without the plan need not be the catalog's.
    package var version: String
    /// A checksum of ``Catalog/outline``.
    var outline: String
    /// A checksum of ``Catalog/shape``. Format 1 did not know the forms of values.
    var types: String?
    /// The number of each part, in the order of the shape.
    var numbers: String
    /// The custom stages that had run.
    var stageCount: Int = 0
    /// The newest save at the time, if it is known.
    package var head: SaveNumber?
  }

  /// Work on rows that a change which only adds has left for after its commit.
  package struct Backlog: Codable, Equatable, Sendable {
    /// The attributes whose default some rows still lack.
    var defaults: [Int] = []
    /// The attributes whose sort keys or words some rows still lack.
    var sortKeys: [Int] = []
    /// The names of the indexes that are still to be built.
    var indexes: [String] = []
  }

  /// The features that this version of Roost has, beyond the format itself.
  static let knownFeatures: Set<String> = [SearchWords.feature, SyncTables.feature]

  /// Oldest first. The last is the store's own.
  package var shapes: [Shape] = []
  /// How many custom stages have run. One may change what values mean, so no build from before it can go on.
  package var stageCount: Int = 0
  /// Whether the store has been opened with a migration plan, whose stages no program without it may pass.
  package var hasPlan: Bool = false
  /// What a program must know to read the store, and what else to write to it.
  package var featuresToRead: [String] = []
  package var featuresToWrite: [String] = []
  package var backlog: Backlog?

  /// The times that a program without a plan has raised the version and changed nothing else, since the last change.
  package var bareRaises: [(from: Shape, to: Shape)] {
    guard !hasPlan, let own = shapes.last else { return [] }
    let alike: [Shape] = shapes.reversed().prefix { $0.outline == own.outline && ($0.types ?? own.types) == own.types }
    return zip(alike.dropFirst(), alike).reversed().filter { $0.version.isVersion(before: $1.version) }
  }

  /// Makes `shape` the store's own.
  mutating func record(_ shape: Shape) {
    shapes.removeAll { known in
      (known.outline, known.version, known.stageCount) == (shape.outline, shape.version, shape.stageCount)
        && (known.types ?? shape.types) == shape.types
    }
    shapes.append(shape)
  }

  mutating func noteHead(_ head: SaveNumber) {
    shapes[shapes.count - 1].head = head
  }

  /// The shape that a build has given the store, if one like it ever has. Of several, the one nearest to its version.
  package func shape(of declared: Catalog) -> Shape? {
    let (outline, types): (String, String) = (Shape.checksum(of: declared.outline), Shape.checksum(of: declared.shape))
    let alike: [Shape] = shapes.filter { known in
      // Without the forms, only the version tells a build of format 1 from a later one that has changed a type.
      let isPlainlyEarlier: Bool = known.version == declared.version || outline != shapes.last?.outline
      return known.outline == outline && known.types.map { $0 == types } ?? isPlainlyEarlier
    }
    return alike.last { $0.version == declared.version } ?? alike.last {
      $0.version.isVersion(before: declared.version)
    }
      ?? alike.last
  }
}

extension Ledger.Shape {
  /// The shape that a catalog has now.
  init(of catalog: Catalog, version: String, stageCount: Int) {
    self.init(
      version: version, outline: Self.checksum(of: catalog.outline), types: Self.checksum(of: catalog.shape),
      numbers: catalog.declaredParts.flatMap(\.numbers).map(String.init).joined(separator: " "), stageCount: stageCount)
  }

  /// The number that each part of a catalog with this shape had. An entity's is under an empty property name.
  func numbers(for declared: Catalog) -> [PropertyName: Int] {
    var rest: [Int] = numbers.split(separator: " ").reversed().compactMap { Int($0) }
    var named: [PropertyName: Int] = [:]
    for entity in declared.declaredParts {
      for name in [""] + entity.properties.map(\.name) { named[PropertyName(entity.name, name)] = rest.popLast() }
    }
    return named
  }

  fileprivate static func checksum(of shape: [Catalog.Entity]) -> String {
    String(Names.checksum(of: (try? CodedValue(encoding: shape).json) ?? ""), radix: 16)
  }
}

extension Catalog {
  /// The ledger or, for a store of format 1, what its catalog tells in place of one.
  package var ledgerOrFirst: Ledger {
    if let ledger { return ledger }
    var first = Ledger.Shape(of: self, version: version, stageCount: 0)
    first.types = nil
    return Ledger(shapes: version.isEmpty ? [] : [first])
  }
}

extension Catalog.Entity {
  var numbers: [Int] { [id] + attributes.map(\.id) + relationships.map(\.id) }
}

extension String {
  package func isVersion(before other: String) -> Bool {
    func numbers(_ version: String) -> [Int] { version.split(separator: ".").compactMap { Int($0) } }
    return numbers(self).lexicographicallyPrecedes(numbers(other))
  }
}
