import CSQLite
import Synchronization

/// One connection's use of a ``MemoryFile``: https://sqlite.org/c3ref/io_methods.html
final class OpenMemoryFile {
  /// SQLite allocates the `sqlite3_file`. A pointer to this object follows it.
  static let slotSize: Int = MemoryLayout<sqlite3_file>.stride + MemoryLayout<UnsafeMutableRawPointer>.stride

  /// Made once and never changed.
  nonisolated(unsafe) private static let methods: UnsafePointer<sqlite3_io_methods> = {
    var methods: sqlite3_io_methods = sqlite3_io_methods()
    methods.iVersion = 2
    addContentMethods(to: &methods)
    addLockMethods(to: &methods)
    addSharedMemoryMethods(to: &methods)
    let pointer: UnsafeMutablePointer<sqlite3_io_methods> = .allocate(capacity: 1)
    pointer.initialize(to: methods)
    return UnsafePointer(pointer)
  }()

  private let file: MemoryFile
  private var lockLevel: Int32 = SQLITE_LOCK_NONE
  private var holdings: SharedMemory.Holdings = SharedMemory.Holdings()
  private var isAttached: Bool = false

  init(_ file: MemoryFile) {
    self.file = file
  }

  /// Makes `slot` stand for this object, and keep it alive, until SQLite closes it.
  func install(in slot: UnsafeMutablePointer<sqlite3_file>) {
    slot.pointee.pMethods = Self.methods
    UnsafeMutableRawPointer(slot + 1).storeBytes(of: retainedPointer(to: self), as: UnsafeMutableRawPointer.self)
  }

  private func unlock(to level: Int32) -> Int32 {
    file.locks.withLock { $0.lower(&lockLevel, to: level) }
    return SQLITE_OK
  }

  private func region(_ index: Int, size: Int, creating: Bool) -> UnsafeMutableRawPointer? {
    var region: UnsafeMutableRawPointer?
    file.sharedMemory.withLock { memory in
      if !isAttached { memory.attach() }
      region = memory.region(index, size: size, creating: creating)
    }
    isAttached = true
    return region
  }

  private func changeSharedLocks(_ slots: Range<Int>, flags: Int32) -> Int32 {
    file.sharedMemory.withLock { memory in
      guard flags & SQLITE_SHM_UNLOCK != 0 else {
        return memory.lock(slots, exclusively: flags & SQLITE_SHM_EXCLUSIVE != 0, &holdings) ? SQLITE_OK : SQLITE_BUSY
      }
      memory.unlock(slots, &holdings)
      return SQLITE_OK
    }
  }

  private func detach() -> Int32 {
    if isAttached { file.sharedMemory.withLock { $0.detach(&holdings) } }
    isAttached = false
    return SQLITE_OK
  }

  private static func addContentMethods(to methods: inout sqlite3_io_methods) {
    methods.xClose = { slot in
      defer { releaseObject(objectPointer(in: slot)) }
      return opened(slot).unlock(to: SQLITE_LOCK_NONE)
    }
    methods.xRead = { slot, buffer, count, offset in
      guard let buffer else { return SQLITE_MISUSE }
      return opened(slot).file.content.withLock {
        $0.read(into: buffer, count: Int(count), at: Int(offset)) ? SQLITE_OK : ROOST_IOERR_SHORT_READ
      }
    }
    methods.xWrite = { slot, bytes, count, offset in
      guard let bytes else { return SQLITE_MISUSE }
      return opened(slot).file.content.withLock {
        $0.write(bytes, count: Int(count), at: Int(offset)) ? SQLITE_OK : ROOST_IOERR_NOMEM
      }
    }
    methods.xTruncate = { slot, count in
      opened(slot).file.content.withLock { $0.resize(to: Int(count)) ? SQLITE_OK : ROOST_IOERR_NOMEM }
    }
    methods.xFileSize = { slot, count in
      count?.pointee = opened(slot).file.content.withLock { Int64($0.count) }
      return SQLITE_OK
    }
    methods.xSync = { _, _ in SQLITE_OK }
    methods.xFileControl = { _, _, _ in SQLITE_NOTFOUND }
    methods.xSectorSize = { _ in 512 }
    methods.xDeviceCharacteristics = { _ in
      SQLITE_IOCAP_POWERSAFE_OVERWRITE | SQLITE_IOCAP_SAFE_APPEND | SQLITE_IOCAP_SEQUENTIAL
    }
  }

  private static func addLockMethods(to methods: inout sqlite3_io_methods) {
    methods.xLock = { slot, level in
      let open: OpenMemoryFile = opened(slot)
      return open.file.locks.withLock { $0.raise(&open.lockLevel, to: level) ? SQLITE_OK : SQLITE_BUSY }
    }
    methods.xUnlock = { slot, level in opened(slot).unlock(to: level) }
    methods.xCheckReservedLock = { slot, result in
      result?.pointee = opened(slot).file.locks.withLock { $0.hasWriter ? 1 : 0 }
      return SQLITE_OK
    }
  }

  private static func addSharedMemoryMethods(to methods: inout sqlite3_io_methods) {
    methods.xShmMap = { slot, index, size, creating, result in
      let region: UnsafeMutableRawPointer? = opened(slot).region(Int(index), size: Int(size), creating: creating != 0)
      result?.pointee = region
      return region == nil && creating != 0 ? ROOST_IOERR_NOMEM : SQLITE_OK
    }
    methods.xShmLock = { slot, first, count, flags in
      opened(slot).changeSharedLocks(Int(first)..<Int(first + count), flags: flags)
    }
    methods.xShmBarrier = { _ in atomicMemoryFence(ordering: .sequentiallyConsistent) }
    methods.xShmUnmap = { slot, _ in opened(slot).detach() }
  }
}

private func objectPointer(in slot: UnsafeMutablePointer<sqlite3_file>?) -> UnsafeMutableRawPointer? {
  slot.map { UnsafeRawPointer($0 + 1).load(as: UnsafeMutableRawPointer.self) }
}

private func opened(_ slot: UnsafeMutablePointer<sqlite3_file>?) -> OpenMemoryFile {
  borrowedObject(objectPointer(in: slot))
}
