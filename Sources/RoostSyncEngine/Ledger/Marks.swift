#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// Microseconds since 2001, by the server's clock.
  package typealias Stamp = Int64
  /// Counts the changes to one ledger. What has changed since some moment is what has a higher version.
  package typealias Version = Int64

  extension Stamp {
    /// That of a change which a migration has made. It beats nothing.
    static let hook: Stamp = 0
    /// That of a row whose insertion history no longer has.
    static let unknownPast: Stamp = 1

    package init(_ time: Date) {
      self.init(Swift.min(Swift.max(time.timeIntervalSinceReferenceDate, 1), 4e9) * 1e6)
    }

    package var date: Date { Date(timeIntervalSinceReferenceDate: Double(self) / 1e6) }
  }

  /// When a field was last edited, and when this ledger learnt of that. On a device, what came from the server has version 0.
  struct Mark: Equatable {
    var stamp: Stamp
    var version: Version
  }

  /// The marks of a row's or a pair's fields. Most have never been edited, and share the mark of the insertion.
  struct Marks: Equatable {
    private struct Exception: Equatable {
      let field: Int
      let mark: Mark
    }

    private(set) var base: Mark
    private var exceptions: [Exception] = []

    init(_ base: Mark) {
      self.base = base
    }

    /// From the three cells at `start`: the base's stamp and version, and the exceptions as triples of 8 bytes.
    init(_ row: Row, at start: Int, renumbering: (Int) -> Int) throws {
      guard let stamp = row[start].integer, let version = row[start + 1].integer else {
        throw StoreError.damagedSyncTables
      }
      base = Mark(stamp: stamp, version: version)
      guard case .blob(let blob) = row[start + 2] else { return }
      func number(at offset: Int) -> Int64 {
        UnsafeRawBufferPointer(blob).loadUnaligned(fromByteOffset: offset, as: Int64.self).littleEndian
      }
      for offset in stride(from: 0, to: blob.count - 23, by: 24) {
        self[renumbering(Int(number(at: offset)))] = Mark(
          stamp: number(at: offset + 8), version: number(at: offset + 16))
      }
    }

    subscript(field: Int) -> Mark {
      get { exceptions.first { $0.field == field }?.mark ?? base }
      set {
        if !exceptions.isEmpty { exceptions.removeAll { $0.field == field } }
        if newValue != base { exceptions.append(Exception(field: field, mark: newValue)) }
      }
    }

    var highestStamp: Stamp { exceptions.reduce(base.stamp) { max($0, $1.mark.stamp) } }
    var isUniform: Bool { exceptions.isEmpty }
    var exceptedFields: [Int] { exceptions.map(\.field) }

    /// Has all of it count as changed at a version.
    mutating func renew(at version: Version) {
      base.version = version
    }

    /// Notes an edit. One by a hook keeps the stamp that the field has.
    mutating func edit(_ field: Int, at stamp: Stamp, version: Version) {
      let former: Stamp = self[field].stamp
      self[field] = Mark(stamp: stamp == .hook ? former : max(stamp, former + 1), version: version)
    }

    func appendValues(to values: inout [Value]) {
      values.append(.integer(base.stamp))
      values.append(.integer(base.version))
      guard !exceptions.isEmpty else { return values.append(.null) }
      let numbers: [Int64] = exceptions.flatMap { [Int64($0.field), $0.mark.stamp, $0.mark.version] }.map(
        \.littleEndian)
      values.append(.blob(numbers.withUnsafeBytes { Data($0) }))
    }
  }

  /// Hands out a ledger's versions. No two entries share one, so one number says how far a listing has come.
  final class Versions {
    /// The lowest of this transaction. The scan comes before all else, so the marks of its new rows can share it.
    let first: Version
    @exclusivity(unchecked) private(set) var last: Version

    init(after last: Version) {
      (first, self.last) = (last + 1, last)
    }

    func next() -> Version {
      last += 1
      return last
    }

    /// For an entry that a device has from the server. It is below zero, so it never counts as unsent.
    func nextReceived() -> Version { next() - Limits.keys }
  }
#endif
