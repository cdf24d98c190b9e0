import Foundation
import SwiftData
import Testing

@Suite struct SchemaValueTests {
  private struct Place {}

  private func makeSchema(rule: Schema.Relationship.DeleteRule = .cascade) -> Schema {
    let place = Schema.CompositeAttribute(name: "place", valueType: Place?.self)
    place.properties = [Schema.Attribute(name: "city", valueType: String.self)]
    let stops = Schema.Relationship(deleteRule: rule)
    stops.name = "stops"
    stops.valueType = [Place]?.self
    let code = Schema.Attribute(name: "code", options: [.unique], valueType: String.self, defaultValue: UUID())
    let logo = Schema.Attribute(
      name: "logo", options: [.transformable(by: ValueTransformer.self)], valueType: Data.self)
    let trip = Schema.Entity(
      "Trip", subentities: Schema.Entity("Flight", properties: logo), properties: code, place, stops)
    trip.indices = [["binary", "code"]]
    return Schema(trip, version: Schema.Version(2, 1, 0))
  }

  @Test func subentitiesAreListedAndInherit() throws {
    let schema = makeSchema()
    #expect(schema.entities.map(\.name) == ["Flight", "Trip"])
    let flight = try #require(schema.entitiesByName["Flight"])
    #expect(flight.superentity === schema.entitiesByName["Trip"])
    #expect(flight.properties.map(\.name) == ["code", "place", "stops", "logo"])
    #expect(flight.uniquenessConstraints == [["code"]])
    #expect(flight.attributesByName["place"]?.isOptional == true)
    #expect(flight.relationships.map(\.isRelationship) == [true])
  }

  @Test func schemasCompareByContent() {
    #expect(Set([makeSchema(), makeSchema(), makeSchema(rule: .deny), Schema()]).count == 3)
    #expect(Schema.Version(1, 10, 0) > Schema.Version(1, 9, 9))
  }

  @Test func aSavedSchemaLoadsEqual() throws {
    let url = URL.temporaryDirectory.appending(path: "\(UUID()).json")
    defer { try? FileManager.default.removeItem(at: url) }
    try makeSchema().save(to: url)
    let loaded = try Schema.load(from: url)
    #expect(loaded == makeSchema())
    #expect(loaded.debugDescription == makeSchema().debugDescription)
    let trip = try #require(loaded.entitiesByName["Trip"])
    #expect(loaded.entitiesByName["Flight"]?.superentity === trip)
    #expect(trip.attributesByName["code"]?.valueType == String.self)
    #expect(trip.relationships.map { [$0.isToOneRelationship, $0.isOptional] } == [[false, true]])

    for text in ["{}", #"{"encodingVersion": {"major": 2, "minor": 0, "patch": 0}}"#] {
      try Data(text.utf8).write(to: url)
      #expect(throws: SwiftDataError.unknownSchema) { try Schema.load(from: url) }
    }
  }

  @Test func configurationsHaveDefaultNamesAndPlaces() {
    #expect(ModelConfiguration().url == URL.applicationSupportDirectory.appending(path: "default.store"))
    #expect(ModelConfiguration(isStoredInMemoryOnly: true).url.path == "/dev/null")
    #expect(ModelConfiguration(url: URL(filePath: "/a/b.store")).name == "default")
    #expect(
      ModelConfiguration(groupContainer: .identifier("g"), cloudKitDatabase: .private("c")) == ModelConfiguration())
    #expect(ModelConfiguration(allowsSave: false) != ModelConfiguration())
  }

  @Test func configurationNamesAreValidated() throws {
    try ModelConfiguration(String(repeating: "a", count: 255)).validate()
    #expect(throws: SwiftDataError.configurationFileNameTooLong) {
      try ModelConfiguration(String(repeating: "a", count: 256)).validate()
    }
    for name in ["a/b", "a?", "a/\u{301}", "a\0"] {
      #expect(throws: SwiftDataError.configurationFileNameContainsInvalidCharacters) {
        try ModelConfiguration(name).validate()
      }
    }
  }
}
