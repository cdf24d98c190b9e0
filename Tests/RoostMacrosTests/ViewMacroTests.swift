import Testing

@Suite struct ViewMacroTests {
  @Test(arguments: ["var", "let"]) func aQueryKeepsItsArguments(keyword: String) {
    let expansion = Expansion(#"struct V {\#n@Query(sort: \Trip.name) private \#(keyword) trips: [Trip]\#n}"#)
    #expect(expansion.contains("get {\n_trips.wrappedValue\n}"))
    #expect(expansion.contains(#"private(set) var _trips: SwiftUI.Query<Trip, [Trip]> = .init(sort: \Trip.name)"#))
  }

  @Test(arguments: [("SectionedResults<Trip, String>", "Trip"), ("Array<Trip>", "Trip"), ("Trips", "Trips.Element")])
  func aQueryFindsItsModel(type: String, model: String) {
    let expansion = Expansion("struct V {\n@Query var trips: \(type)\n}")
    #expect(expansion.contains("private(set) var _trips: SwiftUI.Query<\(model), \(type)> = .init()"))
  }

  @Test(arguments: ["var trips = [Trip]()", "static var trips: [Trip]"])
  func aQueryNeedsATypedVariable(declaration: String) {
    #expect(
      Expansion("struct V {\n@Query \(declaration)\n}").diagnostics
        == ["2: error: '@Query' requires one 'var' with a type, such as 'var trips: [Trip]'"])
  }

  @Test func anEntryGetsAKey() {
    let expansion = Expansion("extension E {\n@Entry var owner: String?\n}")
    #expect(expansion.contains("set {\nself[__Key_owner.self] = newValue\n}"))
    #expect(expansion.contains("static var defaultValue: String? {\nnil\n}"))
  }

  @Test func anEntryNeedsADefault() {
    #expect(
      Expansion("extension E {\n@Entry var owner: String\n}").diagnostics
        == ["2: error: '@Entry' requires one 'var' with a default value or an optional type"])
  }

  @Test func aPreviewEmitsNothing() {
    #expect(!Expansion("struct V {\n#Preview { TripList() }\n}").source.contains("TripList"))
  }
}
