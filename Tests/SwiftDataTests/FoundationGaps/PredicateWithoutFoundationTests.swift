import SwiftData
import Testing

@Test func predicatesCompileWithoutImportingFoundation() throws {
  let long = #Predicate<String> { $0.count > 3 }
  let wanted = #Predicate<String> { long.evaluate($0) && $0.localizedStandardContains("E") }
  #expect(try ["bee", "café", "milk"].filter(wanted.evaluate) == ["café"])
}
