import Testing

// `Expansion` makes two passes, and a refused macro is still there for the second, so diagnostics are compared as sets.
@Suite struct PredicateExpansionTests {
  @Test func aClosureWithoutCallsGoesToFoundationWithItsLocation() {
    #expect(
      Expansion("\nlet p = #Predicate<Trip> { $0.days > 1 }").source == """
        let p = {
          typealias FoundationEssentials = SwiftData._FoundationNames
          typealias PredicateExpressions = SwiftData._FoundationNames.PredicateExpressions
          #sourceLocation(file: "App.swift", line: 2)
          return #_FoundationPredicate<Trip> { $0.days > 1 }
          #sourceLocation()
        }()
        """)
    #expect(Expansion("#Expression({ $0.days })").contains("return #_FoundationExpression { $0.days }"))
  }

  @Test func receiversMoveOutOfTheClosure() {
    #expect(
      Expansion("#Predicate<Int> { n in a.evaluate(n) && b!.evaluate(n) }").contains(
        """
        let _$callee0 = SwiftData._PredicateCallee(a)
        let _$callee1 = SwiftData._PredicateCallee(b)
        #sourceLocation(file: "App.swift", line: 1)
        return SwiftData._sealed(#_FoundationPredicate<Int> { n in _$callee0.contains(n) && _$callee1.contains(n) })
        """))
  }

  @Test(arguments: [
    "$0.rule.evaluate($0)", "trip in rules.contains { $0.evaluate(trip) }", "trip in make(trip.days).evaluate(trip)",
    "trip in if let rule { rule.evaluate(trip) } else { true }",
  ])
  func aReceiverThatDependsOnTheInputIsRefused(body: String) {
    #expect(
      Set(Expansion("#Predicate<Trip> { \(body) }").diagnostics) == [
        "1: error: 'evaluate' needs a predicate from outside this one; choose or unwrap it beforehand"
      ])
  }

  @Test(arguments: [
    "trip in rules.trip.evaluate(trip)", "rules.first { $0.isOn }!.rule.evaluate($0)",
    "trip in rule(for: \\.trip).evaluate(trip)", "trip in if let a = trip.a { a } else { a.evaluate(trip) }",
  ])
  func aNameThatOnlyLooksLikeAVariableIsAccepted(body: String) {
    let expansion = Expansion("#Predicate<Trip> { \(body) }")
    #expect(expansion.diagnostics.isEmpty)
    #expect(!expansion.source.contains("evaluate"))
  }

  @Test func anOptionalReceiverIsRefused() {
    #expect(
      Set(Expansion("#Predicate<Trip> { trip in\n  list?.rule.evaluate(trip) ?? true\n}").diagnostics) == [
        "2: error: 'evaluate' cannot be called through '?' in a predicate; unwrap the optional beforehand"
      ])
  }

  @Test func aFunctionInPlaceOfTheClosureIsRefused() {
    #expect(
      Set(Expansion("#Predicate<Trip>(isLong)").diagnostics) == [
        "1: error: '#Predicate' requires a closure that is written in place"
      ])
  }
}
