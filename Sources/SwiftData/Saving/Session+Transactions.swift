extension Session {
  /// Runs `block` under the write locks of all stores. If it throws, the context returns to how it was.
  func transaction(_ block: () throws -> Void) throws {
    var checkpoint: Checkpoint?
    var detached = DetachedModels([])
    defer {
      if checkpoint.take() != nil { writer.journal.close() }
      detached.release()
    }
    try writer.perform(.transaction, on: stores.indices.filter { core.configurations[$0].allowsSave }) {
      checkpoint = Checkpoint(of: self)
      try queue.handingControl(to: .program, block)
    } abandon: {
      guard let checkpoint else { return }
      undo?.forget()
      detached = Rollback(session: self).restore(checkpoint)
      if !changes.isEmpty { queue.noteChange() }
    }
    guard schema.hasReplicas else { return }
    // A custom store has only now named the models that were saved inside.
    for entry in writer.journal.entries {
      entry.instance.state.pointee.extras?.temporaryIdentity?.update(from: entry.instance)
    }
  }
}
