import RoostStore

/// Registers a context's changes with an undo manager.
///
/// The changes of one group make one ``UndoStep``. Undoing it changes the models through the usual paths, which records
/// the step that redoes it.
final class UndoRecorder {
  /// Makes the step that inserted a newcomer restore what an upsert has overwritten, and no longer delete the model.
  struct Amendment {
    fileprivate let step: UndoStep
    fileprivate let newcomer: Instance
    fileprivate let former: UndoStep.Contents

    func apply() {
      step.replaceInsertion(of: newcomer, by: former)
    }
  }

  private struct Origin {
    weak var step: UndoStep?
  }

  let manager: UndoManager
  private unowned let session: Session
  private weak var step: UndoStep?
  /// The manager's revision when `step` was registered. While it stands, the step is still the open group's last action.
  private var revision: Int = -1
  /// The steps that made the unsaved insertions and deletions. What follows from one later belongs to the same step.
  private var origins: [Instance: Origin] = [:]
  private var incoming: IncomingLinks = IncomingLinks()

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

  func didClearChanges() {
    (origins, incoming) = ([:], IncomingLinks())
  }

  /// Keeps the parts of one operation in one step, even where the manager has no group open.
  func grouping(_ body: () -> Void) {
    guard manager.groupingLevel == 0, !manager.groupsByEvent else { return body() }
    manager.beginUndoGrouping()
    body()
    manager.endUndoGrouping()
  }

  private var currentStep: UndoStep? {
    guard manager.isUndoRegistrationEnabled, session.queue.control != .adjustment else { return nil }
    if step != nil, revision == manager.revision { return step }
    let step = UndoStep()
    manager.registerUndo(withTarget: self) { $0.revert(step) }
    (self.step, revision) = (step, manager.revision)
    return step
  }

  private func revert(_ step: UndoStep) {
    // Every undo can be redone, even one that finds nothing to change.
    _ = currentStep
    session.using {
      do {
        for store in session.stores.indices { try session.catchUp(with: store) }
        try UndoReplay(step: step, session: session).run { try incoming.sides(leadingTo: $0, in: session) }
      } catch {
        session.failures.report(error)
      }
    }
  }

  // MARK: - Changes

  func willChange(_ property: Property, of instance: Instance) {
    currentStep?.note(property, of: instance, in: session)
  }

  func didLink(_ target: Instance, at side: Side) {
    incoming.note(target, at: side)
    if side.relationship.kind == .toMany { currentStep?.noteMember(target, of: side) }
  }

  func didRemove(_ member: Instance, from side: Side) {
    currentStep?.noteMember(member, of: side)
  }

  /// Also for a deletion that is taken back.
  func didInsert(_ instance: Instance) {
    incoming.noteLinks(of: instance)
    let step: UndoStep? = currentStep
    origins[instance] = Origin(step: step)
    step?.noteExistence(of: instance, was: false)
  }

  /// A saved deletion takes the model's links with it, from both ends.
  ///
  /// - Parameter cause: The deleted model whose cascade has reached it.
  func willDelete(_ instance: Instance, becauseOf cause: Instance?) {
    let step: UndoStep? = cause.map { origins[$0]?.step } ?? currentStep
    origins[instance] = Origin(step: step)
    guard let step else { return }
    step.noteExistence(of: instance, was: true)
    for relationship in instance.type.relationships {
      step.note(relationship, of: instance, in: session)
      guard let inverse = relationship.inverse else { continue }
      for other in instance.links(relationship) where other.type.inherits(from: inverse.owner) {
        step.note(inverse, of: other, in: session)
      }
    }
    do {
      for side in try incoming.sides(leadingTo: instance, in: session) {
        step.note(side.relationship, of: side.owner, in: session)
      }
    } catch {
      session.failures.report(error)
    }
  }

  // MARK: - Upserts

  /// Call it before the newcomers are merged, and apply the result once that is saved.
  func amendments(for clashes: [Clash]) throws -> [Amendment] {
    var amendments: [Amendment] = []
    for clash in clashes {
      for (place, newcomer) in clash.newcomers.enumerated() {
        guard let step = origins[newcomer]?.step, place > 0 || clash.row != nil else { continue }
        let former: UndoStep.Contents =
          try place > 0 ? contents(of: clash.newcomers[place - 1]) : contents(ofRow: clash.row ?? 0, like: newcomer)
        amendments.append(Amendment(step: step, newcomer: newcomer, former: former))
      }
    }
    // Of two that one step has inserted, the earlier must have the last word.
    return amendments.reversed()
  }

  private func contents(of instance: Instance) -> UndoStep.Contents {
    let attributes: [AttributeProperty] = instance.type.attributes.filter { $0.canBeRead(in: instance) }
    return UndoStep.Contents(
      values: attributes.compactMap { attribute in attribute.value(in: instance).map { (attribute, $0) } },
      targets: instance.type.relationships.filter { $0.kind == .toOne }.map { ($0, instance.target(of: $0)) })
  }

  /// It does not load the row, which would keep the newcomer from becoming its instance.
  private func contents(ofRow key: Key, like newcomer: Instance) throws -> UndoStep.Contents {
    let binding: EntityBinding = session.binding(of: newcomer)
    if let live = session.table(binding.table).instance(for: key) { return contents(of: live) }
    var contents = UndoStep.Contents(values: [], targets: [])
    try session.readColumns(of: binding.type.attributes, binding: binding, keys: [key]) { _, attribute, row, cell in
      if let value = try? attribute.decode(row, at: cell) { contents.values.append((attribute, value)) }
    }
    for relationship in binding.type.relationships where relationship.kind == .toOne {
      let stored: [AnyObject] = try session.storedMembers(of: relationship, inRow: key, of: binding).members
      contents.targets.append((relationship, stored.first.map(relationship.instance)))
    }
    return contents
  }
}
