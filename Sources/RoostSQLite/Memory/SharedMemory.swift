import CSQLite
import Foundation

/// What a `-shm` file is on disk: the log's index and its eight locks. See https://sqlite.org/walformat.html
struct SharedMemory: ~Copyable, @unchecked Sendable {
  /// The locks that one connection holds, a bit for each.
  struct Holdings {
    var shared: UInt8 = 0
    var exclusive: UInt8 = 0
  }

  private var regions: [UnsafeMutableRawPointer] = []
  private var userCount: Int = 0
  private var sharerCounts: SIMD8<Int32> = .zero
  private var exclusive: UInt8 = 0

  deinit {
    for region in regions { free(region) }
  }

  mutating func attach() {
    userCount += 1
  }

  /// The last user to leave discards the index, and the next rebuilds it from the log.
  mutating func detach(_ holdings: inout Holdings) {
    unlock(0..<Int(SQLITE_SHM_NLOCK), &holdings)
    userCount -= 1
    while userCount == 0, let region = regions.popLast() { free(region) }
  }

  /// Nil if the region does not exist and is not to be made, or if memory has run out.
  mutating func region(_ index: Int, size: Int, creating: Bool) -> UnsafeMutableRawPointer? {
    while regions.count <= index {
      guard creating, let region = calloc(1, size) else { return nil }
      regions.append(region)
    }
    return regions[index]
  }

  /// Takes all of the locks or, if another connection is in the way, none.
  mutating func lock(_ slots: Range<Int>, exclusively: Bool, _ holdings: inout Holdings) -> Bool {
    let mask: UInt8 = Self.mask(slots)
    guard exclusive & ~holdings.exclusive & mask == 0 else { return false }
    if exclusively {
      guard slots.allSatisfy({ sharerCounts[$0] == Int32(holdings.shared >> $0 & 1) }) else { return false }
      exclusive |= mask
      holdings.exclusive |= mask
    } else {
      for slot in slots where holdings.shared >> slot & 1 == 0 { sharerCounts[slot] += 1 }
      holdings.shared |= mask
    }
    return true
  }

  mutating func unlock(_ slots: Range<Int>, _ holdings: inout Holdings) {
    let mask: UInt8 = Self.mask(slots)
    for slot in slots where holdings.shared >> slot & 1 == 1 { sharerCounts[slot] -= 1 }
    exclusive &= ~(holdings.exclusive & mask)
    holdings.shared &= ~mask
    holdings.exclusive &= ~mask
  }

  private static func mask(_ slots: Range<Int>) -> UInt8 {
    UInt8((1 << slots.upperBound) - (1 << slots.lowerBound))
  }
}
