import CSQLite
import Foundation
import RoostStore

/// Makes SQLite's locks on one file last until SQLite gives them up. Every version needs it.
///
/// SQLite takes POSIX locks, all of which a process loses when it closes any descriptor of the file:
/// https://sqlite.org/howtocorrupt.html#posix_close_bug A program that only copies its own store would then look
/// absent, and the next one to close the store would delete the log under it.
///
/// So the system calls of SQLite's Unix layer are redirected, for Roost's files alone, to Linux's open file description
/// locks. Those belong to one descriptor, and still exclude the POSIX locks of other programs. SQLite expects a
/// process to have one set of locks on a file, whichever connection asks, so all of them go through the same descriptor.
final class LastingLocks: Sendable {
  private struct Claim {
    weak var locks: LastingLocks?
  }

  private struct Registry {
    var claims: [FileIdentity: Claim] = [:]
    /// Descriptors are small numbers, and hashing one for each lock would show in a fetch's time.
    private var users: [LastingLocks?] = []

    /// The locks that a descriptor of SQLite's goes through.
    subscript(descriptor: Int32) -> LastingLocks? {
      get { users.indices.contains(Int(descriptor)) ? users[Int(descriptor)] : nil }
      set {
        if newValue != nil { users += repeatElement(nil, count: max(0, Int(descriptor) + 1 - users.count)) }
        if users.indices.contains(Int(descriptor)) { users[Int(descriptor)] = newValue }
      }
    }
  }

  private struct Holder {
    var descriptor: Int32 = -1
    var isWritable: Bool = false
  }

  /// `F_OFD_GETLK` and `F_OFD_SETLK`, which Glibc's module hides.
  private static let test: Int32 = 36
  private static let set: Int32 = 37
  /// The bytes of a database that its readers lock: https://sqlite.org/fileformat.html#the_lock_byte_page
  private static let sharedRange: Range<off_t> = 0x4000_0002..<0x4000_0200
  private static let indexSuffix: String = "-shm"

  private static let registry: Locked<Registry> = {
    redirectSystemCalls()
    return Locked(Registry())
  }()

  private let holder: Locked<Holder> = Locked(Holder())

  deinit {
    holder.withLock { if $0.descriptor >= 0 { close($0.descriptor) } }
  }

  /// Covers the connections that are opened to a database, and to the index of its log, while the result is held.
  static func claim(_ database: FileIdentity) -> LastingLocks {
    registry.withLock { registry in
      if let locks = registry.claims[database]?.locks { return locks }
      let locks = LastingLocks()
      registry.claims = registry.claims.filter { $0.value.locks != nil }
      registry.claims[database] = Claim(locks: locks)
      return locks
    }
  }

  /// Whether any process, this one included, has a lock of either kind on the file.
  static func isLocked(_ path: String) -> Bool {
    let descriptor: Int32 = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    var lock: flock = flock(l_type: Int16(F_WRLCK), l_whence: 0, l_start: 0, l_len: 0, l_pid: 0)
    return fcntl(descriptor, test, &lock) == 0 && lock.l_type != F_UNLCK
  }

  // MARK: - SQLite's calls

  private static func redirectSystemCalls() {
    let open: @convention(c) (UnsafePointer<CChar>, Int32, mode_t) -> Int32 = { path, flags, mode in
      let descriptor: Int32 = Glibc.open(path, flags, mode)
      if descriptor >= 0 { LastingLocks.noteOpening(of: String(cString: path), as: descriptor) }
      return descriptor
    }
    let close: @convention(c) (Int32) -> Int32 = { descriptor in
      _ = LastingLocks.registry.withLock { $0[descriptor].take() }
      return Glibc.close(descriptor)
    }
    // SQLite calls it as a variadic function. Linux passes an integer or a pointer to those as to any other.
    let control: @convention(c) (Int32, Int32, UnsafeMutableRawPointer?) -> Int32 = { descriptor, command, argument in
      guard let argument else { return fcntl(descriptor, command, 0) }
      guard command == F_SETLK || command == F_GETLK,
        let locks = LastingLocks.registry.withLock({ $0[descriptor] })
      else { return fcntl(descriptor, command, argument) }
      return locks.perform(command, argument.assumingMemoryBound(to: flock.self), askedOf: descriptor)
    }
    guard let unix = sqlite3_vfs_find("unix"), let redirect = unix.pointee.xSetSystemCall else { return }
    _ = redirect(unix, "close", unsafeBitCast(close, to: sqlite3_syscall_ptr.self))
    _ = redirect(unix, "fcntl", unsafeBitCast(control, to: sqlite3_syscall_ptr.self))
    _ = redirect(unix, "open", unsafeBitCast(open, to: sqlite3_syscall_ptr.self))
  }

  private static func noteOpening(of path: String, as descriptor: Int32) {
    let file: FileIdentity? = FileIdentity(descriptor: descriptor)
    let indexed: FileIdentity? =
      path.hasSuffix(indexSuffix) ? FileIdentity(path: String(path.dropLast(indexSuffix.count))) : nil
    registry.withLock { registry in
      if let file, let locks = registry.claims[file]?.locks {
        registry[descriptor] = locks
      } else if let indexed, registry.claims[indexed]?.locks != nil {
        // SQLite opens an index once for the whole process.
        registry[descriptor] = LastingLocks()
      }
    }
  }

  private func perform(_ command: Int32, _ lock: UnsafeMutablePointer<flock>, askedOf descriptor: Int32) -> Int32 {
    holder.withLock { holder in
      let needsWriting: Bool = command == F_SETLK && lock.pointee.l_type == F_WRLCK
      if holder.descriptor < 0 || (needsWriting && !holder.isWritable) {
        guard Self.move(&holder, to: descriptor) else { return -1 }
      }
      lock.pointee.l_pid = 0
      return fcntl(holder.descriptor, command == F_SETLK ? Self.set : Self.test, lock)
    }
  }

  /// A descriptor of a read-only connection cannot take a write lock. SQLite asks for its first one when it holds the
  /// shared range and nothing else, so that is all there is to take along.
  private static func move(_ holder: inout Holder, to descriptor: Int32) -> Bool {
    let copy: Int32 = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
    guard copy >= 0 else { return false }
    if holder.descriptor >= 0 {
      var shared: flock = flock(
        l_type: Int16(F_RDLCK), l_whence: 0, l_start: sharedRange.lowerBound, l_len: off_t(sharedRange.count), l_pid: 0)
      guard fcntl(copy, set, &shared) == 0 else {
        close(copy)
        return false
      }
      shared.l_type = Int16(F_UNLCK)
      _ = fcntl(holder.descriptor, set, &shared)
      close(holder.descriptor)
    }
    holder = Holder(descriptor: copy, isWritable: fcntl(copy, F_GETFL) & O_ACCMODE != O_RDONLY)
    return true
  }
}
