import Foundation
import Testing

@testable import SwiftData

@Suite struct FoundationGapTests {
  private struct Item {
    var name: String
    var note: String?
  }

  @Test func comparatorsSortInTheirOwnOrders() {
    let names = ["b", "C", "A10", "a2"]
    #expect(names.sorted(using: String.StandardComparator.localizedStandard) == ["a2", "A10", "b", "C"])
    #expect(names.sorted(using: String.StandardComparator.localized) == ["A10", "a2", "b", "C"])
    let descriptor = SortDescriptor(\Item.name, comparator: .localizedStandard, order: .reverse)
    #expect(names.map { Item(name: $0) }.sorted(using: descriptor).map(\.name) == ["C", "b", "A10", "a2"])
  }

  @Test(arguments: [SortOrder.forward, .reverse])
  func descriptorsReportTheirStringOrder(order: SortOrder) {
    let comparators: [String.StandardComparator] = [.localizedStandard, .localized, .lexical]
    let expected: [StringOrder] = [.natural, .localized, .lexical]
    #expect(comparators.map { SortDescriptor(\Item.name, comparator: $0, order: order).stringOrder } == expected)
    #expect(comparators.map { SortDescriptor(\Item.note, comparator: $0, order: order).stringOrder } == expected)
    #expect(SortDescriptor<Item>(\.note, comparator: .localizedStandard, order: order).order == order)
    #expect(SortDescriptor(\Item.name, order: order).stringOrder == .natural)
    #expect(SortDescriptor(\Item.note, order: order).stringOrder == .natural)
  }

  @Test func offsetsAreRemoved() {
    var letters = Array("_abcde").dropFirst()
    letters.remove(atOffsets: [0, 2, 3])
    letters.remove(atOffsets: [])
    #expect(String(letters) == "be")
  }

  @Test(arguments: [
    ([0], 2, "bacde"), ([1, 3], 0, "bdace"), ([0, 4], 2, "baecd"), ([0, 1], 5, "cdeab"), ([], 1, "abcde"),
  ])
  func offsetsAreMoved(source: [Int], destination: Int, expected: String) {
    var letters = Array("abcde")
    letters.move(fromOffsets: IndexSet(source), toOffset: destination)
    #expect(String(letters) == expected)
  }

  @Test func autoreleasePoolPassesOnResultsAndErrors() {
    #expect(autoreleasepool { 3 } == 3)
    #expect(throws: CancellationError.self) { try autoreleasepool { throw CancellationError() } }
  }

  @Test func directoriesFollowTheEnvironment() async {
    await #expect(processExitsWith: .success) {
      let program = ProcessInfo.processInfo.processName
      setenv("XDG_DATA_HOME", "/data here", 1)
      setenv("XDG_CACHE_HOME", "/cache", 1)
      #expect(URL.applicationSupportDirectory.path == "/data here/\(program)")
      #expect(URL.cachesDirectory.path == "/cache/\(program)")
      #expect(ModelConfiguration("a b").url.path == "/data here/\(program)/a b.store")
      unsetenv("XDG_DATA_HOME")
      #expect(URL.applicationSupportDirectory.path == URL.homeDirectory.appending(path: ".local/share/\(program)").path)
      #expect(URL.documentsDirectory.hasDirectoryPath)
    }
  }
}
