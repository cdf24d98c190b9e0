import RoostStore

/// Makes the steps that inserted a newcomer restore what an upsert has overwritten, and no longer delete the model.
///
/// Only the save learns that an insertion is an upsert, and the row may have been edited in between. Say one step inserts
/// a newcomer, and the next changes the row's count from 1 to 3. Undoing both must end at 1, and not at the 3 that the
/// upsert overwrote. So this remembers what models with unique keys have held since the last save.
struct UndoneUpserts {
  typealias Contents = [(property: Property, former: UndoStep.Former)]

  struct Amendment {
    fileprivate let step: UndoStep
    fileprivate let newcomer: Instance
    fileprivate let contents: Contents
    /// What the newcomer adds to to-manys whose members have no inverse to say so.
    fileprivate let additions: [(side: Side, members: [Instance])]

    func apply() {
      step.replaceInsertion(of: newcomer, by: contents)
      for (side, members) in additions { for member in members { step.noteMember(member, of: side) } }
    }
  }

  /// A deletion that is taken back is an insertion too, so a model may have several.
  private var insertions: [Instance: [UndoRecorder.Origin]] = [:]
  /// Oldest first.
  private var past: [Slot: [(time: Int, former: UndoStep.Former)]] = [:]

  mutating func noteInsertion(of instance: Instance, by step: UndoStep) {
    guard insertions[instance]?.last?.step !== step else { return }
    insertions[instance, default: []].append(UndoRecorder.Origin(step: step))
  }

  mutating func note(_ former: UndoStep.Former, at slot: Slot) {
    past[slot, default: []].append((RemoteChanges.now, former))
  }

  /// Call it before the newcomers are merged, and apply the result once that is saved.
  func amendments(for clashes: [Clash], in session: Session) throws -> [Amendment] {
    var amendments: [Amendment] = []
    for clash in clashes {
      for (place, newcomer) in clash.newcomers.enumerated() where place > 0 || clash.row != nil {
        let additions: [(side: Side, members: [Instance])] = newcomer.type.relationships
          .filter { $0.kind == .toMany && $0.inverse == nil && !newcomer.links($0).isEmpty }
          .map { (Side(newcomer, $0), newcomer.links($0)) }
        let relationships: [RelationshipProperty] =
          newcomer.type.relationships.filter { $0.kind == .toOne } + additions.map(\.side.relationship)
        let older: Instance? = place > 0 ? clash.newcomers[place - 1] : clash.row.flatMap(clash.table.instance(for:))
        for step in insertions[newcomer]?.compactMap(\.step) ?? [] {
          let former: Contents =
            try older.map { contents(of: $0, with: relationships, at: step.start) }
            ?? contents(ofRow: clash.row ?? 0, of: session.binding(of: newcomer), with: relationships, in: session)
          amendments.append(Amendment(step: step, newcomer: newcomer, contents: former, additions: additions))
        }
      }
    }
    return amendments
  }

  private func contents(of instance: Instance, with relationships: [RelationshipProperty], at time: Int) -> Contents {
    func noted(_ property: Property) -> UndoStep.Former? {
      past[Slot(instance, property)]?.first { $0.time > time }?.former
    }
    let values: Contents = instance.type.attributes.filter { $0.canBeRead(in: instance) }.compactMap { attribute in
      (noted(attribute) ?? attribute.value(in: instance).map(UndoStep.Former.value)).map { (attribute, $0) }
    }
    return values + relationships.map { ($0, noted($0) ?? .targets(instance.links($0))) }
  }

  /// It does not load the row, which would keep the newcomer from becoming its instance.
  private func contents(
    ofRow key: Key, of binding: EntityBinding, with relationships: [RelationshipProperty], in session: Session
  ) throws -> Contents {
    var contents: Contents = []
    try session.readColumns(of: binding.type.attributes, binding: binding, keys: [key]) { _, attribute, row, cell in
      if let value = try? attribute.decode(row, at: cell) { contents.append((attribute, .value(value))) }
    }
    for relationship in relationships {
      let stored: [AnyObject] = try session.storedMembers(of: relationship, inRow: key, of: binding).members
      contents.append((relationship, .targets(stored.map(relationship.instance))))
    }
    return contents
  }
}
