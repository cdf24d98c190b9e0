#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostSyncEngine

  /// Opens copies of an account and of a device that were written when format 2 was released. They use what only that
  /// format has. If a test here fails, mend the code, and leave the stores, the models and the expectations as they are.
  @Suite struct FrozenAccountTests {
    enum V1: VersionedSchema {
      static let versionIdentifier = Schema.Version(1, 0, 0)
      static let models: [any PersistentModel.Type] = [Letter.self, Card.self]

      struct Stop: Codable {
        var town: String
        var floor: Int?
      }

      @Model final class Letter {
        var text: String
        var weight = "20"
        var route = [Stop(town: "Bath", floor: 2)]

        init(_ text: String) { self.text = text }
      }

      @Model final class Card {
        var text: String

        init(_ text: String) { self.text = text }
      }
    }

    enum V2: VersionedSchema {
      static let versionIdentifier = Schema.Version(2, 0, 0)
      static let models: [any PersistentModel.Type] = [Letter.self, Postcard.self]

      struct Stop: Codable { var town: String }

      @Model class Mail {
        #Index<Mail>([\.text])
        #SearchIndex<Mail>([\.text])
        var text: String
        var code = UUID()
        var bag: Bag?
        @Relationship(inverse: \Mark.mail) var marks: [Mark] = []

        init(_ text: String) { self.text = text }
      }

      @Model final class Letter: Mail {
        var weight = 0
        var route: [Stop] = []
      }

      @Model(originalName: "Card") final class Postcard: Mail {}

      @Model final class Bag {
        @Attribute(.unique) var name: String
        @Relationship(deleteRule: .cascade, inverse: \Mail.bag) var mail: [Mail] = []

        init(_ name: String) { self.name = name }
      }

      @Model final class Mark {
        var name: String
        var mail: [Mail] = []

        init(_ name: String) { self.name = name }
      }
    }

    enum Plan: SchemaMigrationPlan {
      static let schemas: [any VersionedSchema.Type] = [V1.self, V2.self]
      static let stages: [MigrationStage] = [
        .custom(fromVersion: V1.self, toVersion: V2.self, willMigrate: nil) { context in
          for letter in try context.all(V2.Letter.self) {
            letter.weight = Int(try letter.formerValue(of: \.weight, as: String.self)) ?? 0
          }
        }
      ]
    }

    let schema = Schema(versionedSchema: V2.self)
    let server = TestStore()
    let phone = TestStore(kind: .sqlite)

    private func content(of context: ModelContext) throws -> [String] {
      try context.all(V2.Mail.self, by: SortDescriptor(\.text)).map {
        "\(type(of: $0)) \($0.text) \(($0 as? V2.Letter)?.weight ?? 0) \($0.marks.map(\.name))"
      } + context.all(V2.Bag.self).map { "\($0.name) \($0.mail.map(\.text))" }
    }

    private func mail(_ text: String, in context: ModelContext) throws -> V2.Mail {
      try #require(context.all(V2.Mail.self, #Predicate { $0.text == text }).first)
    }

    @Test func theyGoOnSyncingWhereTheyLeftOff() throws {
      try server.thaw("format-2-account")
      try phone.thaw("format-2-device")
      let (account, device) = (
        try TestAccount(schema, plan: Plan.self, at: server), try TestDevice(schema, plan: Plan.self, at: phone)
      )
      #expect(try device.container.faults() + account.container.faults() == [])
      #expect(
        try account.context.search(FetchDescriptor<V2.Mail>(), for: SearchQuery("cafe 2")).map(\.model.text) == [
          "Café 2"
        ])
      #expect(try device.unsentCount == 2)
      try device.sync(with: account)
      #expect(try device.losses().count == 1)
      let fresh = try TestDevice(schema, plan: Plan.self)
      try fresh.sync(with: account)
      for context in [account.context, device.context, fresh.context] {
        #expect(
          try content(of: context) == [
            #"Letter Café 2 35 ["late", "urgent"]"#, #"Postcard Café 10 0 []"#, #"Postcard unsent 0 []"#,
            #"east ["Café 10", "Café 2", "unsent"]"#,
          ])
      }
      #expect(try device.container.faults() + account.container.faults() == [])
    }

    @Test func aStoreOfFormat1Syncs() throws {
      try phone.thaw("format-1")
      let schema = Schema(versionedSchema: Frozen.self)
      let (account, first, second) = (
        try TestAccount(schema), try TestDevice(schema, at: phone), try TestDevice(schema)
      )
      for device in [first, second] { try device.sync(with: account) }
      let samples = try second.context.all(Frozen.Sample.self)
      try #require(samples.count == Frozen.sampleCount)
      #expect(Frozen.columns.allSatisfy { column in samples.indices.allSatisfy { column.isHeld(samples[$0], $0) } })
      func links(on device: TestDevice) throws -> [String] {
        try device.context.all(Frozen.Shelf.self, by: SortDescriptor(\.name)).map {
          "\($0.name) \($0.wishes.map(\.name)) \($0.books.map { [$0.title, $0.sequel?.title] + $0.tags.map(\.name) })"
        }
      }
      #expect(try links(on: second) == links(on: first) && account.losses().isEmpty)
      #expect(try first.container.faults() + second.container.faults() + account.container.faults() == [])
    }

    /// The steps that made the two stores. `ROOST_FREEZE=/some/folder` writes such stores there.
    @Test func aMigrationThatJoinsTablesKeepsEachRowsIdentity() throws {
      let old = Schema(versionedSchema: V1.self)
      let (before, earlier) = (try TestAccount(old, at: server), try TestDevice(old, at: phone))
      try earlier.save { context in
        for text in ["Café 2", "gone"] { context.insert(V1.Letter(text)) }
        context.insert(V1.Card("Café 10"))
      }
      try earlier.sync(with: before)
      let (account, device) = (
        try TestAccount(schema, plan: Plan.self, at: server), try TestDevice(schema, plan: Plan.self, at: phone)
      )
      try device.sync(with: account)
      #expect(try content(of: device.context) == ["Letter Café 2 20 []", "Postcard Café 10 0 []", "Letter gone 20 []"])
      try device.save { context in
        let (bag, letter) = (V2.Bag("east"), try mail("Café 2", in: context))
        bag.mail = [try mail("Café 10", in: context), letter]
        letter.marks = [V2.Mark("late"), V2.Mark("urgent")]
        try mail("gone", in: context).text = "edited"
      }
      account.context.insert(V2.Bag("east"))
      account.context.delete(try mail("gone", in: account.context))
      try account.context.save()
      try device.sync(with: account)
      #expect(try device.losses().map { $0.values["text"]?.json } == [#""edited""#])
      try device.save { (try mail("Café 2", in: $0) as? V2.Letter)?.weight = 35 }
      #expect(try device.unsentCount == 1)
      try device.save { try $0.all(V2.Bag.self)[0].mail.append(V2.Postcard("unsent")) }
      guard let folder = ProcessInfo.processInfo.environment["ROOST_FREEZE"].map({ URL(filePath: $0) }) else { return }
      try account.container.backUp(to: folder.appending(path: "format-2-account.store"))
      try device.container.backUp(to: folder.appending(path: "format-2-device.store"))
    }
  }
#endif
