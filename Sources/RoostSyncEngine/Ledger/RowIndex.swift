#if Sync || SyncServer
  /// A hash table from two words to a number. With `Dictionary`, hashing takes a fifth of a large exchange's time.
  struct RowIndex {
    private struct Bucket {
      var words: (UInt64, UInt64) = (0, 0)
      var number: Int?
    }

    /// They are random, so that no device can choose ids that all collide.
    private static let factors: (UInt64, UInt64) = (.random(in: 0...(.max)) | 1, .random(in: 0...(.max)) | 1)

    private let factors: (UInt64, UInt64) = RowIndex.factors
    private var buckets: [Bucket] = Array(repeating: Bucket(), count: 16)
    private var count: Int = 0

    subscript(words: (UInt64, UInt64)) -> Int? { buckets[place(of: words)].number }

    mutating func set(_ number: Int, for words: (UInt64, UInt64)) {
      let index: Int = place(of: words)
      if buckets[index].number == nil { count += 1 }
      buckets[index] = Bucket(words: words, number: number)
      guard 2 * count > buckets.count else { return }
      for bucket in exchange(&buckets, with: Array(repeating: Bucket(), count: 4 * buckets.count))
      where bucket.number != nil {
        buckets[place(of: bucket.words)] = bucket
      }
    }

    /// Keeps the room that it has just needed, since the next batch is mostly alike.
    mutating func removeAll() {
      guard count > 0 else { return }
      if 32 * count < buckets.count { buckets.removeLast(buckets.count - max(buckets.count / 4, 16)) }
      for index in buckets.indices { buckets[index].number = nil }
      count = 0
    }

    private func place(of words: (UInt64, UInt64)) -> Int {
      var hash: UInt64 = (words.0 &* factors.0 &+ words.1) &* factors.1
      hash = (hash ^ hash >> 32) &* factors.0
      var index = Int(truncatingIfNeeded: hash >> UInt64(64 - buckets.count.trailingZeroBitCount))
      while buckets[index].number != nil, buckets[index].words != words { index = (index + 1) & (buckets.count - 1) }
      return index
    }
  }
#endif
