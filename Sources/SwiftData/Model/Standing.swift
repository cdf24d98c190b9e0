import RoostStore

/// Where a model stands with contexts and rows. It changes only in this file, together with the identity map.
struct Standing {
  enum Status: UInt8 {
    /// In no context.
    case unmanaged
    /// In a context, and without a row yet.
    case inserted
    case saved
    /// Its row has been deleted.
    case removed
    /// Merged into another instance by an upsert.
    case alias
  }

  fileprivate(set) var session: Session?
  /// Also set for an inserted model, while a save is writing it.
  fileprivate(set) var key: Key = 0
  fileprivate(set) var status: Status = .unmanaged
}

/// Who a model was, or stands for, when it has no row of its own.
final class FormerIdentity {
  /// How a row came to be deleted.
  enum Loss {
    /// By a save of the model's own context.
    case ownSave
    /// By a batch, or by another context.
    case elsewhere
    /// The same, where the context is to throw for an edit against that.
    case conflicting
  }

  let identifier: PersistentIdentifier?
  /// The key of the deleted row, which undo gives back to it. Zero if there was none.
  let key: Key
  let loss: Loss
  /// Those of the context that it has left, which hears if the model is read or edited to no good end.
  let failures: Failures?
  /// The instance that an upsert merged it into.
  let successor: Instance?

  init(
    identifier: PersistentIdentifier? = nil, key: Key = 0, loss: Loss = .ownSave, failures: Failures? = nil,
    successor: Instance? = nil
  ) {
    (self.identifier, self.key, self.loss) = (identifier, key, loss)
    (self.failures, self.successor) = (failures, successor)
  }
}

extension Instance {
  @inline(__always) var formerIdentity: FormerIdentity? { state.pointee.extras?.formerIdentity }

  /// The key of its row, or of the one that undo is bringing back. Zero for any other model.
  @inline(__always) var rowKey: Key { status == .saved ? key : formerIdentity?.key ?? 0 }

  /// For an instance that has just been made from a row.
  @inline(__always) func startAsRow(_ key: Key, in table: SessionTable, of session: Session) {
    state.pointee.standing = Standing(session: session, key: key, status: .saved)
    table.instances.insert(object, for: key)
  }

  /// - Parameter identity: That of the deleted row which it is to become again, if any.
  @inline(__always) func becomeInserted(in session: Session, as identity: FormerIdentity? = nil) {
    become(Standing(session: session, status: .inserted), identity)
  }

  /// Gives an inserted model the key that a save is about to write, or with zero takes it back.
  @inline(__always) func propose(key: Key) {
    state.pointee.standing.key = key
  }

  @inline(__always) func becomeSaved(key: Key, in table: SessionTable, of session: Session) {
    become(Standing(session: session, key: key, status: .saved), nil)
    table.instances.insert(object, for: key)
  }

  /// It keeps its attributes, and belongs to no context.
  func becomeRemoved(_ loss: FormerIdentity.Loss) {
    let identity = FormerIdentity(identifier: permanentID, key: rowKey, loss: loss, failures: session?.failures)
    become(Standing(key: key, status: .removed), identity)
  }

  /// For a blank model that stands in for a row that is gone.
  func becomePlaceholder(for identifier: PersistentIdentifier?) {
    become(Standing(status: .removed), FormerIdentity(identifier: identifier))
  }

  func becomeAlias(of survivor: Instance) {
    become(Standing(status: .alias), FormerIdentity(successor: survivor))
  }

  /// - Parameter identifier: One to go by, so that a custom store can make a snapshot from it.
  func becomeUnmanaged(posingAs identifier: PersistentIdentifier? = nil) {
    become(Standing(), identifier.map { FormerIdentity(identifier: $0) })
  }

  @inline(__always) private func become(_ standing: Standing, _ identity: FormerIdentity?) {
    if status == .saved, let session { session.table(of: self).instances.remove(key) }
    state.pointee.standing = standing
    guard let extras = identity == nil ? state.pointee.extras : extras else { return }
    extras.formerIdentity = identity
    extras.temporaryIdentity?.update(from: self)
  }
}
