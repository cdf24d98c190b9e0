/// Holds copies of a statement's texts and blobs at fixed addresses for one run, with no allocation per value.
struct ByteArena: ~Copyable {
  private static let smallestBlock: Int = 256
  /// Statements are cached, so each keeps no more than this between runs.
  private static let largestKeptBlock: Int = 128 * 1024

  private var block: UnsafeMutableRawPointer?
  private var capacity: Int = 0
  private var used: Int = 0
  private var fullBlocks: [UnsafeMutableRawPointer] = []

  deinit {
    block?.deallocate()
    for full in fullBlocks { full.deallocate() }
  }

  /// The address of a copy that is valid until ``reset()``. Even no bytes get one, since SQLite binds nil as NULL.
  @inline(__always) mutating func copy(_ bytes: UnsafeRawBufferPointer) -> UnsafeRawPointer {
    let start: UnsafeMutableRawPointer
    if let block, bytes.count <= capacity - used {
      start = block + used
    } else {
      start = startBlock(holding: bytes.count)
    }
    if let source = bytes.baseAddress { start.copyMemory(from: source, byteCount: bytes.count) }
    used += bytes.count
    return UnsafeRawPointer(start)
  }

  mutating func reset() {
    used = 0
    while let full = fullBlocks.popLast() { full.deallocate() }
    if capacity > Self.largestKeptBlock {
      block.take()?.deallocate()
      capacity = 0
    }
  }

  private mutating func startBlock(holding count: Int) -> UnsafeMutableRawPointer {
    if let block { fullBlocks.append(block) }
    capacity = max(count, Self.smallestBlock, min(2 * capacity, Self.largestKeptBlock))
    used = 0
    let fresh: UnsafeMutableRawPointer = .allocate(byteCount: capacity, alignment: 1)
    block = fresh
    return fresh
  }
}
