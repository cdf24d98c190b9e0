/// Models that have just left their context.
struct LooseModels {
  private var instances: [Instance]

  init(_ instances: [Instance]) {
    self.instances = instances
  }

  /// They keep their links to each other, and lose those to models that stay.
  func sever() {
    for instance in instances where instance.status == .unmanaged {
      for relationship in instance.type.relationships {
        instance.dropLinks(of: relationship) { $0.status != .unmanaged }
      }
    }
  }

  /// Makes both sides of each link agree, where one had turned back into a fault or was put back as it had been.
  func mend() {
    var roster: Roster = Roster()
    for instance in instances where instance.status == .unmanaged {
      for relationship in instance.type.relationships {
        var taken: Set<Instance> = []
        for target in instance.links(relationship) {
          guard let inverse = instance.inverse(of: relationship, in: target) else { continue }
          if inverse.kind == .toMany {
            if roster.enter(instance, in: Side(target, inverse)) { target.append(instance, to: inverse) }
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

  /// Lets go of each model after those that link to it, because freeing a long chain from its head overflows the stack.
  mutating func release() {
    var holders: [ObjectIdentifier: Int] = [:]
    for instance in instances { forEachTarget(of: instance) { holders[$0.id, default: 0] += 1 } }
    var free: [Instance] = instances.filter { holders[$0.id] == nil }
    var waiting: Set<Instance> = Set(instances.filter { holders[$0.id] != nil })
    instances = []
    while let instance = free.popLast() {
      forEachTarget(of: instance) { target in
        holders[target.id, default: 0] -= 1
        if holders[target.id] == 0, waiting.remove(target) != nil { free.append(target) }
      }
    }
  }

  private func forEachTarget(of instance: Instance, _ body: (Instance) -> Void) {
    for relationship in instance.type.relationships { instance.forEachLoadedLink(relationship, body) }
  }
}
