import RoostStore

/// Takes a context's changes back: all of them, or those made since a checkpoint.
struct Rollback {
  let session: Session

  func discardAll() {
    session.undo?.forget()
    session.failures.reset()
    session.writer.unconfirmed.removeAll()
    session.changes.noteRollback()
    var detached: DetachedModels = discardChanges { _ in true }
    detached.release()
  }

  /// Makes the chosen properties of saved models what they were, and returns the inserted models.
  func discardChanges(where isReverted: (Property) -> Bool) -> DetachedModels {
    session.adjusting {
      let detached = DetachedModels(takeChanges { _, property in isReverted(property) })
      detached.sever()
      return detached
    }
  }

  /// Returns the models that were inserted, and now are in no context.
  private func takeChanges(reverting isReverted: (Instance, Property) -> Bool) -> [Instance] {
    var inserted: [Instance] = []
    session.changes.removeAll { instance, _ in
      session.didChange(instance.type, nil)
      guard instance.status == .saved else { return inserted.append(instance) }
      for edit in instance.edits where isReverted(instance, instance.type.properties[edit.property]) {
        instance.revert(edit)
      }
      instance.removeAllEdits()
    }
    for instance in inserted { instance.becomeUnmanaged() }
    session.didClearChanges()
    return inserted
  }

  // MARK: - To a checkpoint

  /// The store must have been rolled back to the same moment. Models that were inserted since are left to the caller.
  @discardableResult func restore(_ checkpoint: Checkpoint) -> DetachedModels {
    session.adjusting {
      let detached = DetachedModels(unwind(to: checkpoint))
      session.failures.reset(to: checkpoint.failure)
      for (store, head) in checkpoint.heads.enumerated() where session.stores[store].cursor.head != head {
        // Instances reflect writes that have been taken back.
        session.stores[store].cursor.move(to: head)
        do {
          try Refresh(session, store: store, author: .thisContext).takeEverything()
        } catch {
          session.failures.report(error)
        }
      }
      for snapshot in checkpoint.snapshots { reinstate(snapshot) }
      detached.sever()
      detached.mend()
      session.cascades.review()
      return detached
    }
  }

  /// Takes back all changes and what saves have done since, and returns the models that are now in no context.
  private func unwind(to checkpoint: Checkpoint) -> [Instance] {
    let entries: [Journal.Entry] = session.writer.journal.takeEntries(from: checkpoint.journalStart)
    // Models that are about to lose their rows keep their edits, as inserted ones do.
    var arrivals: Set<Instance> = []
    for entry in entries.reversed() {
      if entry.formerKey == nil { arrivals.insert(entry.instance) } else { arrivals.remove(entry.instance) }
    }
    let inserted: [Instance] = takeChanges { instance, _ in !arrivals.contains(instance) }
    for entry in entries.reversed() { reverse(entry) }
    return Array(Set(inserted + entries.map(\.instance)).filter { $0.status == .unmanaged })
  }

  private func reverse(_ entry: Journal.Entry) {
    let instance: Instance = entry.instance
    session.didChange(instance.type, nil)
    if let key = entry.formerKey { return instance.becomeSaved(key: key, in: session.table(of: instance), of: session) }
    instance.keepLoadedMembersOnly()
    instance.becomeUnmanaged()
    entry.snapshot?.restoreContents()
  }

  private func reinstate(_ snapshot: Checkpoint.Snapshot) {
    let instance: Instance = snapshot.instance
    guard snapshot.isInserted || instance.status == .saved else { return }
    if snapshot.isInserted { instance.becomeInserted(in: session, as: snapshot.identity) }
    if !snapshot.edits.isEmpty { instance.extras.edits = snapshot.edits }
    snapshot.restoreContents()
    session.changes.reinstate(instance, as: snapshot.mark)
  }
}
