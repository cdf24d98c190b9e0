import RoostStore

/// Bringing instances up to date with what others have saved. Unsaved edits stay.
extension Session {
  private static let recordsPerRead: Int = 256

  func holdsInstances(of store: Int) -> Bool {
    tables.contains { $0?.root.storeIndex == store && $0?.instances.count != 0 }
  }

  func catchUp(with store: Int) throws {
    try SwiftDataError.translating { try catchUp(with: store, to: stores[store].reader.head()) }
  }

  /// - Parameter head: What a read has just seen. The store may be further by now, and so may the session.
  func catchUp(with store: Int, to head: Head) throws {
    guard stores[store].head != head else { return }
    guard holdsInstances(of: store) else {
      stores[store].head = head
      return
    }
    try postponingAnnouncements {
      var isComplete: Bool = stores[store].head.unrecordedChanges == head.unrecordedChanges
      while !stores[store].head.moment.agrees(with: head.moment) {
        let start: Moment = stores[store].head.moment
        // Past a point, reading every instance's row is less work than reading history.
        if head.number - start.number > max(1024, registeredCount) { isComplete = false }
        let sequel: Sequel = try SwiftDataError.translating {
          try stores[store].reader.sequel(to: start, limit: isComplete ? Self.recordsPerRead : 0)
        }
        if case .lost = sequel { throw abandonLostPast(of: store, for: head) }
        guard case .records(let records) = sequel, let last = records.last else {
          isComplete = isComplete && head.number < start.number
          break
        }
        for record in records { try merge(record.groups, in: store) }
        stores[store].head.moment = last.moment
        if last.number >= head.number { break }
      }
      guard !isComplete else { return }
      try refreshAll(in: store)
      stores[store].head = head
    }
  }

  /// Any instance's key may by now be that of another row, so none can be refreshed or saved.
  private func abandonLostPast(of store: Int, for head: Head) -> SwiftDataError {
    let error: SwiftDataError = SwiftDataError.storeReplaced.because(
      "The store \(core.configurations[store].name) has gone back to before what this context had read, as after a "
        + "restore or a failover. The models that were loaded from it have left the context.",
      remedy: "Roll back, and fetch them again.")
    let hadChanges: Bool = hasChanges
    undo?.forget()
    detach(usedTables.filter { $0.root.storeIndex == store }.flatMap(\.registered))
    stores[store].head = head
    // What is left of the changes has lost its links to those models.
    if hadChanges { failure = failure ?? error }
    return error
  }

  /// Only a change to an attribute needs the store; relationships just turn back into faults.
  func merge(_ groups: some Sequence<ChangeGroup>, in store: Int) throws {
    var removed: [Instance] = []
    defer { detach(removed) }
    for group in groups where group.kind != .insert {
      let instances: [Instance] = instances(in: group, of: store)
      if group.kind == .delete {
        removed += instances
      } else if let binding = instances.first.map(binding(of:)) {
        removed += try refresh(group.properties.compactMap(binding.property(id:)), of: instances, isKnownToDiffer: true)
      }
    }
  }

  /// Those of the group's rows that are loaded.
  func instances(in group: ChangeGroup, of store: Int) -> [Instance] {
    guard let binding = schema.binding(ofEntity: group.entity, store: store), let table = tables[binding.table],
      table.instances.count > 0
    else { return [] }
    return group.keys.compactMap(table.instance(for:)).filter { $0.type === binding.type }
  }

  func refreshAll(in store: Int) throws {
    for table in usedTables where table.root.storeIndex == store {
      for (type, instances) in Dictionary(grouping: table.registered, by: \.type) {
        detach(try refresh(type.attributes + type.relationships, of: instances, isKnownToDiffer: false))
      }
    }
  }

  /// Takes the stored values of instances of one class, and returns those whose rows are gone.
  private func refresh(_ properties: [Property], of instances: [Instance], isKnownToDiffer: Bool) throws -> [Instance] {
    let binding: EntityBinding = binding(of: instances[0])
    let table: SessionTable = table(binding.table)
    var attributes: [AttributeProperty] = []
    if hasChanges { needsFullPlan = true }
    for property in properties {
      if let attribute = property as? AttributeProperty, !attribute.declaration.isExternal {
        attributes.append(attribute)
      } else {
        for instance in instances { invalidate(property, of: instance, isConflict: isKnownToDiffer) }
      }
    }
    if isKnownToDiffer, attributes.isEmpty { return [] }
    let found: KeySet = try readColumns(of: attributes, binding: binding, keys: instances.map(\.key)) {
      key, attribute, row, cell in
      guard let instance = table.instance(for: key) else { return }
      refresh(attribute, of: instance, from: row, at: cell)
    }
    return instances.filter { !found.contains($0.key) }
  }

  private func refresh(_ attribute: AttributeProperty, of instance: Instance, from row: Row, at cell: Int) {
    let edit: Int? = instance.state.pointee.extras?.edits.firstIndex { $0.property == attribute.index }
    let known: Any? = edit.map { instance.extras.edits[$0].original } ?? attribute.value(in: instance)
    let stored: [Value] = attribute.columns.enumerated().map { row[cell + $0].value(as: $1.type) }
    guard known != nil || edit != nil, known.flatMap({ try? attribute.encoded($0) }) != stored else { return }
    // A value that no longer decodes is left unloaded, so that it troubles only those who read it.
    let value: Any? = try? attribute.decode(row, at: cell)
    if let edit {
      instance.extras.edits[edit].original = value
      instance.extras.edits[edit].isConflicted = true
    } else {
      instance.announce(attribute)
      attribute.setValue(value, in: instance)
      willChangeIndexedValue(attribute, of: instance)
    }
  }

  /// Makes a relationship, or an attribute that is stored externally, load again when it is next read.
  private func invalidate(_ property: Property, of instance: Instance, isConflict: Bool) {
    let relationship: RelationshipProperty? = property as? RelationshipProperty
    if relationship != nil, instance.isDeleted { cascades.areStale = true }
    if let relationship, property.kind == .toMany {
      instance.announce(property)
      guard instance.isEdited(property), let members = instance.existingMembers(of: relationship) else {
        return instance.putMembers(nil, of: relationship)
      }
      property.clear(in: instance)
      members.unload()
      members.isOvertaken = true
    } else if let edit = instance.state.pointee.extras?.edits.firstIndex(where: { $0.property == property.index }) {
      // A to-one keeps the key that was read, for the save to compare with the stored one.
      if relationship == nil { instance.extras.edits[edit].original = nil }
      if isConflict || relationship != nil { instance.extras.edits[edit].isConflicted = true }
    } else {
      instance.announce(property)
      if let relationship { instance.putLinkWord(unknownLink, of: relationship) } else { property.clear(in: instance) }
      willChangeIndexedValue(property, of: instance)
    }
  }

  private func willChangeIndexedValue(_ property: Property, of instance: Instance) {
    guard instance.isPending else { return }
    for index in table(binding(of: instance).table).indexes { index.willChange(property, of: instance) }
  }

  /// Takes instances whose rows are gone out of the context, with their pending edits and the links to them.
  func detach(_ instances: [Instance]) {
    guard !instances.isEmpty else { return }
    if hasDeletions, instances.contains(where: \.isDeleted) { cascades.canBeRetraced = false }
    var werePending: Bool = false
    for instance in instances where instance.status == .saved {
      werePending = werePending || instance.isPending
      retire(instance)
    }
    for instance in instances { dropLinks(ofRetired: instance) }
    guard hasChanges else { return }
    if werePending {
      for table in usedTables {
        table.pending.removeAll { !$0.isPending }
        table.indexes = []
      }
      hasChanges = !strays.isEmpty || usedTables.contains { !$0.pending.isEmpty }
    }
    for instance in pending {
      for relationship in instance.type.relationships { instance.dropLinks(of: relationship) { $0.status == .removed } }
    }
  }

  /// Makes a deleted model one that keeps its values, and belongs to no context.
  func retire(_ instance: Instance) {
    let identifier: PersistentIdentifier? = instance.permanentID
    if instance.status == .saved { table(binding(of: instance).table).instances.remove(instance.key) }
    journal?.noteRemoval(of: instance)
    (instance.state.pointee.isDeleted, instance.state.pointee.isPending) = (false, false)
    instance.extras.edits = []
    instance.extras.afterlife = Afterlife(identifier: identifier)
    instance.become(.removed, in: nil)
  }

  /// A required to-one stays, so that it still has something to give.
  func dropLinks(ofRetired instance: Instance) {
    for relationship in instance.type.relationships {
      if relationship.kind == .toMany {
        announce(relationship, of: instance)
        instance.putMembers(nil, of: relationship)
      } else if relationship.isOptional {
        announce(relationship, of: instance)
        instance.putTarget(nil, of: relationship)
      }
    }
  }
}
