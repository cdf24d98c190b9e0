import Synchronization

/// What a database's connections have noticed of commits that were not their own.
final class OtherWriters: Sendable {
  let sortKeys: SortKeyCheck = SortKeyCheck()
  private let freshLooks: Atomic<Int> = Atomic(0)
  private let unrecorded: Atomic<Int> = Atomic(0)

  /// False for as long as one connection has been alone with the database since it first looked.
  var mayExist: Bool { freshLooks.load(ordering: .relaxed) > 1 }
  /// The commits that history says nothing of.
  var unrecordedCount: Int { unrecorded.load(ordering: .relaxed) }

  /// A connection has read the status without knowing what it would find.
  func noteFreshLook() {
    freshLooks.add(1, ordering: .relaxed)
  }

  func noteUnrecordedCommit() {
    unrecorded.add(1, ordering: .relaxed)
  }
}
