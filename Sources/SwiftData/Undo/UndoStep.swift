/// One property of one model.
struct Slot: Hashable {
  let instance: Instance
  let property: Int

  init(_ instance: Instance, _ property: Property) {
    (self.instance, self.property) = (instance, property.index)
  }
}

/// How some models were before a group of changes.
///
/// An upsert rewrites that: the newcomer was not new, and held what its row did. So each upsert ends a stage, and the
/// stages are taken back last to first.
final class UndoStep {
  // Each has the ``RemoteChanges/now`` of when it was noted.
  struct Existence {
    let instance: Instance
    let existed: Bool
    let time: Int = RemoteChanges.now
  }

  struct FormerValue {
    let instance: Instance
    let attribute: AttributeProperty
    let value: Any
    let time: Int = RemoteChanges.now
  }

  struct FormerLinks {
    let side: Side
    let targets: [Instance]
    let time: Int = RemoteChanges.now
  }

  /// What a property held.
  enum Former {
    case value(Any)
    case targets([Instance])
  }

  private struct Stage {
    var values: [FormerValue] = []
    var links: [FormerLinks] = []
  }

  let start: Int = RemoteChanges.now
  private var noted: Set<Slot> = []
  private var comings: Set<Instance> = []
  private var allExistences: [Existence] = []
  private var stages: [Stage] = [Stage()]
  /// When each newcomer turned out to be an older model, which voids what was noted of it until then.
  private var mergeTimes: [Instance: Int] = [:]
  /// The members that the step put into each to-many, or took out.
  private(set) var touched: [Side: Set<Instance>] = [:]
  /// How the step left the to-manys that it reordered.
  private(set) var orders: [Side: [Instance]] = [:]

  var existences: [Existence] { allExistences.filter { holds($0.time, for: $0.instance) } }
  var values: [FormerValue] { stages.reversed().flatMap(\.values).filter { holds($0.time, for: $0.instance) } }
  var links: [FormerLinks] { stages.reversed().flatMap(\.links).filter { holds($0.time, for: $0.side.owner) } }

  private func holds(_ time: Int, for instance: Instance) -> Bool { time > mergeTimes[instance] ?? 0 }

  func noteExistence(of instance: Instance, was existed: Bool) {
    if comings.insert(instance).inserted { allExistences.append(Existence(instance: instance, existed: existed)) }
  }

  func noteMember(_ member: Instance, of side: Side) {
    touched[side, default: []].insert(member)
  }

  func noteOrder(of side: Side) {
    orders[side] = side.owner.links(side.relationship)
  }

  /// Keeps the property's value and returns it, unless an earlier one is kept already.
  @discardableResult func note(_ property: Property, of instance: Instance, in session: Session) -> Former? {
    guard noted.insert(Slot(instance, property)).inserted, let former = read(property, of: instance, in: session)
    else { return nil }
    keep(former, as: property, of: instance)
    return former
  }

  /// - Parameter contents: What the model held that the newcomer has been merged into.
  func replaceInsertion(of newcomer: Instance, by contents: [(property: Property, former: Former)]) {
    mergeTimes[newcomer] = RemoteChanges.now
    comings.remove(newcomer)
    for property in newcomer.type.properties { noted.remove(Slot(newcomer, property)) }
    stages.append(Stage())
    for (property, former) in contents { keep(former, as: property, of: newcomer) }
    stages.append(Stage())
  }

  private func read(_ property: Property, of instance: Instance, in session: Session) -> Former? {
    if let attribute = property as? AttributeProperty {
      if instance.status == .saved, attribute.value(in: instance) == nil {
        session.loadIfStored(attribute, of: instance)
      }
      guard instance.status == .saved || attribute.canBeRead(in: instance) else { return nil }
      return attribute.value(in: instance).map(Former.value)
    }
    guard let relationship = property as? RelationshipProperty else { return nil }
    if property.kind == .toMany, instance.isFault(relationship) {
      // This may be the middle of inverse upkeep, when a member's own side has changed already and must not be asked.
      do {
        instance.didLoad(members: try session.currentMembers(of: relationship, in: instance).members, of: relationship)
      } catch {
        session.failures.report(error)
      }
    }
    return .targets(instance.links(relationship))
  }

  private func keep(_ former: Former, as property: Property, of instance: Instance) {
    switch (former, property) {
    case (.value(let value), let attribute as AttributeProperty):
      stages[stages.count - 1].values.append(FormerValue(instance: instance, attribute: attribute, value: value))
    case (.targets(let targets), let relationship as RelationshipProperty):
      stages[stages.count - 1].links.append(FormerLinks(side: Side(instance, relationship), targets: targets))
    default: break
    }
  }
}
