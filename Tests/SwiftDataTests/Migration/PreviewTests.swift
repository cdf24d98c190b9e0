import Foundation
import SwiftData
import Testing

@Suite(.except(on: .custom, "A custom store has no catalog.")) struct PreviewTests {
  enum Old {
    @Model final class Book {
      var title: String
      var pages = 1
      init(_ title: String) { self.title = title }
    }
  }

  enum Added {
    @Model final class Book {
      #Index<Book>([\.title])
      var title = ""
      var pages = 1
      var isRead = false
      init() {}
    }
  }

  enum Changed {
    @Model final class Book {
      @Attribute(originalName: "title") var name = ""
      var pages = 1.0
      init() {}
    }
  }

  enum Unique {
    @Model final class Book {
      @Attribute(.unique) var title = ""
      init() {}
    }
  }

  private let store = TestStore()

  private func preview(_ models: any PersistentModel.Type...) throws -> MigrationPreview {
    do {
      let context = try store.open(Old.Book.self)
      for _ in 0..<2 { context.insert(Old.Book("twin")) }
      try context.save()
    }
    let before = try store.snapshot()
    let preview = try store.preview(Schema(models))
    #expect(try store.snapshot() == before)
    return preview
  }

  @Test func aMissingStoreIsNotCreated() throws {
    for _ in 0..<2 { #expect(try store.preview(Schema([Old.Book.self])).outcome == .create) }
    #expect(!FileManager.default.fileExists(atPath: store.folder.path))
  }

  @Test func aCurrentOrAnOlderBuildWouldOnlyOpenIt() throws {
    #expect(try preview(Old.Book.self).outcome == .open)
    _ = try store.open(Added.Book.self)
    #expect(try preview(Old.Book.self).outcome == .open)
  }

  @Test func additionsLetRunningBuildsGoOn() throws {
    let preview = try preview(Added.Book.self, Memo.self)
    #expect(preview.steps == ["Add Book.isRead.", "Add an index on Book (title).", "Add Memo.", "Add MemoFolder."])
    #expect(preview.outcome == .migrate && preview.onlyAdds && preview.runningBuildsSurvive && !preview.dropsValues)
  }

  @Test func aNewTypeDoesNot() throws {
    let preview = try preview(Changed.Book.self)
    #expect(preview.steps == ["Rename Book.title to Book.name.", "Convert Book.pages to its new type."])
    #expect(preview.outcome == .migrate && !preview.onlyAdds)
    #expect(preview.obstaclesToRunningBuilds == ["Book.pages has been dropped, or has another type in the store."])
  }

  @Test func aRefusalThatDependsOnTheRowsIsForeseen() throws {
    let preview = try preview(Unique.Book.self)
    #expect(
      preview.description.contains("would be refused") && preview.description.contains("Book.title is to be unique"))
    #expect(preview.steps == ["Add a unique key on Book (title).", "Retire Book.pages."])
  }

  @Test func aPlanIsFollowedWithoutRunningItsHooks() throws {
    let old = try store.open(HookTests.V1.Basket.self)
    old.insert(HookTests.V1.Basket("heavy"))
    try old.save()
    let stage = MigrationStage.custom(fromVersion: HookTests.V1.self, toVersion: HookTests.V2.self, willMigrate: nil) {
      _ in
      Issue.record("A hook ran.")
    }
    let preview = try HookTests.Plan.$stages.withValue([stage]) {
      try store.preview(Schema(versionedSchema: HookTests.V2.self), plan: HookTests.Plan.self)
    }
    #expect(preview.steps.first == "Run the custom stage to version 2.0.0." && preview.steps.contains("Drop Good."))
    #expect(preview.dropsValues && !preview.runningBuildsSurvive)
  }
}
