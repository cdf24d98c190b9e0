import RoostStore

/// Registers a context's changes with an undo manager.
///
/// The changes of one group make one ``UndoStep``. Undoing it changes the models through the usual paths, which records
/// the step that redoes it.
final class UndoRecorder {
  let manager: UndoManager
  private unowned let session: Session
  private weak var step: UndoStep?
  /// The manager's revision when `step` was registered. While it stands, the step is still the open group's last action.
  private var revision: Int = -1

  init(manager: UndoManager, session: Session) {
    self.manager = manager
    self.session = session
  }

  deinit {
    manager.removeAllActions(withTarget: self)
  }

  /// For when the models have changed in a way that no step accounts for.
  func forget() {
    manager.removeAllActions(withTarget: self)
    step = nil
  }

  /// What a save does by itself belongs with the changes that led to it.
  private var currentStep: UndoStep? {
    guard manager.isUndoRegistrationEnabled else { return nil }
    if session.postponed != nil || (step != nil && revision == manager.revision) { return step }
    let step: UndoStep = UndoStep()
    manager.registerUndo(withTarget: self) { $0.revert(step) }
    (self.step, revision) = (step, manager.revision)
    return step
  }

  private func revert(_ step: UndoStep) {
    // Every undo can be redone, even one that finds nothing to change.
    _ = currentStep
    session.using { step.revert(in: session) }
  }

  /// Keeps the parts of one operation in one step, even where the manager has no group open.
  func grouping(_ body: () -> Void) {
    guard manager.groupingLevel == 0, !manager.groupsByEvent else { return body() }
    manager.beginUndoGrouping()
    body()
    manager.endUndoGrouping()
  }

  func willChange(_ property: Property, of instance: Instance) {
    currentStep?.note(property, of: instance, in: session)
  }

  func didMove(_ member: Instance, inOrOutOf relationship: RelationshipProperty, of owner: Instance) {
    currentStep?.noteMember(member, of: relationship, in: owner)
  }

  func didInsert(_ instance: Instance) {
    currentStep?.noteExistence(of: instance, was: false)
  }

  /// A saved deletion takes the model's links with it, from both ends.
  func willDelete(_ instance: Instance) {
    guard let step = currentStep else { return }
    step.noteExistence(of: instance, was: true)
    for relationship in instance.type.relationships {
      step.note(relationship, of: instance, in: session)
      guard let inverse = relationship.inverse else { continue }
      for other in instance.links(relationship) where other.type.inherits(from: inverse.owner) {
        step.note(inverse, of: other, in: session)
      }
    }
    for binding in session.schema.entities {
      for case let relationship as RelationshipProperty in binding.type.ownProperties
      where instance.type.inherits(from: relationship.destination)
        && relationship.inverse.map({ instance.type.inherits(from: $0.owner) }) != true
      {
        for owner in owners(of: instance, along: relationship, binding: binding) {
          step.note(relationship, of: owner, in: session)
        }
      }
    }
  }

  /// The models that may lead to `target` along a relationship that has no inverse to tell.
  private func owners(of target: Instance, along relationship: RelationshipProperty, binding: EntityBinding)
    -> [Instance]
  {
    let table: SessionTable = session.table(binding.table)
    var owners: [Instance] = table.pending.filter { owner in
      var leadsThere: Bool = false
      if owner.type.inherits(from: binding.type) {
        owner.forEachLoadedLink(relationship) { leadsThere = leadsThere || $0 == target }
      }
      return leadsThere
    }
    guard target.status == .saved else { return owners }
    let id: Int = binding.id(of: relationship)
    let isTarget: Term = .compare(.equal, .key(RowPath(variable: 1)), .argument(0, .integer))
    let query: Query = Query(
      .rows(omitting: []), from: binding.id,
      where: relationship.kind == .toOne
        ? .compare(.equal, .key(RowPath.root.following(id)), .argument(0, .integer))
        : .exists(.members(of: .root, relationship: id), variable: 1, where: isTarget))
    do {
      try session.read(query, [.integer(target.key)], in: binding.storeIndex) {
        owners.append(try session.instance(from: $0, in: table))
      }
    } catch {
      session.report(error)
    }
    return owners
  }
}
