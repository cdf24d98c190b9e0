import RoostStore

/// Taking changes back: all of them, or those made since a checkpoint.
extension Session {
  func rollBack() {
    postponingAnnouncements { sever(discardChanges()) }
    failure = nil
    undo?.forget()
  }

  /// Makes saved models what they were, and returns the inserted ones, which are now in no context.
  private func discardChanges() -> [Instance] {
    let changed: [Instance] = pending
    clearPending()
    for instance in changed {
      didChange(instance.type, nil)
      (instance.state.pointee.isDeleted, instance.state.pointee.isPending) = (false, false)
      guard instance.status == .saved else {
        instance.become(.unmanaged, in: nil)
        continue
      }
      for edit in instance.state.pointee.extras?.edits ?? [] { revert(edit, of: instance) }
      instance.state.pointee.extras?.edits = []
    }
    return changed.filter { $0.status == .unmanaged }
  }

  private func revert(_ edit: Edit, of instance: Instance) {
    let property: Property = instance.type.properties[edit.property]
    instance.announce(property)
    if let attribute = property as? AttributeProperty {
      attribute.setValue(edit.original, in: instance)
    } else if let relationship = property as? RelationshipProperty, property.kind == .toOne {
      instance.putLinkWord(edit.original as? Int64 ?? unknownLink, of: relationship)
    } else if let relationship = property as? RelationshipProperty {
      instance.putMembers(nil, of: relationship)
    }
  }

  /// Models that have left the context keep their links to each other, and lose those to models that stay.
  private func sever(_ instances: [Instance]) {
    for instance in instances where instance.status == .unmanaged {
      for relationship in instance.type.relationships {
        instance.dropLinks(of: relationship) { $0.status != .unmanaged }
      }
    }
  }

  // MARK: - Checkpoints

  func makeCheckpoint() -> Checkpoint {
    Checkpoint(
      snapshots: pending.map(Checkpoint.Snapshot.init), journalLength: journal?.entries.count ?? 0,
      heads: stores.map(\.head),
      failure: failure)
  }

  /// - Parameter refreshing: Whether the store has been rolled back too, after writes that instances reflect.
  func restore(_ checkpoint: Checkpoint, refreshing: Bool) {
    postponingAnnouncements {
      undo?.forget()
      var released: [Instance] = discardChanges()
      while let journal, journal.entries.count > checkpoint.journalLength {
        released += reverse(journal.entries.removeLast())
      }
      failure = checkpoint.failure
      for store in stores.indices where refreshing {
        stores[store].head = checkpoint.heads[store]
        do { try refreshAll(in: store) } catch { report(error) }
      }
      for snapshot in checkpoint.snapshots { reinstate(snapshot) }
      sever(released)
      reviewCascades()
    }
  }

  /// Returns the instance if it is now in no context.
  private func reverse(_ entry: Journal.Entry) -> [Instance] {
    let instance: Instance = entry.instance
    didChange(instance.type, nil)
    if instance.status == .saved { table(binding(of: instance).table).instances.remove(instance.key) }
    if instance.status == .alias {
      let successor: Instance = instance.resolved
      for attribute in instance.type.attributes { attribute.setValue(attribute.value(in: successor), in: instance) }
    }
    instance.state.pointee.extras?.afterlife = nil
    instance.state.pointee.key = entry.formerKey ?? 0
    guard let key = entry.formerKey else {
      for relationship in instance.type.relationships { instance.existingMembers(of: relationship)?.isLoaded = true }
      instance.become(.unmanaged, in: nil)
      return [instance]
    }
    table(binding(of: instance).table).instances.insert(instance.object, for: key)
    instance.become(.saved, in: self)
    return []
  }

  private func reinstate(_ snapshot: Checkpoint.Snapshot) {
    let instance: Instance = snapshot.instance
    guard snapshot.isInserted || instance.status == .saved else { return }
    if snapshot.isInserted { instance.become(.inserted, in: self) }
    instance.state.pointee.isDeleted = snapshot.isDeleted
    if !snapshot.edits.isEmpty { instance.extras.edits = snapshot.edits }
    hasDeletions = hasDeletions || snapshot.isDeleted
    markPending(instance)
    for (property, content) in snapshot.contents {
      instance.announce(property)
      switch (content, property) {
      case (.value(let value), let attribute as AttributeProperty):
        attribute.setValue(value, in: instance)
      case (.target(let target), let relationship as RelationshipProperty):
        instance.putTarget(target, of: relationship)
      case (.members(let members), let relationship as RelationshipProperty):
        // The stored members may have changed meanwhile, so only the changes are put back.
        if !snapshot.isInserted { members?.unload() }
        instance.putMembers(members, of: relationship)
      default: break
      }
    }
  }
}

/// A context's unsaved changes at one moment.
struct Checkpoint {
  struct Snapshot {
    enum Content {
      case value(Any?)
      case target(Instance?)
      case members(Members?)
    }

    let instance: Instance
    let isInserted: Bool
    let isDeleted: Bool
    let edits: [Edit]
    /// Every property of an inserted model, and the edited ones of another.
    let contents: [(property: Property, content: Content)]

    init(_ instance: Instance) {
      self.instance = instance
      isInserted = instance.status == .inserted
      isDeleted = instance.isDeleted
      edits = instance.state.pointee.extras?.edits ?? []
      let properties: [Property] = instance.type.properties
      contents = (isInserted ? properties : edits.map { properties[$0.property] }).map { property in
        guard let relationship = property as? RelationshipProperty else {
          return (property, .value(property.value(in: instance)))
        }
        if property.kind == .toOne {
          return (property, .target(relationship.object(in: instance).map(relationship.instance)))
        }
        return (property, .members(instance.existingMembers(of: relationship)?.copy()))
      }
    }
  }

  let snapshots: [Snapshot]
  let journalLength: Int
  let heads: [Head]
  let failure: (any Error)?
}

/// The instances that have gained or lost a row since a transaction began.
final class Journal {
  struct Entry {
    let instance: Instance
    /// The row that it had before, if any.
    let formerKey: Key?
  }

  var entries: [Entry] = []

  /// Call it before the instance's status changes.
  func noteRemoval(of instance: Instance) {
    entries.append(Entry(instance: instance, formerKey: instance.status == .saved ? instance.key : nil))
  }

  func noteArrival(of instance: Instance) {
    entries.append(Entry(instance: instance, formerKey: nil))
  }
}
