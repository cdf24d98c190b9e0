import Foundation
import RoostSQLite
import RoostStore

/// The file handling of a conversion. The new store is made apart, so a failure leaves everything as it was.
package struct AppleConversion {
  /// Fills an empty database with what a file holds.
  package typealias Converter = (AppleFile, Database) throws -> Void
  package typealias Step = () throws -> Void

  private let file: StoreFile
  private let lockTimeout: Duration

  /// Nil if the file at `path` is plainly not Apple's.
  package init?(path: String, lockTimeout: Duration) throws {
    guard let file = try StoreFile(path: path).resolvedIfPossiblyApples() else { return nil }
    self.file = file
    self.lockTimeout = lockTimeout
  }

  /// Puts a converted store in the file's place, and keeps the original beside it. Does nothing if the file is not
  /// Apple's after all, or no longer.
  ///
  /// - Parameter perform: Runs the steps that change the folder. After any of them, the path has a whole store.
  package func replace(
    by convert: Converter, perform: ([Step]) throws -> Void = { steps in for step in steps { try step() } }
  ) throws {
    try FolderLock.holding(file, exclusively: true, timeout: lockTimeout) {
      try file.prepareForOpening(isReadOnly: false)
      guard file.isFolderWritable else { throw StoreError.readOnlyFolder(file.path) }
      let scratch = try ScratchFolder("\(file.folder)/.\(url.lastPathComponent).converting")
      defer { withExtendedLifetime(scratch) {} }
      guard let original = try AppleFile(locked: file, scratch: { scratch }) else { return }
      let converted: String = try write(original, into: scratch, by: convert)
      try perform(steps(toInstall: converted, folded: original.foldedPath, scratch: scratch))
    }
  }

  /// A read-only store on a converted copy, which lasts as long as the driver. Nil if the file is not Apple's.
  package func temporaryCopy(by convert: Converter) throws -> SQLiteDriver? {
    guard let original = try AppleFile.open(file.path, lockTimeout: lockTimeout) else { return nil }
    let scratch: ScratchFolder = try ScratchFolder.temporary()
    var source: DatabaseSource = .unchanging(try write(original, into: scratch, by: convert), location: file.path)
    source.scratch = scratch
    return try SQLiteDriver(source)
  }

  private var url: URL { URL(filePath: file.path, directoryHint: .notDirectory) }

  /// Returns the path of a finished store. That is a copy of the draft, to which a migration's code may still hold a
  /// connection.
  private func write(_ original: AppleFile, into scratch: ScratchFolder, by convert: Converter) throws -> String {
    let folder = try ScratchFolder(scratch.path + "/draft-\(UUID().uuidString)")
    defer { withExtendedLifetime(folder) {} }
    let draft = try SQLiteDriver(
      DatabaseSource(path: folder.path + "/store", location: file.path, access: .readWrite, lockTimeout: lockTimeout))
    try convert(
      original, Database(driver: draft, dialect: SQLiteDialect(), identity: folder.path, lockTimeout: lockTimeout))
    try draft.backUp(toPath: scratch.path + "/converted")
    return scratch.path + "/converted"
  }

  /// A file and its log cannot be replaced at one stroke, and SQLite would replay Apple's log into the new store. So
  /// the file first gives way to a copy that has the log folded in, and that reads the same with the log as without.
  private func steps(toInstall converted: String, folded: String?, scratch: ScratchFolder) -> [Step] {
    let permissions: mode_t = file.permissions ?? 0o600
    let suffixes: [String] = StoreFile.logSuffixes.filter { StoreFile.status(of: file.path + $0) != nil } + [""]
    let kept: String = keptPath()
    func install(_ path: String) -> Step {
      {
        chmod(path, permissions)
        try file.sync(path)
        try move(path, to: file.path)
      }
    }
    let keeping: [Step] = suffixes.map { suffix in
      { try keep(file.path + suffix, as: kept + suffix, permissions: permissions, scratch: scratch) }
    }
    let clearing: [Step] = StoreFile.sideFiles.map { suffix in
      {
        guard unlink(file.path + suffix) == 0 || errno == ENOENT else { throw failure }
        try file.sync(file.folder)
      }
    }
    return keeping + (folded.map { [install($0)] } ?? []) + clearing + [install(converted)]
  }

  /// Only the extension changes, because Core Data finds external data by the rest of the name. A name is free if
  /// all that has it is what an interrupted conversion has kept.
  private func keptPath() -> String {
    let stem: String = url.deletingPathExtension().path + ".apple-store"
    var (path, number): (String, Int) = (stem, 1)
    while path == file.path
      || ([""] + StoreFile.logSuffixes).contains(where: { isOtherFile(path + $0, than: file.path + $0) })
    {
      number += 1
      path = "\(stem)-\(number)"
    }
    return path
  }

  private func isOtherFile(_ path: String, than other: String) -> Bool {
    var status: stat = stat()
    guard lstat(path, &status) == 0 else { return false }
    return StoreFile.status(of: other).map { ($0.st_dev, $0.st_ino) != (status.st_dev, status.st_ino) } ?? true
  }

  private func keep(_ path: String, as kept: String, permissions: mode_t, scratch: ScratchFolder) throws {
    guard link(path, kept) != 0, errno != EEXIST else {
      try file.sync(kept)
      return try file.sync(file.folder)
    }
    // Not every file system has hard links.
    try StoreFile.copy(path, to: scratch.path + "/kept", permissions: permissions)
    try file.sync(scratch.path + "/kept")
    try move(scratch.path + "/kept", to: kept)
  }

  private func move(_ path: String, to target: String) throws {
    guard rename(path, target) == 0 else { throw failure }
    try file.sync(file.folder)
  }

  private var failure: StoreError { .cannotWrite(file.path, systemError: errno) }
}
