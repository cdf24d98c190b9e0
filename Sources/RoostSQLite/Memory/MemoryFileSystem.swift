import CSQLite
import Foundation
import RoostStore
import Synchronization

/// A SQLite VFS whose files live in memory: https://sqlite.org/vfs.html
///
/// SQLite's own in-memory databases cannot use WAL mode, so a writer there blocks every reader. With this one, a store
/// in memory behaves as a store on disk does. Each instance is a VFS of its own, and shares nothing with another.
final class MemoryFileSystem: @unchecked Sendable {
  private static let instanceCount: Atomic<Int> = Atomic(0)

  /// The name under which SQLite knows this VFS.
  let name: String
  /// The default VFS, for temporary files, time and randomness.
  private let system: UnsafeMutablePointer<sqlite3_vfs>
  private let registration: UnsafeMutablePointer<sqlite3_vfs>
  private let registeredName: UnsafeMutableBufferPointer<CChar>
  private let files: Locked<[String: MemoryFile]> = Locked([:])

  init() throws {
    guard let system = sqlite3_vfs_find(nil) else { throw StoreError.outOfMemory }
    self.system = system
    name = "roost-memory-\(Self.instanceCount.add(1, ordering: .relaxed).newValue)"
    registeredName = .allocate(capacity: name.utf8.count + 1)
    _ = registeredName.initialize(fromContentsOf: name.utf8CString)
    registration = .allocate(capacity: 1)

    var vfs: sqlite3_vfs = sqlite3_vfs()
    vfs.iVersion = 1
    vfs.szOsFile = max(system.pointee.szOsFile, Int32(OpenMemoryFile.slotSize))
    vfs.mxPathname = system.pointee.mxPathname
    vfs.zName = UnsafePointer(registeredName.baseAddress)
    vfs.pAppData = Unmanaged.passUnretained(self).toOpaque()
    Self.addFileMethods(to: &vfs)
    Self.addSystemMethods(to: &vfs)
    registration.initialize(to: vfs)
    guard sqlite3_vfs_register(registration, 0) == SQLITE_OK else { throw StoreError.outOfMemory }
  }

  deinit {
    sqlite3_vfs_unregister(registration)
    registration.deallocate()
    registeredName.deallocate()
  }

  private func open(
    _ name: UnsafePointer<CChar>?, in slot: UnsafeMutablePointer<sqlite3_file>?, flags: Int32,
    grantedFlags: UnsafeMutablePointer<Int32>?
  ) -> Int32 {
    // Only temporary files have no name. SQLite opens one when a sort or a statement journal outgrows its cache.
    guard let name else { return system.pointee.xOpen(system, nil, slot, flags, grantedFlags) }
    slot?.pointee.pMethods = nil
    let path = String(cString: name)
    let file: MemoryFile? = files.withLock { files in
      if files[path] == nil && flags & SQLITE_OPEN_CREATE != 0 { files[path] = MemoryFile() }
      return files[path]
    }
    guard let file, let slot else { return SQLITE_CANTOPEN }
    OpenMemoryFile(file).install(in: slot)
    grantedFlags?.pointee = flags
    return SQLITE_OK
  }

  private static func addFileMethods(to vfs: inout sqlite3_vfs) {
    vfs.xOpen = { vfs, name, slot, flags, granted in
      owner(of: vfs).open(name, in: slot, flags: flags, grantedFlags: granted)
    }
    vfs.xDelete = { vfs, name, _ in
      if let name { owner(of: vfs).files.withLock { $0[String(cString: name)] = nil } }
      return SQLITE_OK
    }
    vfs.xAccess = { vfs, name, _, result in
      let file: MemoryFile? = name.flatMap { name in owner(of: vfs).files.withLock { $0[String(cString: name)] } }
      // As in the default VFS, an empty file counts as absent.
      result?.pointee = (file?.content.withLock { $0.count } ?? 0) > 0 ? 1 : 0
      return SQLITE_OK
    }
    vfs.xFullPathname = { _, name, capacity, result in
      guard let name, let result, strlen(name) < capacity else { return SQLITE_CANTOPEN }
      strcpy(result, name)
      return SQLITE_OK
    }
  }

  private static func addSystemMethods(to vfs: inout sqlite3_vfs) {
    vfs.xRandomness = { vfs, count, bytes in
      let system: UnsafeMutablePointer<sqlite3_vfs> = owner(of: vfs).system
      return system.pointee.xRandomness(system, count, bytes)
    }
    vfs.xSleep = { vfs, microseconds in
      let system: UnsafeMutablePointer<sqlite3_vfs> = owner(of: vfs).system
      return system.pointee.xSleep(system, microseconds)
    }
    vfs.xCurrentTime = { vfs, day in
      let system: UnsafeMutablePointer<sqlite3_vfs> = owner(of: vfs).system
      return system.pointee.xCurrentTime(system, day)
    }
    vfs.xGetLastError = { _, _, _ in 0 }
  }
}

private func owner(of vfs: UnsafeMutablePointer<sqlite3_vfs>?) -> MemoryFileSystem {
  borrowedObject(vfs?.pointee.pAppData)
}
