import XCTest

/// The entry for a class whose tests are on the main actor, where XCTest runs them.
///
/// SwiftPM lists a class's tests in an array, and hands that to `testCase`. XCTest's own overloads know nothing of actors, so
/// such an array would be converted at run time, which ends the process. This one takes it as it is. It is generic because
/// Swift 6 cannot spell the type: a main-actor function that is not `Sendable`.
public func testCase<Case: XCTestCase, Test>(_ allTests: [(String, (Case) -> Test)]) -> XCTestCaseEntry {
  let type = String(describing: Test.self)
  precondition(type.hasSuffix("() -> ()") || type.hasSuffix("() throws -> ()"), "A test cannot be of the type \(type).")
  // Neither isolation nor throwing changes how a function is called.
  let plain: [(String, (Case) -> () throws -> Void)] = allTests.map { name, method in
    (name, { unsafeBitCast(method($0), to: (() throws -> Void).self) })
  }
  return testCase(plain)
}
