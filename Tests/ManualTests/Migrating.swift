import Foundation
import SwiftData
import Testing

enum V1: VersionedSchema {
  static var versionIdentifier: Schema.Version { Schema.Version(1, 0, 0) }
  static var models: [any PersistentModel.Type] { [Book.self] }

  @Model final class Book {
    var title = "Emma"
    var pages = "474"
    init() {}
  }
}

enum V2: VersionedSchema {
  static var versionIdentifier: Schema.Version { Schema.Version(2, 0, 0) }
  static var models: [any PersistentModel.Type] { [Book.self] }

  @Model final class Book {
    var title = ""
    var pages = 0
    init() {}
  }
}

enum Plan: SchemaMigrationPlan {
  static var schemas: [any VersionedSchema.Type] { [V1.self, V2.self] }
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: V1.self, toVersion: V2.self, willMigrate: nil) { context in
        for book in try context.fetch(FetchDescriptor<V2.Book>()) {
          book.pages = Int(try book.formerValue(of: \.pages, as: String.self)) ?? 0
        }
      }
    ]
  }
}

@Test func migratingWithAPlan() throws {
  let folder = try makeFolder()
  defer { try? FileManager.default.removeItem(at: folder) }
  let configuration = ModelConfiguration(url: folder.appending(path: "shelf.store"))
  let earlier = ModelContext(try ModelContainer(for: V1.Book.self, configurations: configuration))
  earlier.insert(V1.Book())
  try earlier.save()
  let container = try ModelContainer(
    for: Schema(versionedSchema: V2.self), migrationPlan: Plan.self, configurations: [configuration],
    migrationProgress: { print($0.stage, $0.property ?? "", $0.completedRows, $0.totalRows) })
  #expect(try ModelContext(container).fetch(FetchDescriptor<V2.Book>()).map(\.pages) == [474])
}

enum Adding {
  @Model final class Book {
    var title = ""
    var token = UUID()
    var note: String?
    init() {}
  }
}

@Model(originalName: "Book") final class Volume {
  @Attribute(originalName: "title") var name = ""
  init() {}
}

enum Inheriting {
  @Model class Pet {
    var name = ""
    init() {}
  }

  @Model final class Dog: Pet {}

  @Model final class Cat: Pet {
    var lives = 9
  }
}

@Test func deployingAndRollingBack() throws {
  let folder = try makeFolder()
  defer { try? FileManager.default.removeItem(at: folder) }
  let url = folder.appending(path: "shelf.store")
  let running = ModelContext(try ModelContainer(for: V1.Book.self, configurations: ModelConfiguration(url: url)))
  running.insert(V1.Book())
  try running.save()

  func deploy(_ schema: Schema, to configuration: ModelConfiguration) throws {
    for preview in try ModelContainer.previewMigration(for: schema, configurations: [configuration]) {
      print(preview)
      guard preview.runningBuildsSurvive else { return }
    }
    _ = try ModelContainer(for: schema, configurations: configuration)
  }
  try deploy(Schema([Adding.Book.self]), to: ModelConfiguration(url: url))
  try deploy(Schema([Volume.self]), to: ModelConfiguration(url: url))

  var configuration = ModelConfiguration(url: url)
  configuration.allowsMigration = false
  let tool = ModelContext(try ModelContainer(for: Volume.self, configurations: configuration))
  #expect(try tool.fetch(FetchDescriptor<Volume>()).map(\.name) == ["Emma"])

  let schema = Schema([V1.Book.self], version: Schema.Version(3, 0, 0))
  let earlier = ModelContext(try ModelContainer(for: schema, configurations: ModelConfiguration(url: url)))
  #expect(try earlier.fetch(FetchDescriptor<V1.Book>()).map(\.pages) == ["474"])
}
