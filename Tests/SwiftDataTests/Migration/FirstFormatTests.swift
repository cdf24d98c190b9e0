import Foundation
import RoostStore
import SwiftData
import Testing

/// Format 1 laid a type out by what its `init(from:)` asked for, which for some types is not what they store.
@Suite(.except(on: .custom, "A custom store has a format of its own.")) struct FirstFormatTests {
  enum AsItWasLaidOut {
    struct Zone: Codable {
      var autoupdating: Bool?
      var identifier: String
    }

    struct Stamp: Codable { var day: String }

    @Model final class Visit {
      var zone: Zone? = Zone(autoupdating: nil, identifier: "Asia/Tokyo")
      @Attribute(.externalStorage) var stamp = Stamp(day: "86400")
      init() {}
    }
  }

  struct Stamp: Codable, Equatable {
    private enum Key: CodingKey { case day }

    var day = Date.distantPast

    init(day: Date) { self.day = day }

    init(from decoder: any Decoder) throws {
      day = Date(
        timeIntervalSince1970: Double(try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .day))!)
    }

    func encode(to encoder: any Encoder) throws {
      var values = encoder.container(keyedBy: Key.self)
      try values.encode(String(Int(day.timeIntervalSince1970)), forKey: .day)
    }
  }

  @Model final class Visit {
    var zone: TimeZone?
    @Attribute(.externalStorage) var stamp = Stamp(day: .distantPast)
    init() {}
  }

  @Test(arguments: [false, true]) func suchAStoreOpensWhole(allowsSave: Bool) throws {
    let store = TestStore()
    let (context, empty) = (try store.open(AsItWasLaidOut.Visit.self), AsItWasLaidOut.Visit())
    empty.zone = nil
    for visit in [AsItWasLaidOut.Visit(), empty] { context.insert(visit) }
    try context.save()
    var catalog = try JSONDecoder().decode(Catalog.self, from: Data(store.metadata("catalog").utf8))
    catalog.ledger = nil
    for index in 0...1 {
      (catalog.entities[0].attributes[index].form, catalog.entities[0].attributes[index].initialValue) = (nil, nil)
    }
    let json = try CodedValue(encoding: catalog).json
    try store.editCatalog { _ in json }
    try StoreInspector(store).rows("UPDATE _roost_metadata SET value = '1' WHERE name = 'format'")

    let reader = ModelContext(try store.container(Schema([Visit.self]), allowsSave: allowsSave))
    #expect(try reader.all(Visit.self).map(\.zone?.identifier) == ["Asia/Tokyo", nil])
    #expect(try reader.all(Visit.self).map(\.stamp.day.timeIntervalSince1970) == [86_400, 86_400])
    #expect(try reader.count(Visit.self, #Predicate { $0.zone == nil }) == 1)
    #expect(try store.metadata("format") == (allowsSave ? "2" : "1"))
  }
}
