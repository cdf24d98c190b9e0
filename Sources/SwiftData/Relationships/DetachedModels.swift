/// New models that have just left their context unsaved.
struct DetachedModels {
  private var instances: [Instance]

  init(_ instances: [Instance]) {
    self.instances = instances
  }

  /// They keep their links to each other, and lose those to models that stay.
  func sever() {
    for instance in instances where instance.status == .unmanaged { instance.removeLinks { $0.status != .unmanaged } }
  }

  /// Makes both sides of each link agree, where one had turned back into a fault or was put back as it had been.
  func mend() {
    var memberships = Memberships()
    for instance in instances where instance.status == .unmanaged {
      for relationship in instance.type.relationships {
        var taken: Set<Instance> = []
        for target in instance.links(relationship) {
          guard let inverse = instance.inverse(of: relationship, in: target) else { continue }
          if inverse.kind == .toMany {
            if memberships.add(instance, to: Side(target, inverse)) { target.append(instance, to: inverse) }
          } else if let partner = target.target(of: inverse) {
            if partner != instance { taken.insert(target) }
          } else {
            target.announce(inverse)
            target.putTarget(instance, of: inverse)
          }
        }
        instance.dropLinks(of: relationship, where: taken.contains)
      }
    }
  }

  /// Frees those that the program cannot reach, although they hold each other. The caller must hold none.
  ///
  /// All links between them are taken out. Whatever is still held then is held by the program, and gets its links back,
  /// as does all that those lead to. The rest go one by one, so no chain is freed recursively.
  mutating func release() {
    guard !instances.isEmpty else { return }
    // Swift 6 would open a plain `AnyObject` into a copy, which is then never unique.
    var objects: [AnyObject?] = []
    let entries: [Entry] = takeLinks(moving: &objects)
    var isKept: [Bool] = objects.indices.map { !isKnownUniquelyReferenced(&objects[$0]) }
    var waiting: [Int] = objects.indices.filter { isKept[$0] }
    while let place = waiting.popLast() {
      guard let object = objects[place] else { continue }
      let instance = Instance(known: object, stateOffset: entries[place].stateOffset)
      for (relationship, targets) in entries[place].links {
        instance.putLinks(targets.compactMap { objects[$0] }, of: relationship)
        for target in targets where !exchange(&isKept[target], with: true) { waiting.append(target) }
      }
    }
  }

  /// What it takes to link a model again, without holding it or any other.
  private struct Entry {
    let stateOffset: Int
    /// Each with the places of its targets.
    var links: [(relationship: RelationshipProperty, targets: [Int])] = []
  }

  private mutating func takeLinks(moving objects: inout [AnyObject?]) -> [Entry] {
    let models: [Instance] = exchange(&instances, with: []).filter { $0.status == .unmanaged }
    let places: [Instance: Int] = Dictionary(zip(models, 0...)) { first, _ in first }
    return models.map { instance in
      objects.append(instance.object)
      var entry = Entry(stateOffset: instance.type.stateOffset)
      for relationship in instance.type.relationships {
        let targets: [Instance] = instance.links(relationship)
        let found: [Int] = targets.compactMap { places[$0] }
        guard !targets.isEmpty, found.count == targets.count else { continue }
        instance.putLinks([], of: relationship)
        entry.links.append((relationship, found))
      }
      return entry
    }
  }
}
