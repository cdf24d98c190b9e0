import RoostStore

/// New models that have the unique key of a row, or of each other.
struct Clash {
  let table: SessionTable
  /// Nil if none of them is stored yet.
  let row: Key?
  /// In the order of insertion.
  let newcomers: [Instance]
}

/// Merges newcomers into the rows whose unique keys they have, as unsaved changes that the save then writes.
struct UpsertMerger {
  let session: Session

  /// Returns the newcomers that now forward to another instance.
  func merge(_ clashes: [Clash]) throws -> [Instance] {
    var survivors: [Instance: Instance] = [:]
    var heirs: [Int: [Key: Instance]] = [:]
    for clash in clashes {
      guard let last = clash.newcomers.last else { continue }
      let live: Instance? = clash.row.flatMap(clash.table.instance(for:))
      for newcomer in clash.newcomers {
        session.journal?.noteMerge(of: newcomer)
        survivors[newcomer] = live ?? last
      }
      if let live {
        for property in live.type.properties where !property.isRelationship { property.copy(from: last, to: live) }
      } else if let row = clash.row {
        heirs[clash.table.root.table, default: [:]][row] = last
      }
    }
    var transfer: LinkTransfer = LinkTransfer(survivors: survivors)
    transfer.takeLinks(from: session.pending)
    // The rows are taken over before any link is made, so that none of them is loaded as a second instance.
    for (table, heirs) in heirs { try inherit(heirs, in: session.table(table)) }
    transfer.relink()

    var aliases: [Instance] = []
    for (newcomer, survivor) in survivors where newcomer != survivor {
      forward(newcomer, to: survivor)
      aliases.append(newcomer)
    }
    for table in session.usedTables {
      table.pending.removeAll { $0.status == .alias }
      table.indexes = []
    }
    return aliases
  }

  /// Makes each newcomer the instance of a stored row, with the row's links, and its own attributes as edits.
  private func inherit(_ heirs: [Key: Instance], in table: SessionTable) throws {
    let (filter, argument): (Term, Value) = Term.key(isOneOf: Array(heirs.keys))
    let query: Query = Query(.rows(omitting: []), from: table.root.id, where: filter)
    try session.read(query, [argument], in: table.root.storeIndex) { row in
      let key: Key = try table.key(of: row)
      guard let heir = heirs[key] else { return }
      let binding: EntityBinding = session.binding(of: heir)
      for attribute in heir.type.attributes where try !isStored(attribute, of: heir, in: row) {
        heir.extras.edits.append(Edit(property: attribute.index))
      }
      for relationship in heir.type.relationships {
        heir.announce(relationship)
        if relationship.kind == .toMany {
          heir.putMembers(nil, of: relationship)
        } else {
          heir.putLinkWord(unknownLink, of: relationship)
        }
      }
      for step in binding.loadSteps {
        if let slot = step.linkSlot { heir[linkWord: slot] = max(row[step.cell].integer ?? noLink, noLink) }
      }
      heir.state.pointee.key = key
      heir.become(.saved, in: session)
      table.instances.insert(heir.object, for: key)
    }
  }

  private func isStored(_ attribute: AttributeProperty, of heir: Instance, in row: Row) throws -> Bool {
    var values: [Value] = []
    try attribute.encodeChecked(heir, into: &values)
    guard let cell = session.binding(of: heir).loadSteps.first(where: { $0.property == attribute.index })?.cell else {
      return false
    }
    return values.indices.allSatisfy { row[cell + $0].value(as: attribute.columns[$0].type) == values[$0] }
  }

  /// With empty fields, every read takes the slow path, which leads to the survivor.
  private func forward(_ newcomer: Instance, to survivor: Instance) {
    for property in newcomer.type.properties {
      newcomer.announce(property)
      property.clear(in: newcomer)
    }
    newcomer.extras.afterlife = Afterlife(successor: survivor)
    newcomer.state.pointee.isPending = false
    newcomer.become(.alias, in: nil)
  }
}
