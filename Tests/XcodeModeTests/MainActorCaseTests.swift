import Testing

import class XCTest.XCTestCase

@MainActor private final class Case: XCTestCase {
  var count = 0

  func add() { count += 1 }
  func fail() throws { throw CancellationError() }
}

@Suite struct MainActorCaseTests {
  /// The lists are written as SwiftPM writes them.
  @MainActor @Test func theTestsOfAMainActorCaseAreRun() throws {
    let (plain, throwing) = ([("add", Case.add)], [("fail", Case.fail)])
    let instance = Case(name: "add") { _ in }
    try testCase(plain).allTests[0].1(instance)
    #expect(instance.count == 1)
    #expect(throws: CancellationError.self) { try testCase(throwing).allTests[0].1(instance) }
  }
}
