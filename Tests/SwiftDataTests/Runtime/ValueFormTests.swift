import Foundation
import Testing

@testable import RoostStore

/// Pins what is read from the metadata of enums, and that an initialiser can be left halfway.
@Suite struct ValueFormTests {
  indirect enum Figure<Size: Codable>: Codable {
    case dot
    case circle(radius: Size)
    case pair(Figure, Int8?)
    case named(String)
  }

  struct Renamed: Codable {
    enum CodingKeys: String, CodingKey {
      case title = "name"
      case sizes
    }

    var title: String
    var sizes: [String: Set<Float>]
    var cache = 0
  }

  final class Trusting: Decodable {
    let number: Int
    init(from decoder: any Decoder) throws { number = try! decoder.singleValueContainer().decode(Int.self) }
  }

  @Test func anEnumHasItsPayloads() {
    #expect(
      CodedShape(of: Figure<Double>.self).form
        == .noted(
          .loop(0),
          .variants([
            "dot": .members([:]), "circle": .members(["radius": .scalar("Double")]),
            "pair": .members(["_0": .again(0), "_1": .optional(.scalar("Int8"))]),
            "named": .members(["_0": .scalar("String")]),
          ])))
  }

  @Test func aStructHasTheMembersThatItsKeysName() {
    let shape = CodedShape(of: Renamed.self)
    #expect(
      shape.form
        == .members([
          "name": .scalar("String"), "sizes": .map(.scalar("String"), .noted(.set, .list(.scalar("Float")))),
        ]))
    #expect(shape.fields.map { $0.map(\.name) } == [["title"], ["sizes"]])
  }

  @Test func anInitialiserGetsNoAnswer() {
    #expect(CodedShape(of: Trusting.self).form == .scalar("Int64"))
  }
}
