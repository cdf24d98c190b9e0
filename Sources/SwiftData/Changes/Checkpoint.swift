import RoostStore

/// A context's unsaved changes at one moment, to which a failed transaction or save returns.
struct Checkpoint {
  struct Snapshot {
    private enum Content {
      case value(AttributeProperty, Any?)
      case links(RelationshipProperty, LinkSnapshot)
    }

    let instance: Instance
    let isInserted: Bool
    let identity: FormerIdentity?
    let mark: PendingMark
    let edits: Edits
    /// Every property of an inserted model, and the edited ones of another.
    private let contents: [Content]

    init(_ instance: Instance) {
      self.instance = instance
      isInserted = instance.status == .inserted
      (identity, mark) = (instance.formerIdentity, instance.state.pointee.mark)
      edits = instance.edits
      let properties: [Property] = instance.type.properties
      contents = (isInserted ? properties : edits.map { properties[$0.property] }).compactMap { property in
        if let relationship = property as? RelationshipProperty {
          return .links(relationship, instance.snapshot(of: relationship))
        }
        return (property as? AttributeProperty).map { .value($0, $0.value(in: instance)) }
      }
    }

    func restoreContents() {
      for content in contents {
        switch content {
        case .value(let attribute, let value):
          instance.announce(attribute)
          attribute.setValue(value, in: instance)
        case .links(let relationship, let links):
          instance.restore(links, of: relationship)
        }
      }
    }
  }

  let snapshots: [Snapshot]
  /// Where its entries start in the journal.
  let journalStart: Int
  let heads: [Head]
  let failure: (any Error)?

  /// The journal records from now on, until it is closed.
  init(of session: Session) {
    snapshots = session.changes.models.map(Snapshot.init)
    journalStart = session.writer.journal.open()
    heads = session.stores.map(\.cursor.head)
    failure = session.failures.blocking
  }
}

/// The instances that have gained or lost a row since the oldest open checkpoint. Without one it records nothing.
final class Journal {
  struct Entry {
    let instance: Instance
    /// The row that it had before, if any.
    let formerKey: Key?
    /// What a newcomer held before it was merged.
    var snapshot: Checkpoint.Snapshot?
  }

  private(set) var entries: [Entry] = []
  @exclusivity(unchecked) private var checkpointCount: Int = 0

  var isOpen: Bool { checkpointCount > 0 }

  fileprivate func open() -> Int {
    checkpointCount += 1
    return entries.count
  }

  func close() {
    checkpointCount -= 1
    if !isOpen { entries = [] }
  }

  func takeEntries(from start: Int) -> [Entry] {
    defer { entries.removeSubrange(start...) }
    return Array(entries[start...])
  }

  /// The checkpoint of the save that merges has every newcomer, but that of a transaction around it may not.
  func noteMerge(of newcomer: Instance) {
    entries.append(Entry(instance: newcomer, formerKey: nil, snapshot: checkpointCount > 1 ? .init(newcomer) : nil))
  }

  /// Call it before the instance's status changes.
  func noteRemoval(of instance: Instance) {
    if isOpen { entries.append(Entry(instance: instance, formerKey: instance.status == .saved ? instance.key : nil)) }
  }

  @inline(__always) func noteArrival(of instance: Instance) {
    if isOpen { entries.append(Entry(instance: instance, formerKey: nil)) }
  }
}
