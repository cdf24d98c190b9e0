import Foundation
import XCTest

/// Apple's XCTest waits for as long as a test may run, which by default is ten minutes.
private let allowance: TimeInterval = 600

extension XCTestCase {
  /// Waits until the expectations are fulfilled.
  public func wait(
    for expectations: [XCTestExpectation], enforceOrder: Bool = false, file: StaticString = #filePath, line: Int = #line
  ) {
    wait(for: expectations, timeout: allowance, enforceOrder: enforceOrder, file: file, line: line)
  }

  /// The same, without blocking the thread.
  public nonisolated(nonsending) func fulfillment(
    of expectations: [XCTestExpectation], enforceOrder: Bool = false, file: StaticString = #filePath, line: Int = #line
  ) async {
    await fulfillment(of: expectations, timeout: allowance, enforceOrder: enforceOrder, file: file, line: line)
  }
}

extension XCTWaiter {
  /// Waits until the expectations are fulfilled.
  public static func wait(for expectations: [XCTestExpectation], enforceOrder: Bool = false) -> Result {
    wait(for: expectations, timeout: allowance, enforceOrder: enforceOrder)
  }

  /// The same, without blocking the thread.
  public nonisolated(nonsending) static func fulfillment(
    of expectations: [XCTestExpectation], enforceOrder: Bool = false
  ) async -> Result {
    await fulfillment(of: expectations, timeout: allowance, enforceOrder: enforceOrder)
  }
}
