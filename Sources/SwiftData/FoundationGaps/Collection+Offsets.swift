import Foundation

#if !canImport(Darwin)
  extension RangeReplaceableCollection where Self: MutableCollection {
    /// Removes the elements at the given offsets, keeping the order of the rest.
    ///
    /// - Precondition: Every offset is less than `count`.
    public mutating func remove(atOffsets offsets: IndexSet) {
      precondition(offsets.last ?? -1 < count, "An offset to remove lies past the end of the collection.")
      self = Self(enumerated().lazy.filter { !offsets.contains($0.offset) }.map(\.element))
    }
  }

  extension MutableCollection {
    /// Moves the elements at the given offsets, in order, to just before the element that is now at `destination`.
    ///
    /// - Precondition: Every offset in `source` is less than `count`, and `destination` is in `0...count`.
    public mutating func move(fromOffsets source: IndexSet, toOffset destination: Int) {
      precondition(source.last ?? -1 < count, "An offset to move lies past the end of the collection.")
      precondition((0...count).contains(destination), "The destination of a move lies outside the collection.")
      let elements: [Element] = Array(self)
      let before: [Int] = (0..<destination).filter { !source.contains($0) }
      let after: [Int] = (destination..<elements.count).filter { !source.contains($0) }
      var position: Index = startIndex
      for offset in before + Array(source) + after {
        self[position] = elements[offset]
        formIndex(after: &position)
      }
    }
  }
#endif
