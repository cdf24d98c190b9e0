import Foundation

extension Sample {
  /// Times the opening of a store, and counts the files that it changed. `check` runs after both.
  package static func measureOpening<Opened>(
    of file: URL, _ open: () throws -> Opened, check: (Opened, inout Checksum) throws -> Void
  ) throws -> Sample {
    let before: Set<FileState> = try FileState.all(beside: file)
    var changed: Set<FileState> = []
    var sample: Sample = try measure { _ in
      try open()
    } check: { opened, checksum in
      changed = try FileState.all(beside: file).symmetricDifference(before)
      try check(opened, &checksum)
    }
    sample.filesWritten = Set(changed.map(\.name)).count
    return sample
  }
}

/// Taken without opening the file, since closing it again would drop the locks that SQLite holds on it.
private struct FileState: Hashable {
  let name: String
  let size: Int
  let modified: Date?

  /// Leaves out empty files and SQLite's shared memory, which a mere reader creates too.
  static func all(beside file: URL) throws -> Set<FileState> {
    let folder: URL = file.deletingLastPathComponent()
    let states: [FileState] = try FileManager.default.contentsOfDirectory(atPath: folder.path).map { name in
      let facts: [FileAttributeKey: Any] = try FileManager.default.attributesOfItem(
        atPath: folder.appending(path: name).path)
      guard let size = facts[.size] as? NSNumber else { throw Failure("The size of \(name) is unknown.") }
      return FileState(name: name, size: size.intValue, modified: facts[.modificationDate] as? Date)
    }
    return Set(states.filter { $0.size > 0 && !$0.name.hasSuffix("-shm") })
  }
}
