import Foundation

/// The one stretch outside which two lists of models agree. It is found at the speed of `memcmp`, so that an edit at
/// either end of a long list, or anywhere between, costs little more than the edit itself.
struct ListDifference {
  private static let stride: Int = MemoryLayout<UnsafeRawPointer>.stride
  /// How many references are compared at one go.
  private static let block: Int = 256

  let old: Range<Int>
  let new: Range<Int>

  init(old: Range<Int>, new: Range<Int>) {
    self.old = old
    self.new = new
  }

  init(from first: UnsafeRawBufferPointer, to second: UnsafeRawBufferPointer) {
    let (firstCount, secondCount): (Int, Int) = (first.count / Self.stride, second.count / Self.stride)
    func agree(_ firstStart: Int, _ secondStart: Int, count: Int) -> Bool {
      memcmp(
        first.baseAddress.unsafelyUnwrapped + firstStart * Self.stride,
        second.baseAddress.unsafelyUnwrapped + secondStart * Self.stride, count * Self.stride) == 0
    }
    let shorter: Int = min(firstCount, secondCount)
    let head: Int = Self.run(upTo: shorter) { agree($0, $0, count: $1) }
    let tail: Int = Self.run(upTo: shorter - head) { agree(firstCount - $0 - $1, secondCount - $0 - $1, count: $1) }
    self.init(old: head..<(firstCount - tail), new: head..<(secondCount - tail))
  }

  /// How many references in a row agree.
  @inline(__always) private static func run(upTo limit: Int, agree: (_ done: Int, _ count: Int) -> Bool) -> Int {
    if limit == 0 || agree(0, limit) { return limit }
    var done: Int = 0
    while done + block <= limit, agree(done, block) { done += block }
    while agree(done, 1) { done += 1 }
    return done
  }
}
