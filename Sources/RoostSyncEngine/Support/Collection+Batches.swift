#if Sync || SyncServer
  extension Array {
    /// Its elements in runs that suit one statement and one cache.
    var batches: [[Element]] {
      stride(from: 0, to: count, by: 1_000).map { Array(self[$0..<Swift.min($0 + 1_000, count)]) }
    }

    /// Like `Dictionary(grouping:by:)`, in the order in which the keys first come. That keeps every run the same.
    func grouped<Key: Hashable>(by key: (Element) -> Key) -> [(key: Key, elements: [Element])] {
      var groups: [(key: Key, elements: [Element])] = []
      var places: [Key: Int] = [:]
      var recent: Int = 0
      for element in self {
        let name: Key = key(element)
        if groups.isEmpty || groups[recent].key != name {
          recent = places[name] ?? groups.count
          if recent == groups.count { groups.append((name, [])) }
          places[name] = recent
        }
        groups[recent].elements.append(element)
      }
      return groups
    }
  }
#endif
