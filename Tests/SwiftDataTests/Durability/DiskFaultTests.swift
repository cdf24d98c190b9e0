import Foundation
import SwiftData
import Testing

@Suite(.only(on: .sqlite)) struct DiskFaultTests {
  typealias Ledger = DurableLedger

  @Test(arguments: [FaultyDisk.Fault.once, .persistent, .full])
  func aSaveFailsCleanlyAtEveryWriteAndSync(fault: FaultyDisk.Fault) throws {
    let original = try Ledger.store(saves: 4)
    let disk = FaultyDisk()
    for operation in 1... {
      let store = try original.crashImage()
      let context = try Ledger.open(store.url, on: disk)
      // With a full disk the failed save is not the first in the log.
      let earlier = fault == .full ? try Ledger.prepareSave(in: context) : 4
      try context.save()
      let before = try StoreInspector(store.crashImage()).dump()
      try Ledger.prepareSave(in: context)
      disk.fail(fault, at: operation)
      guard case .failure(let error) = Result(catching: context.save) else {
        // A fault in the checkpoint that follows a first commit takes nothing from the save.
        let hasMetFault = disk.operationCount >= operation
        disk.mend()
        let stored = try Ledger.content(of: Ledger.open(store.crashImage().url)).lines
        #expect(operation > 10 && stored == Ledger.expectedContent(saves: earlier + 1))
        if hasMetFault { continue } else { return }
      }
      let isOfKind = (fault == .full ? SwiftDataError.storeFull : .storeUnavailable) ~= error
      #expect(isOfKind, "operation \(operation): \(error)")
      let isAsBefore = try StoreInspector(store.crashImage()).dump() == before
      #expect(isAsBefore, "operation \(operation)")
      #expect(try Ledger.content(of: ModelContext(context.container)).lines == Ledger.expectedContent(saves: earlier))
      #expect(context.insertedModelsArray.count == 2 && context.deletedModelsArray.count == 2)

      disk.mend()
      try context.save()
      let image = try store.crashImage()
      #expect(
        try Ledger.content(of: Ledger.open(image.url, on: disk)).lines == Ledger.expectedContent(saves: earlier + 1))
      #expect(try StoreInspector(image).problems() == [])
    }
  }

  @Test(arguments: [FaultyDisk.Fault.once, .persistent])
  func aMigrationFailsCleanlyAtEveryWriteAndSync(fault: FaultyDisk.Fault) throws {
    let original = try Ledger.store(saves: 1)
    let before = try StoreInspector(original).dump()
    let disk = FaultyDisk()
    for operation in 1... {
      let store = try original.crashImage()
      disk.fail(fault, at: operation)
      let result = Result { try Ledger.open(store.url, as: Ledger.V2.self, on: disk) }
      defer { withExtendedLifetime(result) {} }
      guard case .failure(let error) = result else {
        let hasMetFault = disk.operationCount >= operation
        disk.mend()
        let stored = try Ledger.content(of: Ledger.open(store.crashImage().url))
        #expect(operation > 10 && stored.lines == Ledger.expectedContent(saves: 1))
        if hasMetFault { continue } else { return }
      }
      let isOfKind = SwiftDataError.storeUnavailable ~= error && SwiftDataError.loadIssueModelContainer ~= error
      #expect(isOfKind, "operation \(operation): \(error)")
      let isAsBefore = try StoreInspector(store.crashImage()).dump() == before
      #expect(isAsBefore, "operation \(operation)")

      disk.mend()
      let content = try Ledger.content(of: Ledger.open(store.url, as: Ledger.V2.self, on: disk))
      #expect(content.lines == Ledger.expectedContent(saves: 1) && content.stagesRun == [1])
    }
  }

  @Test func aStoreWhoseCreationFailedIsCreatedAtTheNextTry() throws {
    let disk = FaultyDisk()
    for operation in 1... {
      let store = TestStore()
      disk.fail(.persistent, at: operation)
      let hasOpened = (try? Ledger.open(store.url, on: disk)) != nil
      disk.mend()
      #expect(try Ledger.open(store.url, on: disk).count(Ledger.V1.Account.self) == 0)
      if hasOpened { return #expect(operation > 10) }
    }
  }

  @Test func aCommitThatCannotBeTakenBackSaysSo() throws {
    let original = try Ledger.store(saves: 1)
    let disk = FaultyDisk()
    let stores = [try original.crashImage(), try original.crashImage()]
    let contexts = try stores.map { try Ledger.open($0.url, on: disk) }
    for context in contexts {
      // A checkpoint follows the first, so it is the second whose last operation is the commit's sync.
      try Ledger.prepareSave(in: context)
      try context.save()
      try Ledger.prepareSave(in: context)
    }
    disk.mend()
    try contexts[0].save()
    disk.fail(.dead, at: disk.operationCount)
    StoreInspector.expect(.storeUnavailable, saying: "may still appear") { try contexts[1].save() }
    disk.mend()
    try contexts[1].save()
    #expect(try Ledger.content(of: Ledger.open(stores[1].crashImage().url)).lines == Ledger.expectedContent(saves: 3))
  }

  /// The other container moves the counter to where the rolled-back reservation had put it.
  @Test(arguments: 1...6) func keysReservedByAFailedSaveAreNotSharedWithAnotherWriter(otherCount: Int) throws {
    let store = TestStore()
    let disk = FaultyDisk()
    let (first, second) = (try Ledger.open(store.url, on: disk), try Ledger.open(store.url, on: disk))
    first.insert(Ledger.V1.Entry(1))
    try first.save()
    first.insert(Ledger.V1.Entry(2))
    disk.fail(.once, at: 1)
    #expect(throws: SwiftDataError.self) { try first.save() }
    for _ in 0..<otherCount { second.insert(Ledger.V1.Entry(3)) }
    try second.save()
    try first.save()
    #expect(try second.all(Ledger.V1.Entry.self).map(\.amount) == [1] + Array(repeating: 3, count: otherCount) + [2])
  }
}
