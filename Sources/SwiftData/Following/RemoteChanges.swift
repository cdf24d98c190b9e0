import Synchronization

/// The properties of one model that other contexts have saved while this one held it.
///
/// They are noted only where something depends on them: undo must leave them alone, and with
/// `.throwOnMergeConflict` an edit or a deletion is a conflict unless the program has seen them.
struct RemoteChanges {
  fileprivate struct Change {
    let property: Int
    let time: Int
    var isUnseen: Bool
  }

  private static let clock: Atomic<Int> = Atomic(0)

  /// Later than any earlier reading.
  static var now: Int { clock.add(1, ordering: .relaxed).newValue }

  fileprivate var changes: [Change] = []
}

extension Instance {
  private var remoteChanges: [RemoteChanges.Change] { state.pointee.extras?.remoteChanges.changes ?? [] }

  /// - Parameter isUnseen: Whether the program may be acting on the former value.
  func noteRemoteChange(to property: Property, isUnseen: Bool) {
    let isUnseen: Bool = isUnseen || hasUnseenChange { $0 === property }
    extras.remoteChanges.changes.removeAll { $0.property == property.index }
    extras.remoteChanges.changes.append(.init(property: property.index, time: RemoteChanges.now, isUnseen: isUnseen))
    if isUnseen { state.pointee.hasUnseenChanges = true }
  }

  func wasChangedElsewhere(_ property: Property, since time: Int) -> Bool {
    remoteChanges.contains { $0.property == property.index && $0.time > time }
  }

  func hasUnseenChange(where isWanted: (Property) -> Bool) -> Bool {
    guard state.pointee.hasUnseenChanges, let rollback = session?.changes.lastRollback else { return false }
    return remoteChanges.contains { $0.isUnseen && $0.time > rollback && isWanted(type.properties[$0.property]) }
  }

  /// A program that reads one refreshed property has seen the refresh. That says nothing for what it changed before.
  func noteRead(of property: Property) {
    guard session?.queue.control == .program, !isDeleted, !isEdited(property) else { return }
    if hasUnseenChange(where: { $0 === property }) || !hasUnseenChange(where: { _ in true }) {
      markSeen { !isEdited($0) }
    }
  }

  func markSeen(where isSeen: (Property) -> Bool) {
    for (index, change) in remoteChanges.enumerated() where isSeen(type.properties[change.property]) {
      extras.remoteChanges.changes[index].isUnseen = false
    }
    state.pointee.hasUnseenChanges = remoteChanges.contains(where: \.isUnseen)
  }
}

extension SwiftDataError {
  static func conflict(_ cause: String, in instance: Instance) -> SwiftDataError {
    mergeConflict.because(
      cause, remedy: "Roll back, and make the change again on the current values.", models: [instance.identifier])
  }

  static func editOfDeletedRow(_ instance: Instance) -> SwiftDataError {
    conflict("A \(instance.type.name) that was edited here has been deleted by another context.", in: instance)
  }
}
