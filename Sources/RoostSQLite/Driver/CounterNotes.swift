import CSQLite
import RoostStore

/// Notes how far a store's counters have come, in extended attributes of its file.
///
/// `cp` of an earlier copy over the file takes its counters back and leaves the same file, so ``KeyFloor`` sees nothing.
/// These notes stay. A file system without extended attributes keeps none.
struct CounterNotes {
  let path: String

  subscript(counter: Int) -> Int64? {
    get {
      var next: Int64 = 0
      return getxattr(path, Self.name(counter), &next, 8) == 8 ? Int64(bigEndian: next) : nil
    }
    nonmutating set {
      guard var next = newValue?.bigEndian else { return }
      setxattr(path, Self.name(counter), &next, 8, 0)
    }
  }

  private static func name(_ counter: Int) -> String { "user.roost.counter.\(counter)" }
}
