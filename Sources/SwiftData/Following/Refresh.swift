import RoostStore

/// Brings loaded instances up to date with some saves.
///
/// Afterwards the models are as if this context's unsaved edits had been made after those saves. Say it has moved a
/// player from team A to B, and another context has saved a move from A to C. The edit stands, and is made again from C:
/// the player is in B alone, and the next save also tells C of its loss.
final class Refresh {
  enum Author {
    case others
    /// As in a batch. What a context has done itself is no conflict.
    case thisContext
  }

  private let session: Session
  private let store: Int
  private let author: Author
  private let throwsOnConflict: Bool
  /// The instances whose rows are gone.
  private var missing: [Instance] = []
  /// The edited to-ones that others may have changed, with the keys that the store has for them.
  private var contested: [Side: Key] = [:]

  init(_ session: Session, store: Int, author: Author) {
    self.session = session
    self.store = store
    self.author = author
    throwsOnConflict = author == .others && session.settings.conflictPolicy.contains(.throwOnMergeConflict)
  }

  func take(_ groups: [ChangeGroup]) throws {
    var deleted: Set<Instance> = []
    for group in groups where group.kind != .insert {
      let instances: [Instance] = session.instances(in: group, of: store)
      if group.kind == .update, let binding = instances.first.map(session.binding(of:)) {
        try refresh(group.properties.compactMap(binding.property(id:)), of: instances, isKnownToDiffer: true)
      } else if author == .thisContext {
        missing += instances
      } else {
        deleted.formUnion(instances)
      }
    }
    // Undo may have brought a row back since.
    for instances in Dictionary(grouping: deleted, by: \.type).values {
      let binding: EntityBinding = session.binding(of: instances[0])
      let stored: KeySet = try session.readColumns(of: [], binding: binding, keys: instances.map(\.key)) { _, _, _, _ in
      }
      missing += instances.filter { !stored.contains($0.key) }
      try refreshWhole(instances.filter { stored.contains($0.key) })
    }
    try finish()
  }

  /// For when history does not say what has changed.
  func takeEverything() throws {
    for table in session.usedTables where table.root.storeIndex == store {
      for instances in Dictionary(grouping: table.registered, by: \.type).values { try refreshWhole(instances) }
    }
    try finish()
  }

  private func finish() throws {
    Removal(session: session).detach(missing, throwsOnConflict ? .conflicting : .elsewhere)
    for (side, stored) in contested where side.owner.status == .saved { try repeatEdit(of: side, over: stored) }
    if session.changes.hasDeletions, session.cascades.needsRetracing { session.cascades.review() }
  }

  // MARK: - Properties

  private func refreshWhole(_ instances: [Instance]) throws {
    guard let type = instances.first?.type else { return }
    try refresh(type.attributes + type.relationships, of: instances, isKnownToDiffer: false)
  }

  /// - Parameter instances: All of one class.
  private func refresh(_ properties: [Property], of instances: [Instance], isKnownToDiffer: Bool) throws {
    var attributes: [AttributeProperty] = []
    for property in properties {
      switch property {
      case let attribute as AttributeProperty where !attribute.declaration.isExternal:
        attributes.append(attribute)
      case let attribute as AttributeProperty:
        for instance in instances { unload(attribute, of: instance, isKnownToDiffer: isKnownToDiffer) }
      case let relationship as RelationshipProperty where relationship.kind == .toOne:
        try refreshTargets(of: relationship, in: instances, isKnownToDiffer: isKnownToDiffer)
      case let relationship as RelationshipProperty:
        for instance in instances {
          note(
            relationship, in: instance,
            wasShown: isKnownToDiffer && (instance.isDeleted || !instance.isFault(relationship)))
          instance.forgetStoredLinks(of: relationship)
        }
      default: break
      }
    }
    if isKnownToDiffer, attributes.isEmpty { return }
    let table: SessionTable = session.table(of: instances[0])
    let found: KeySet = try session.readColumns(
      of: attributes, binding: session.binding(of: instances[0]), keys: instances.map(\.key)
    ) { key, attribute, row, cell in
      if let instance = table.instance(for: key) { refresh(attribute, of: instance, from: row, at: cell) }
    }
    missing += instances.filter { !found.contains($0.key) }
  }

  private func refresh(_ attribute: AttributeProperty, of instance: Instance, from row: Row, at cell: Int) {
    let edit: Edit? = instance.edit(of: attribute)
    let known: Any? = edit.map(\.original) ?? attribute.value(in: instance)
    let stored: [Value] = attribute.columns.enumerated().map { row[cell + $0].value(as: $1.type) }
    guard known != nil || edit != nil, known.flatMap({ try? attribute.encoded($0) }) != stored else { return }
    // A value that no longer decodes is left unloaded, so that it troubles only those who read it.
    let value: Any? = try? attribute.decode(row, at: cell)
    note(attribute, in: instance, wasShown: true)
    guard edit == nil else { return instance.updateEdit(of: attribute) { $0.original = value } }
    instance.announce(attribute)
    attribute.setValue(value, in: instance)
  }

  /// An attribute that is stored externally loads again when it is next read.
  private func unload(_ attribute: AttributeProperty, of instance: Instance, isKnownToDiffer: Bool) {
    if isKnownToDiffer { note(attribute, in: instance, wasShown: attribute.value(in: instance) != nil) }
    guard !instance.isEdited(attribute) else { return instance.updateEdit(of: attribute) { $0.original = nil } }
    // A deleted model keeps its last values.
    guard !instance.isDeleted || isKnownToDiffer else { return }
    instance.announce(attribute)
    session.changes.noteRefresh(of: attribute, in: instance)
    attribute.clear(in: instance)
  }

  /// A to-one may have been read after the other context saved it, so where it matters the store is asked.
  private func refreshTargets(of relationship: RelationshipProperty, in instances: [Instance], isKnownToDiffer: Bool)
    throws
  {
    func knownLink(of instance: Instance) -> Int64 {
      instance.edit(of: relationship)?.originalLink ?? instance.storedLinkWord(of: relationship)
    }
    let compared: [Instance] = instances.filter {
      $0.isEdited(relationship) || (isTracked($0) && knownLink(of: $0) != unknownLink)
    }
    let stored: [Key: [Key]] = try session.storedLinks(of: relationship, in: compared)
    for instance in instances {
      let (known, link): (Int64, Key) = (knownLink(of: instance), stored[instance.key]?.first ?? noLink)
      let isCompared: Bool = known != unknownLink && (instance.isEdited(relationship) || isTracked(instance))
      if isCompared ? known != link : isKnownToDiffer {
        note(relationship, in: instance, wasShown: known != unknownLink || instance.isDeleted)
      }
      if instance.isDeleted { session.cascades.noteRemoteChange() }
      if instance.isEdited(relationship) {
        instance.updateEdit(of: relationship) { $0.originalLink = link }
        contested[Side(instance, relationship)] = link
      } else {
        session.changes.noteRefresh(of: relationship, in: instance)
        instance.forgetStoredLinks(of: relationship)
      }
    }
  }

  /// - Parameter wasShown: Whether the program may have read the former value.
  private func note(_ property: Property, in instance: Instance, wasShown: Bool) {
    session.changes.noteRefresh(of: property, in: instance)
    if property.isRelationship, instance.isDeleted { session.cascades.noteRemoteChange() }
    if author == .others, wasShown { session.check?.didRefresh(property, of: instance) }
    guard isTracked(instance) else { return }
    instance.noteRemoteChange(to: property, isUnseen: wasShown && (throwsOnConflict || instance.isPending))
  }

  /// The policy may yet be set before a pending model is saved.
  private func isTracked(_ instance: Instance) -> Bool {
    author == .others && (throwsOnConflict || instance.isPending || session.undo != nil)
  }

  private func repeatEdit(of side: Side, over stored: Key) throws {
    let (owner, relationship): (Instance, RelationshipProperty) = (side.owner, side.relationship)
    let target: Instance? = owner.target(of: relationship)
    // The stored link may be this very edit, from a save that was thought to have failed.
    guard relationship.inverse != nil,
      stored != target.map({ session.writer.unconfirmed.key(of: $0) ?? $0.lookupKey }) ?? noLink
    else { return }
    let binding: EntityBinding = try session.schema.requiredBinding(of: relationship.destination)
    let holder: Instance? = stored == noLink ? nil : try session.instance(key: stored, of: binding)
    owner.repeatLink(of: relationship, takingFrom: holder)
  }
}
