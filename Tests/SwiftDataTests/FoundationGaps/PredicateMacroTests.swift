import Foundation
import Testing

@testable import SwiftData

private class Bird: @unchecked Sendable {
  let name: String
  let nickname: String?
  let chicks: [Chick]

  init(_ name: String, nickname: String? = nil, chicks: [Chick] = []) {
    (self.name, self.nickname, self.chicks) = (name, nickname, chicks)
  }
}

private final class Chick: Bird, @unchecked Sendable {}

private let birds = [Bird("Émeu", nickname: "Em"), Bird("owl", chicks: [Chick("Al")]), Bird("Wren", nickname: "w")]

private func names(_ predicate: Predicate<Bird>) throws -> [String] { try birds.filter(predicate).map(\.name) }

@Suite struct PredicateMacroTests {
  private static let short = #Predicate<Bird> { $0.name.count < 4 }
  private let nicknamed = #Predicate<Bird> { $0.nickname != nil }

  private func named(_ name: String) -> Predicate<Bird> { #Predicate { $0.name == name } }

  @Test func foundationsFormsCompile() throws {
    #expect(try names(#Predicate { bird in return bird.name == "owl" }) == ["owl"])
    #expect(try names(#Predicate { (bird: Bird) -> Bool in bird.chicks.isEmpty }) == ["Émeu", "Wren"])
    #expect(try names(#Predicate<Bird>({ $0.name.contains("w") })) == ["owl"])
    #expect(try names(#Predicate { if let nick = $0.nickname { nick.count == 1 } else { false } }) == ["Wren"])
    let less = #Predicate<Int, Int> { $0 < $1 }
    let sum = #Expression<Int, Int, Int> { $0 + $1 }
    #expect(try less.evaluate(2, sum.evaluate(1, 2)))
  }

  @Test func stringsAreSearchedAndCompared() throws {
    let (same, before) = (ComparisonResult.orderedSame, ComparisonResult.orderedAscending)
    #expect(try names(#Predicate { $0.name.localizedStandardContains("EME") }) == ["Émeu"])
    #expect(try names(#Predicate { $0.name.localizedCompare("P") == before }) == ["Émeu", "owl"])
    #expect(try names(#Predicate { $0.name.caseInsensitiveCompare("WREN") == same }) == ["Wren"])
    #expect(try names(#Predicate { $0.nickname?.localizedStandardContains("W") ?? false }) == ["Wren"])
    #expect(try names(#Predicate { $0.nickname?.localizedCompare("Em") == same }) == ["Émeu"])
    #expect(try names(#Predicate { $0.nickname?.caseInsensitiveCompare("EM") != same }) == ["owl", "Wren"])
  }

  @Test func anyCapturedReceiverCanBeEvaluated() throws {
    #expect(try names(#Predicate { Self.short.evaluate($0) || named("Wren").evaluate($0) }) == ["owl", "Wren"])
    #expect(try names(#Predicate { self.nicknamed.evaluate($0) && !named("Wren").evaluate($0) }) == ["Émeu"])
    #expect(try names(#Predicate { bird in return nicknamed.evaluate(bird) }) == ["Émeu", "Wren"])
  }

  @Test func argumentsMayBePropertiesElementsAndSubclasses() throws {
    let single = #Predicate<String> { $0.count == 1 }
    #expect(try names(#Predicate { if let nick = $0.nickname { single.evaluate(nick) } else { false } }) == ["Wren"])
    #expect(try names(#Predicate { $0.chicks.contains { Self.short.evaluate($0) } }) == ["owl"])
    let length = #Expression<String, Int> { $0.count }
    let doubled = #Expression<Bird, Int> { length.evaluate($0.name) * 2 }
    #expect(try names(#Predicate { doubled.evaluate($0) == 6 }) == ["owl"])
  }

  @Test func aForcedReceiverFailsOnlyWhenReached() throws {
    let missing: Predicate<Int>? = nil
    let predicate = #Predicate<Int> { $0 == 0 || missing!.evaluate($0) }
    #expect(try predicate.evaluate(0))
    #expect(throws: PredicateError.forceUnwrapFailure) { try predicate.evaluate(1) }
  }

  @Test func predicatesWithAddedNodesCanBePrinted() {
    let search = #Predicate<Bird> { $0.name.localizedStandardContains("e") }
    let order = #Expression<Bird, ComparisonResult> { $0.name.localizedCompare("e") }
    #expect("\(order)".contains("StringLocalizedCompare"))
    for predicate in [search, Predicate(any: [search, nicknamed]), #Predicate { !search.evaluate($0) }] {
      #expect("\(predicate)".contains("StringLocalizedStandardContains"))
    }
  }

  @Test func openingGivesTheTreeAndItsVariable() throws {
    let (variable, tree) = PredicateSeal.open(Predicate(all: [nicknamed, named("Wren")]))
    #expect((tree as? PredicateExpressions._Compound)?.terms.count == 2)
    #expect(try birds.map { try tree.evaluate(PredicateBindings((variable, $0))) } == [false, false, true])
    #expect(PredicateSeal.open(nicknamed).variable.key == nicknamed.variable.key)
  }

  @Test func treesCanBeBuiltByHand() throws {
    let short = Self.short
    let name = #Expression<Bird, String> { $0.name }
    let called = Predicate<Bird> { PredicateExpressions.build_evaluate(PredicateExpressions.build_Arg(short), $0) }
    let read = Expression<Bird, String> {
      PredicateExpressions.build_evaluate(PredicateExpressions.build_Arg(name), $0)
    }
    #expect(try names(called) == ["owl"])
    #expect(try read.evaluate(birds[2]) == "Wren")
  }

  @Test func stringNodesAreCodedAndComposedOnesRefuse() throws {
    let node = PredicateExpressions.build_localizedStandardContains(
      PredicateExpressions.Value("Émeu"), PredicateExpressions.Value("em"))
    let decoded = try JSONDecoder().decode(type(of: node), from: JSONEncoder().encode(node))
    #expect([decoded.root.value, decoded.other.value] == ["Émeu", "em"])
    let list: any Codable = PredicateSeal.open(Predicate(all: [nicknamed, nicknamed])).expression
    let call: any Codable = #Predicate<Bird> { nicknamed.evaluate($0) }.expression
    expectRefusal(toCode: list)
    expectRefusal(toCode: call)
  }

  private func expectRefusal<Node: Codable>(toCode node: Node) {
    #expect(throws: EncodingError.self) { try JSONEncoder().encode(node) }
    #expect(throws: DecodingError.self) { try JSONDecoder().decode(Node.self, from: Data("{}".utf8)) }
  }
}
