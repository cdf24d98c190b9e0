import Foundation
import SwiftData
import Testing

/// Types with an `init(from:)` of their own, which may trust what they wrote.
@Suite struct OwnCodingTests {
  struct Venue: Codable, Equatable {
    private enum Key: CodingKey { case name, zone }

    var name = "Hall"
    var zone = TimeZone(identifier: "Asia/Tokyo")!

    init() {}

    init(from decoder: any Decoder) throws {
      let values = try! decoder.container(keyedBy: Key.self)
      name = try! values.decode(String.self, forKey: .name)
      zone = TimeZone(identifier: try! values.decode(String.self, forKey: .zone))!
    }

    func encode(to encoder: any Encoder) throws {
      var values = encoder.container(keyedBy: Key.self)
      try values.encode(name, forKey: .name)
      try values.encode(zone.identifier, forKey: .zone)
    }
  }

  struct Price: Codable, Equatable {
    var cents: Int

    init(cents: Int) { self.cents = cents }

    init(from decoder: any Decoder) throws {
      cents = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .cents)
      precondition(cents > 99)
    }
  }

  enum Kind: String, Codable {
    case jazz, rock
    init(from decoder: any Decoder) throws { self = Kind(rawValue: try String(from: decoder))! }
  }

  enum Cell: Codable, Equatable {
    case number(Double)
    case text(String)

    init(from decoder: any Decoder) throws {
      self = try (try? Double(from: decoder)).map(Cell.number) ?? .text(String(from: decoder))
    }

    func encode(to encoder: any Encoder) throws {
      switch self {
      case .number(let number): try number.encode(to: encoder)
      case .text(let text): try text.encode(to: encoder)
      }
    }
  }

  @Model final class Concert {
    #Index<Concert>([\.price.cents])
    var venue: Venue
    var price: Price
    var kind: Kind
    var address: URLComponents
    var cells: [Cell] = []
    var words: [String] = []
    @Attribute(.transformable(by: "NSSecureUnarchiveFromDataTransformer")) var acts: [String] = ["first"]

    init() {
      (venue, price, kind) = (Venue(), Price(cents: 100), .rock)
      address = URLComponents(string: "https://example.com/a?b=c")!
    }
  }

  @Test func noneIsRunOnMadeUpDataToOpenAStoreOrToFilterByIt() throws {
    let (store, rock) = (TestStore(), Kind.rock)
    let context = try store.open(Concert.self)
    context.insert(Concert())
    try context.save()
    let found = try store.open(Concert.self).all(
      Concert.self, #Predicate { $0.venue.name == "Hall" && $0.kind == rock })
    #expect(found.map(\.venue) == [Venue()] && found.map(\.price.cents) == [100])
    #expect(found.map(\.address.query) == ["b=c"] && found.map(\.acts) == [["first"]])
  }

  @Test(.except(on: .custom, "Its own JSON has no such numbers.")) func textThatSpellsANumberStaysText() throws {
    let (store, concert) = (TestStore(), Concert())
    concert.words = ["NaN", "Infinity", "-Infinity"]
    concert.cells = concert.words.map(Cell.text) + [.number(.infinity)]
    let context = try store.open(Concert.self)
    context.insert(concert)
    try context.save()
    #expect(
      try store.open(Concert.self).all(Concert.self, #Predicate { $0.words.contains("NaN") }).map(\.cells) == [
        concert.cells
      ])
  }
}
