import RoostStore

/// Registers a context's changes with an undo manager.
///
/// The changes of one group make one ``UndoStep``. Undoing it changes the models through the usual paths, which records
/// the step that redoes it.
final class UndoRecorder {
  struct Origin {
    weak var step: UndoStep?
  }

  let manager: UndoManager
  private unowned let session: Session
  private weak var step: UndoStep?
  /// The manager's revision when `step` was registered. While it stands, the step is still the open group's last action.
  private var revision: Int = -1
  /// The steps that made the unsaved deletions. What follows from one later belongs to the same step.
  private var origins: [Instance: Origin] = [:]
  private var incoming: IncomingLinks = IncomingLinks()
  private var upserts: UndoneUpserts = UndoneUpserts()
  private var replays: UnsavedReplays = UnsavedReplays()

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
    (origins, incoming, upserts) = ([:], IncomingLinks(), UndoneUpserts())
    replays = UnsavedReplays()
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
    let inverse: UndoStep? = currentStep
    defer { if let inverse { replays.noteEnd(ofReplayInto: inverse) } }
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
    guard session.queue.control != .adjustment else { return }
    replays.noteChange(at: Slot(instance, property), isReplayed: manager.isUndoing || manager.isRedoing)
    if let step = currentStep { note(property, of: instance, in: step) }
  }

  func didLink(_ target: Instance, at side: Side) {
    incoming.note(target, at: side)
    if side.relationship.kind == .toMany { currentStep?.noteMember(target, of: side) }
  }

  func didRemove(_ member: Instance, from side: Side) {
    currentStep?.noteMember(member, of: side)
  }

  func didReorder(_ side: Side) {
    currentStep?.noteOrder(of: side)
  }

  /// Also for a deletion that is taken back.
  func didInsert(_ instance: Instance) {
    incoming.noteLinks(of: instance)
    guard let step = currentStep else { return }
    step.noteExistence(of: instance, was: false)
    if hasUniqueKeys(instance) { upserts.noteInsertion(of: instance, by: step) }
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
      note(relationship, of: instance, in: step)
      guard let inverse = relationship.inverse else { continue }
      for other in instance.links(relationship) where other.type.inherits(from: inverse.owner) {
        note(inverse, of: other, in: step)
      }
    }
    do {
      for side in try incoming.sides(leadingTo: instance, in: session) {
        note(side.relationship, of: side.owner, in: step)
      }
    } catch {
      session.failures.report(error)
    }
  }

  // MARK: - Saves

  func amendments(for clashes: [Clash]) throws -> [UndoneUpserts.Amendment] {
    try upserts.amendments(for: clashes, in: session)
  }

  func yieldToOthers() throws {
    // A copy, since yielding changes models, and so comes back here.
    let replays: UnsavedReplays = replays
    try replays.yieldToOthers(
      in: session, origin: { origins[$0]?.step }, incoming: { try incoming.sides(leadingTo: $0, in: session) })
  }

  private func note(_ property: Property, of instance: Instance, in step: UndoStep) {
    guard let former = step.note(property, of: instance, in: session), hasUniqueKeys(instance) else { return }
    upserts.note(former, at: Slot(instance, property))
  }

  private func hasUniqueKeys(_ instance: Instance) -> Bool {
    session.schema.binding(of: instance.type)?.uniqueKeys.isEmpty == false
  }
}
