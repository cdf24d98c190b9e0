#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostSyncEngine

  @Suite struct VersionTests {
    enum V1: VersionedSchema {
      static let versionIdentifier = Schema.Version(1, 0, 0)
      static let models: [any PersistentModel.Type] = [Trip.self]

      struct Place: Codable { var town: String }

      @Model final class Trip {
        var name: String
        var place = Place(town: "Oslo")

        init(_ name: String) { self.name = name }
      }
    }

    enum V2: VersionedSchema {
      static let versionIdentifier = Schema.Version(2, 0, 0)
      static let models: [any PersistentModel.Type] = [Trip.self]

      struct Place: Codable {
        var town: String
        var floor: Int?
      }

      @Model final class Trip {
        @Attribute(originalName: "name") var title: String
        var place = Place(town: "Oslo")
        var code = UUID()

        init(_ title: String) { self.title = title }
      }
    }

    enum Shouting: SchemaMigrationPlan {
      static let schemas: [any VersionedSchema.Type] = [V1.self, V2.self]
      static let stages: [MigrationStage] = [
        .custom(fromVersion: V1.self, toVersion: V2.self, willMigrate: nil) { context in
          for trip in try context.all(V2.Trip.self) { trip.title = trip.title.uppercased() }
        }
      ]
    }

    let old = Schema(versionedSchema: V1.self)
    let new = Schema(versionedSchema: V2.self)

    @Test func anOlderDeviceGetsDefaultsAndKeepsWhatItCannotSee() throws {
      let (account, older, newer) = (try TestAccount(new), try TestDevice(old), try TestDevice(new))
      try older.save { $0.insert(V1.Trip("north")) }
      for device in [older, newer] { try device.sync(with: account) }
      try newer.save { try $0.all(V2.Trip.self)[0].place.floor = 3 }
      for device in [newer, older] { try device.sync(with: account) }
      try older.save { try $0.all(V1.Trip.self)[0].place.town = "Bergen" }
      for device in [older, newer] { try device.sync(with: account) }
      let trip = try newer.context.all(V2.Trip.self)[0]
      #expect((trip.title, trip.place.town, trip.place.floor) == ("north", "Bergen", 3))

      try older.save { try $0.all(V1.Trip.self)[0].name = "south" }
      let upgraded = try TestDevice(new, at: older.place)
      try upgraded.sync(with: account)
      #expect(try upgraded.context.all(V2.Trip.self).map { "\($0.title) \($0.code)" } == ["south \(trip.code)"])
      #expect(try upgraded.container.faults() == [])
    }

    @Test func aLossHasTheNamesOfTheBuildThatReadsIt() throws {
      let (before, editor, other) = (try TestAccount(old), try TestDevice(old), try TestDevice(old))
      try editor.save { for name in ["a", "b"] { $0.insert(V1.Trip(name)) } }
      func loseEdit(_ name: String, at account: TestAccount) throws {
        for device in [editor, other] { try device.sync(with: account) }
        try other.save { $0.delete(try $0.all(V1.Trip.self, by: SortDescriptor(\.name))[0]) }
        try editor.save { try $0.all(V1.Trip.self, by: SortDescriptor(\.name))[0].name = name }
        for device in [other, editor, other] { try device.sync(with: account) }
      }
      try loseEdit("before", at: before)
      try loseEdit("after", at: TestAccount(new, at: before.place))
      let expected = ["\"before\"", "\"after\""]
      #expect(try other.losses().map { $0.values["name"]?.json } == expected)
      #expect(try TestDevice(new, at: other.place).losses().map { $0.values["title"]?.json } == expected)
    }

    enum Few {
      @Model final class Route {
        var stops = [V1.Place]()
        init() {}
      }
    }

    enum More {
      @Model final class Route {
        var stops = [V2.Place]()
        init() {}
      }
    }

    @Test func anEditThatWouldDropNewerMembersWaitsForTheUpgrade() throws {
      let schema = Schema([More.Route.self])
      let (account, older) = (try TestAccount(schema), try TestDevice(Schema([Few.Route.self])))
      let route = More.Route()
      route.stops = [V2.Place(town: "x", floor: 4), V2.Place(town: "w")]
      account.context.insert(route)
      try account.context.save()
      try older.sync(with: account)
      try older.save { try $0.all(Few.Route.self)[0].stops = ["z", "w", "y"].map(V1.Place.init) }
      let error = try #require(#expect(throws: SyncError.self) { try older.sync(with: account) })
      #expect(error.code == .deviceIsOlder && error.description.contains("Route.stops"))
      try TestDevice(schema, at: older.place).sync(with: account)
      #expect(try account.context.all(More.Route.self)[0].stops.map(\.town) == ["z", "w", "y"])
      #expect(try account.losses().isEmpty)
    }

    enum OneWay {
      @Model final class Pilot {
        var name: String
        var rank = 1
        var plane: Plane?

        init(_ name: String) { self.name = name }
      }

      @Model final class Plane {
        var name: String
        var pilot: Pilot?

        init(_ name: String) { self.name = name }
      }
    }

    /// It has retired a property, and a new store of it keeps the one-to-one at the other end.
    enum Renamed {
      @Model(originalName: "Pilot") final class Skipper {
        var name: String
        var plane: Plane?

        init(_ name: String) { self.name = name }
      }

      @Model final class Plane {
        var name: String
        var pilot: Skipper?

        init(_ name: String) { self.name = name }
      }
    }

    @Test func storesThatKeepAOneToOneAtDifferentEndsAgree() throws {
      let (earlier, later) = (Schema([OneWay.Pilot.self]), Schema([Renamed.Skipper.self]))
      let (before, older, newer) = (try TestAccount(earlier), try TestDevice(earlier), try TestDevice(later))
      let account = try TestAccount(later, at: before.place)
      let holders = try [older, newer].map { try $0.device.store.begin().schema.links[0].storage.table }
      try #require(holders.count { $0 == "Plane" } == 1, "\(holders)")
      try older.save { context in
        for name in ["a", "b"] {
          let pilot = OneWay.Pilot(name)
          context.insert(pilot)
          (pilot.plane, pilot.rank) = (OneWay.Plane(name), 5)
        }
      }
      for device in [older, newer] { try device.sync(with: account) }
      try newer.save { context in
        let planes = try context.all(Renamed.Plane.self, by: SortDescriptor(\.name))
        try #require(planes.map(\.pilot?.name) == ["a", "b"])
        planes[1].pilot = planes[0].pilot
        planes[0].pilot = Renamed.Skipper("c")
      }
      for device in [newer, older] { try device.sync(with: account) }
      let pilots = try older.context.all(OneWay.Pilot.self, by: SortDescriptor(\.name))
      #expect(pilots.map { "\($0.name) \($0.rank) \($0.plane?.name ?? "-")" } == ["a 5 b", "b 5 -", "c 1 a"])
      #expect(try older.container.faults() + newer.container.faults() + account.container.faults() == [])
    }

    enum Strict {
      @Model final class Trip {
        @Attribute(.unique) var name: String
        var place = V1.Place(town: "Oslo")

        init(_ name: String) { self.name = name }
      }
    }

    @Test func aUniqueKeyThatTheServerLacksIsNamed() throws {
      let (account, device) = (try TestAccount(old), try TestDevice(Schema([Strict.Trip.self])))
      for _ in 0..<2 { account.context.insert(V1.Trip("north")) }
      try account.context.save()
      let error = try #require(#expect(throws: SyncError.self) { try device.sync(with: account) })
      #expect(error.code == .serverIsOlder && error.description.contains("Trip.name"))
    }

    @Test func aNewerDeviceWaitsAndKeepsItsEdits() throws {
      let (account, device) = (try TestAccount(old), try TestDevice(new))
      try device.save { $0.insert(V2.Trip("north")) }
      #expect(#expect(throws: SyncError.self) { try device.sync(with: account) }?.code == .serverIsOlder)
      let upgraded = try TestAccount(new, at: account.place)
      try device.sync(with: upgraded)
      #expect(try upgraded.context.all(V2.Trip.self).map(\.title) == ["north"])
    }

    @Test func aHookOnADeviceBeatsNothingButKeepsItsUnsentEdits() throws {
      let (before, device) = (try TestAccount(old), try TestDevice(old))
      try device.save { for name in ["a", "b"] { $0.insert(V1.Trip(name)) } }
      try device.sync(with: before)
      let account = try TestAccount(new, plan: Shouting.self, at: before.place)
      try account.context.all(V2.Trip.self, by: SortDescriptor(\.title))[0].title = "edited"
      try account.context.save()
      try device.save { try $0.all(V1.Trip.self, by: SortDescriptor(\.name))[1].name = "unsent" }
      #expect(#expect(throws: SyncError.self) { try device.sync(with: account) }?.code == .deviceIsOlder)
      let upgraded = try TestDevice(new, plan: Shouting.self, at: device.place)
      try upgraded.sync(with: account)
      for context in [upgraded.context, account.context] {
        #expect(try Set(context.all(V2.Trip.self).map(\.title)) == ["edited", "UNSENT"])
      }
    }
  }
#endif
