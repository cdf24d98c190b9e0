/// The undos and redos since the last save, which must still give way to what other contexts save before the next.
struct UnsavedReplays {
  /// What each has recorded, and when it ended.
  private var replays: [(step: UndoStep, end: Int)] = []
  /// The properties that only they have changed since.
  private var slots: Set<Slot> = []

  /// Several replays of one group record into one step.
  mutating func noteEnd(ofReplayInto step: UndoStep) {
    if step === replays.last?.step { replays.removeLast() }
    replays.append((step, RemoteChanges.now))
  }

  mutating func noteChange(at slot: @autoclosure () -> Slot, isReplayed: Bool) {
    if isReplayed {
      slots.insert(slot())
    } else if !slots.isEmpty {
      slots.remove(slot())
    }
  }

  /// Takes back those parts that would now destroy what another context has saved.
  func yieldToOthers(in session: Session, origin: (Instance) -> UndoStep?, incoming: (Instance) throws -> [Side]) throws
  {
    for (step, end) in replays.reversed() {
      try UndoReplay(step: step, until: end, session: session).yield(
        at: slots, deletions: { origin($0) === step }, incoming: incoming)
    }
  }
}
