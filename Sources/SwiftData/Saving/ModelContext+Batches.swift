import Foundation
import RoostStore

extension ModelContext {
  /// Deletes the saved models that a predicate selects, at once and without loading them.
  ///
  /// The predicate sees stored values. Delete rules apply, history records it, and instances that are loaded leave the
  /// context with their pending edits. It commits by itself, unless it is inside ``transaction(block:)``.
  ///
  /// ```swift
  /// try context.delete(model: Book.self, where: #Predicate { $0.isRead })
  /// ```
  ///
  /// - Throws: ``SwiftDataError/modelValidationFailure`` if a rule forbids it, or what a fetch or a save would.
  ///   Nothing is deleted then.
  /// - Complexity: A few statements for each relationship that it follows, and time for each row.
  public func delete<T: PersistentModel>(
    model: T.Type, where predicate: Predicate<T>? = nil, includeSubclasses: Bool = true
  ) throws {
    try session.changeRows(where: predicate, includingSubclasses: includeSubclasses) { matches, changes in
      changes.deletes = matches.map { RowID(entity: $0.binding.id, key: $0.key) }.sorted { $0.entity < $1.entity }
    }
  }

  /// Sets attributes, members of structs and to-ones in the saved models that a predicate selects, at once and without
  /// loading them. An addition to Apple's API.
  ///
  /// ```swift
  /// try context.update(model: Message.self, where: #Predicate { !$0.isRead }, .set(\.isRead, to: true))
  /// ```
  ///
  /// It works as ``delete(model:where:includeSubclasses:)`` does. Instances that are loaded take the new values, and
  /// keep their pending edits.
  ///
  /// - Returns: How many models the predicate selected.
  @discardableResult
  public func update<T: PersistentModel>(
    model: T.Type, where predicate: Predicate<T>? = nil, includeSubclasses: Bool = true,
    _ assignments: AttributeAssignment<T>...
  ) throws -> Int {
    session.check?.checker.noteAddition()
    let update = try BatchUpdate(assignments, in: session)
    return try session.changeRows(where: predicate, includingSubclasses: includeSubclasses, plan: update.plan)
  }
}

extension Session {
  /// Selects saved rows and changes them under one lock, and returns how many there were.
  @discardableResult
  fileprivate func changeRows<T: PersistentModel>(
    where predicate: Predicate<T>?, includingSubclasses: Bool, plan: ([Match], inout ChangeSet) throws -> Void
  ) throws -> Int {
    try using {
      let store: Int = try schema.requiredBinding(of: ModelType.of(T.self)).storeIndex
      var descriptor = FetchDescriptor<T>(predicate: predicate)
      descriptor.includePendingChanges = false
      check?.willFetch(descriptor)
      var count: Int = 0
      var record: HistoryRecord?
      let isAlone: Bool = !writer.isWriting
      try announcer.postponing {
        try writer.perform(.batch, on: [store]) {
          let selected: [Match] = try matches(for: descriptor, includingSubclasses: includingSubclasses)
          var changes: ChangeSet = writer.makeChangeSet()
          count = selected.count
          try plan(selected, &changes)
          if isAlone {
            stores[store].custom?.transaction?.noteSelection(predicate, includingSubclasses: includingSubclasses)
          }
          record = try stores[store].transaction?.apply(changes)
        }
        if let record { takeIn(record, of: store) }
      }
      finishCustomWrite()
      // Live queries would hear of it from the store as well, but only after a view has drawn the old rows once more.
      for group in record?.groups ?? [] {
        for (type, property) in schema.changes(in: group, store: store) { announcer.tellWatchers(of: type, property) }
      }
      return count
    }
  }

  private func takeIn(_ record: HistoryRecord, of store: Int) {
    do {
      try adjusting { try Refresh(self, store: store, author: .thisContext).take(record.groups) }
      stores[store].cursor.pass(record.moment)
    } catch {
      // The change is made, so a failure to read it back must not be thrown as if it were not.
      failures.handler(error)
    }
  }
}
