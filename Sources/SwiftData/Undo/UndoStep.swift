/// How some models were before a group of changes.
final class UndoStep {
  /// A model's attributes and to-ones.
  struct Contents {
    var values: [(attribute: AttributeProperty, value: Any)]
    var targets: [(relationship: RelationshipProperty, target: Instance?)]
  }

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

  private struct Place: Hashable {
    let instance: Instance
    let property: Int
  }

  private var noted: Set<Place> = []
  private var comings: Set<Instance> = []
  private var allExistences: [Existence] = []
  private var allValues: [FormerValue] = []
  private var allLinks: [FormerLinks] = []
  /// The newcomers that turned out to be older models, with what those held and when that was noted.
  private var merged: [Instance: (values: [FormerValue], links: [FormerLinks])] = [:]
  private var mergeOrder: [Instance] = []
  /// The members that the step put into each to-many, or took out.
  private(set) var touched: [Side: Set<Instance>] = [:]

  var existences: [Existence] { allExistences.filter { merged[$0.instance] == nil } }

  var values: [FormerValue] {
    allValues.filter { merged[$0.instance] == nil } + mergeOrder.flatMap { merged[$0]?.values ?? [] }
  }

  var links: [FormerLinks] {
    allLinks.filter { merged[$0.side.owner] == nil } + mergeOrder.flatMap { merged[$0]?.links ?? [] }
  }

  func hasNoted(_ side: Side) -> Bool { noted.contains(Place(instance: side.owner, property: side.relationship.index)) }

  func noteExistence(of instance: Instance, was existed: Bool) {
    if comings.insert(instance).inserted { allExistences.append(Existence(instance: instance, existed: existed)) }
  }

  func noteMember(_ member: Instance, of side: Side) {
    touched[side, default: []].insert(member)
  }

  /// Keeps the property's value, unless an earlier one is kept already.
  func note(_ property: Property, of instance: Instance, in session: Session) {
    guard noted.insert(Place(instance: instance, property: property.index)).inserted else { return }
    if let attribute = property as? AttributeProperty {
      if instance.status == .saved, attribute.value(in: instance) == nil {
        session.loadIfStored(attribute, of: instance)
      }
      if instance.status == .saved || attribute.canBeRead(in: instance), let value = attribute.value(in: instance) {
        allValues.append(FormerValue(instance: instance, attribute: attribute, value: value))
      }
    } else if let relationship = property as? RelationshipProperty {
      if property.kind == .toMany, instance.isFault(relationship) {
        // This may be the middle of inverse upkeep, when a member's own side has changed already and must not be asked.
        do {
          instance.didLoad(
            members: try session.currentMembers(of: relationship, in: instance).members, of: relationship)
        } catch {
          session.failures.report(error)
        }
      }
      allLinks.append(FormerLinks(side: Side(instance, relationship), targets: instance.links(relationship)))
    }
  }

  func replaceInsertion(of newcomer: Instance, by former: Contents) {
    mergeOrder.append(newcomer)
    merged[newcomer] = (
      former.values.map { FormerValue(instance: newcomer, attribute: $0.attribute, value: $0.value) },
      former.targets.map { FormerLinks(side: Side(newcomer, $0.relationship), targets: $0.target.map { [$0] } ?? []) }
    )
  }
}
