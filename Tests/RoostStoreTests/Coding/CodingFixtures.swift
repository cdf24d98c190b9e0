import Foundation
import RoostStore

/// Types of the kinds that people store.
enum CodingFixtures {
  enum Suit: String, Codable { case hearts, spades, clubs }
  enum Level: Int, Codable, CaseIterable {
    case low = 10
    case high = 20
  }
  enum Mode: Codable { case on, off, automatic }

  indirect enum Formula: Codable, Hashable {
    case sum(Formula, Formula)
    case constant(value: Double)
    case unknown
  }

  struct Address: Codable, Hashable {
    var street: String
    var floor: Int?
  }

  struct Person: Codable, Equatable {
    var suit: Suit
    var name: String
    var level: Level?
    var home: Address
    var work: Address?
    var mode: Mode
    var tags: [String]
    var suits: Set<Suit>
    var scores: [String: Int]?
    var formula: Formula
  }

  struct Scalars: Codable, Equatable {
    var flag: Bool
    var small: Int8
    var large: UInt64
    var wide: Int128
    var wider: UInt128?
    var ratio: Float
    var price: Decimal
    var date: Date
    var id: UUID
    var data: Data
    var url: URL
  }

  struct Tree: Codable, Equatable {
    var name: String
    var children: [Tree]
  }

  final class Link: Codable {
    var number = 0
    var next: Link?
  }

  class Animal: Codable {
    var legs = 4
  }

  /// Uses every kind of nested container, and writes to them out of order.
  final class Dog: Animal {
    enum Keys: CodingKey { case details, name, tricks }

    var name = ""
    var tricks: [Int128] = []

    override init() { super.init() }

    required init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: Keys.self)
      name = try container.nestedContainer(keyedBy: Keys.self, forKey: .details).decode(String.self, forKey: .name)
      var outer = try container.nestedUnkeyedContainer(forKey: .tricks)
      var inner = try outer.nestedUnkeyedContainer()
      while !inner.isAtEnd { tricks.append(try inner.decode(Int128.self)) }
      try super.init(from: container.superDecoder())
    }

    override func encode(to encoder: any Encoder) throws {
      var container = encoder.container(keyedBy: Keys.self)
      var details = container.nestedContainer(keyedBy: Keys.self, forKey: .details)
      var outer = container.nestedUnkeyedContainer(forKey: .tricks)
      var inner = outer.nestedUnkeyedContainer()
      try super.encode(to: container.superEncoder())
      try outer.encodeNil()
      for trick in tricks { try inner.encode(trick) }
      try details.encode(name, forKey: .name)
    }
  }

  enum Number: Codable, Equatable {
    case whole(Int)
    case real(Double)

    init(from decoder: any Decoder) throws {
      do {
        self = .whole(try Int(from: decoder))
      } catch DecodingError.typeMismatch {
        self = .real(try Double(from: decoder))
      }
    }

    func encode(to encoder: any Encoder) throws {
      switch self {
      case .whole(let value): try value.encode(to: encoder)
      case .real(let value): try value.encode(to: encoder)
      }
    }
  }

  /// Refuses to be encoded or decoded, with an error that quotes its value.
  struct Secret: Codable {
    struct Refusal: Error { var text: String }

    init() {}
    init(from decoder: any Decoder) throws { throw Refusal(text: try String(from: decoder)) }
    func encode(to encoder: any Encoder) throws { throw Refusal(text: "hunter2") }
  }

  static var person: Person {
    Person(
      suit: .clubs, name: "Zoe\u{308}\0", level: .high, home: Address(street: "Quay", floor: nil), work: nil,
      mode: .automatic, tags: ["a", ""], suits: [.spades, .hearts], scores: ["x": -1],
      formula: .sum(.constant(value: 0.1), .unknown))
  }

  static func parse(_ json: String) throws -> CodedValue {
    try Array(json.utf8).withUnsafeBufferPointer(CodedValue.init(json:))
  }
}
