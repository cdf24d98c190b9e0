import CSQLite
import Foundation
import Synchronization

/// An SQLite VFS over the default one, which counts writes and syncs and makes a chosen one go wrong.
///
/// It stays registered until the process ends, since a connection may outlive its test.
final class FaultyDisk: @unchecked Sendable {
  enum Fault {
    case once
    /// The operation fails, and so does every later one.
    case persistent
    /// As `persistent`, for want of room.
    case full
    /// As `persistent`, and no file can be truncated either.
    case dead
    /// The process is killed, halfway through the operation if it is a write.
    case kill
  }

  private struct Plan {
    var fault: Fault?
    var countdown = 0
    var count = 0
  }

  /// A file's methods, followed by what the replaced ones need.
  private struct Methods {
    var replaced: sqlite3_io_methods
    let original: sqlite3_io_methods
    let disk: FaultyDisk
  }

  let name = "faulty-\(UUID().uuidString)"
  private let plan = Mutex(Plan())

  init() {
    let vfs = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
    vfs.initialize(to: sqlite3_vfs_find("unix").pointee)
    vfs.pointee.zName = UnsafePointer(strdup(name))
    vfs.pointee.pAppData = Unmanaged.passRetained(self).toOpaque()
    vfs.pointee.xOpen = { vfs, path, file, flags, granted in
      let system = sqlite3_vfs_find("unix")!
      let code = system.pointee.xOpen(system, path, file, flags, granted)
      if code == SQLITE_OK { Unmanaged<FaultyDisk>.fromOpaque(vfs!.pointee.pAppData).takeUnretainedValue().wrap(file!) }
      return code
    }
    sqlite3_vfs_register(vfs, 0)
  }

  /// The writes and syncs since the last call of `fail` or `mend`.
  var operationCount: Int { plan.withLock { $0.count } }

  /// - Parameter operation: Counted from one, and from now.
  func fail(_ fault: Fault, at operation: Int) {
    plan.withLock { $0 = Plan(fault: fault, countdown: operation) }
  }

  func mend() {
    plan.withLock { $0 = Plan() }
  }

  private var currentFault: Fault? {
    plan.withLock { $0.count == $0.countdown || ($0.count > $0.countdown && $0.fault != .once) ? $0.fault : nil }
  }

  private func faultOfNextOperation() -> Fault? {
    plan.withLock { $0.count += 1 }
    return currentFault
  }

  private static func methods(of file: UnsafeMutablePointer<sqlite3_file>?) -> UnsafeMutablePointer<Methods> {
    UnsafeMutableRawPointer(mutating: file!.pointee.pMethods).assumingMemoryBound(to: Methods.self)
  }

  private func wrap(_ file: UnsafeMutablePointer<sqlite3_file>) {
    var replaced = file.pointee.pMethods.pointee
    replaced.xWrite = { file, bytes, count, offset in
      let methods = FaultyDisk.methods(of: file).pointee
      guard let fault = methods.disk.faultOfNextOperation() else {
        return methods.original.xWrite(file, bytes, count, offset)
      }
      _ = methods.original.xWrite(file, bytes, count / 2, offset)
      if fault == .kill { kill(getpid(), SIGKILL) }
      return fault == .full ? SQLITE_FULL : SQLITE_IOERR
    }
    replaced.xSync = { file, flags in
      let methods = FaultyDisk.methods(of: file).pointee
      // No test cuts the power, so a sync that succeeds need not wait for the disk.
      guard let fault = methods.disk.faultOfNextOperation() else { return SQLITE_OK }
      if fault == .kill { kill(getpid(), SIGKILL) }
      return fault == .full ? SQLITE_FULL : SQLITE_IOERR
    }
    replaced.xTruncate = { file, size in
      let methods = FaultyDisk.methods(of: file).pointee
      return methods.disk.currentFault == .dead ? SQLITE_IOERR : methods.original.xTruncate(file, size)
    }
    replaced.xClose = { file in
      let methods = FaultyDisk.methods(of: file)
      defer { methods.deinitialize(count: 1).deallocate() }
      return methods.pointee.original.xClose(file)
    }
    let methods = UnsafeMutablePointer<Methods>.allocate(capacity: 1)
    methods.initialize(to: Methods(replaced: replaced, original: file.pointee.pMethods.pointee, disk: self))
    file.pointee.pMethods = UnsafeRawPointer(methods).assumingMemoryBound(to: sqlite3_io_methods.self)
  }
}
