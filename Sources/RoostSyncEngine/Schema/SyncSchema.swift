#if Sync || SyncServer
  import RoostStore

  /// One catalog, indexed for sync.
  final class SyncSchema: Sendable {
    let fingerprint: UInt64
    let layout: Layout
    let links: [SyncLink]
    private let models: [Int: RowModel]
    private let sides: [Int: LinkSide]
    private let ranks: [Int: Int]
    private let vocabularies: Locked<[[UInt8]: Vocabulary]> = Locked([:])

    init(_ mapping: Mapping) {
      let layout: Layout = mapping.layout
      let links: [SyncLink] = layout.catalog.storedLinks.map { SyncLink($0, in: layout) }.filter {
        !$0.isColumn || !$0.forward.isEmpty
      }
      let indexes: [TableIndex] = layout.catalog.tableIndexes.filter(\.isUnique)
      (fingerprint, self.layout, self.links) = (mapping.fingerprint, layout, links)
      models = Dictionary(
        uniqueKeysWithValues: layout.catalog.entities.map {
          ($0.id, RowModel(layout.entity($0.id), links: links, indexes: indexes, in: layout))
        })
      sides = Dictionary(
        uniqueKeysWithValues: links.flatMap(\.sides).flatMap { side in side.relationships.map { ($0.id, side) } })

      var (ranks, visited): ([Int: Int], Set<Int>) = ([:], [])
      func visit(_ root: Int) {
        guard visited.insert(root).inserted else { return }
        for link in links where link.isColumn && link.ownerRoot == root { visit(link.memberRoot) }
        ranks[root] = ranks.count
      }
      for entity in layout.catalog.entities where entity.parent == nil { visit(entity.id) }
      self.ranks = ranks
    }

    func model(_ entity: Int) -> RowModel? { models[entity] }
    func side(of relationship: Int) -> LinkSide? { sides[relationship] }

    /// Lower for a table that another's to-ones lead to, unless they form a cycle.
    func rank(of root: Int) -> Int { ranks[root] ?? 0 }

    /// The ends of links that rows of a table can be at.
    func sides(at root: Int) -> [LinkSide] { links.flatMap(\.sides).filter { $0.root == root } }

    /// Keeps the vocabulary for a device's statement of its models, since each request repeats that.
    func vocabulary(for statement: [UInt8], make: () throws -> Vocabulary) rethrows -> Vocabulary {
      if let known = vocabularies.withLock({ $0[statement] }) { return known }
      let made: Vocabulary = try make()
      vocabularies.withLock {
        if $0.count >= 8 { $0.removeAll() }
        $0[statement] = made
      }
      return made
    }

    /// The names that this store has itself.
    var own: Vocabulary { vocabulary(for: []) { Vocabulary(ownOf: self) } }
  }
#endif
