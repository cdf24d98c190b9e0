import Foundation
import Testing

@testable import RoostStore

@Suite struct CodedShapeTests {
  typealias F = CodingFixtures

  struct Checked: Codable {
    var count: Int
    var name: String

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      count = try container.decode(Int.self, forKey: .count)
      name = try container.decode(String.self, forKey: .name)
      guard count > 0, !name.isEmpty else { throw F.Secret.Refusal(text: name) }
    }
  }

  struct Converting: Decodable {
    var length: Int

    init(from decoder: any Decoder) throws { length = try String(from: decoder).count }
  }

  struct Awkward: Codable {
    var range: ClosedRange<Int>
    var vector: SIMD3<Double>
    var link: F.Link?
    var checked: Checked
    var number: F.Number
  }

  final class Growing<Element: Codable>: Codable {
    var next: Growing<[Element]>?
  }

  private func shape(_ type: any Decodable.Type) -> [String] {
    CodedShape(of: type).leaves.map { "\($0.path.joined(separator: ".")):\($0.type)\($0.isOptional ? "?" : "")" }
  }

  @Test func aStructHasALeafForEachScalar() {
    #expect(
      shape(F.Person.self) == [
        "suit:text", "name:text", "level:integer?", "home.street:text", "home.floor:integer?", "work.street:text?",
        "work.floor:integer?", "mode:json", "tags:json", "suits:json", "scores:json?", "formula:json",
      ])
    #expect(
      shape(F.Scalars.self) == [
        "flag:bool", "small:integer", "large:unsigned", "wide:decimal", "wider:decimal?", "ratio:real", "price:decimal",
        "date:date", "id:uuid", "data:data", "url:url",
      ])
    #expect(shape(F.Dog.self) == ["details:json", "name:text", "tricks:json"])
    #expect(shape(F.Tree.self) == ["name:text", "children:json"])
    #expect(shape(F.Address?.self) == ["street:text?", "floor:integer?"])
  }

  @Test func aSingleValueIsOneLeaf() {
    #expect(shape(F.Suit.self) == [":text"])
    #expect(shape(F.Level?.self) == [":integer?"])
    #expect(shape(F.Secret.self) == [":text"])
    #expect(shape(URL.self) == [":url"])
  }

  @Test func whatHasNoFixedScalarsIsJSON() {
    struct Empty: Codable {}
    let types: [any Decodable.Type] = [
      F.Mode.self, F.Formula.self, F.Number.self, F.Link.self, Growing<Int>.self, [F.Address].self, Set<Int>.self,
      [String: Int].self, Empty.self, Never.self, TimeZone.self, URLComponents.self,
    ]
    for type in types { #expect(shape(type) == [":json"], "\(type)") }
  }

  @Test func membersThatRefuseEveryValueHaveLeavesToo() {
    struct Holder: Codable {
      var secret: F.Secret?
      var number: Int
    }
    #expect(shape(Holder.self) == ["secret:text?", "number:integer"])
    #expect(
      shape(Awkward.self) == [
        "range:json", "vector:json", "link:json?", "checked.count:integer", "checked.name:text",
        "number:json",
      ])
  }

  @Test func elementsAreSeenThroughOptionals() {
    #expect(CodedShape.element(of: [F.Suit]?.self) == F.Suit.self)
    #expect(CodedShape.element(of: Set<Int?>.self) == Int?.self)
    #expect(CodedShape.element(of: [String: Int].self) == nil)
    #expect(CodedShape.element(of: Int?.self) == nil)
  }

  @Test func placeholdersAreMinimal() {
    final class Opaque {}
    #expect(Placeholder.make(String.self) == "")
    #expect(Placeholder.make(Int?.self) == .some(nil))
    #expect(Placeholder.make([Opaque].self)?.isEmpty == true)
    #expect(Placeholder.make(Opaque.self) == nil)
    #expect(Placeholder.makeAtAnyRisk(F.Secret.self) == nil)
    #expect(Placeholder.make(Converting.self) == nil && Placeholder.makeAtAnyRisk(Converting.self)?.length == 0)
    #expect(Placeholder.make(F.Level.self) == .low)
    #expect(Placeholder.make(F.Address.self) == F.Address(street: "", floor: nil))
    #expect(Placeholder.make(F.Person.self)?.suit == .hearts)
    #expect(Placeholder.make(Awkward.self)?.checked.count == 1)
  }

  @Test func aVariantDiffersInItsLeafAlone() throws {
    let types: [any Decodable.Type] = [
      F.Person.self, F.Scalars.self, F.Tree.self, F.Dog.self, F.Suit.self, F.Address?.self, Awkward.self,
    ]
    for type in types {
      func coded(_ leaf: CodedShape.Leaf?, _ variant: Int) throws -> CodedValue {
        let value = try #require(Placeholder.make(type, varying: leaf, variant: variant) as? any Encodable)
        return try CodedValue(encoding: value)
      }
      let plain = try coded(nil, 0)
      for leaf in Placeholder.leaves(of: type) {
        let variants = try [coded(leaf, 1), coded(leaf, 2)]
        #expect(plain[path: leaf.path]?.value(as: leaf.type)?.isNull == false, "\(leaf)")
        #expect(variants[0] != plain && variants[0] != variants[1], "\(leaf)")
        for var variant in variants {
          variant[path: leaf.path] = plain[path: leaf.path]
          #expect(variant == plain, "\(leaf)")
        }
      }
    }
  }

  @Test func enumLayoutIsAsAssumed() {
    enum Single { case only }
    enum Mixed {
      case none
      case flag(Bool)
    }
    enum Wrapping {
      case none
      case single(Single)
    }
    #expect(EnumCases.plain(of: F.Suit.self) == [.hearts, .spades, .clubs])
    #expect(EnumCases.plain(of: F.Level.self) == [.low, .high])
    #expect(EnumCases.plain(of: Single.self) == [.only])
    #expect(EnumCases.plain(of: Mixed.self).isEmpty && EnumCases.plain(of: Wrapping.self).isEmpty)
    #expect(EnumCases.plain(of: Never.self).isEmpty && EnumCases.plain(of: Bool.self).isEmpty)
    #expect(EnumCases.plain(of: F.Suit?.self).isEmpty && EnumCases.plain(of: Int16.self).isEmpty)
  }
}
