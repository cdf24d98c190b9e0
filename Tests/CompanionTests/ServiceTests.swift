import LocalAuthentication
import RoostPrelude
import RoostXCTest
import SwiftUI
import Testing
import UserNotifications

import class XCTest.XCTWaiter
import class XCTest.XCTestExpectation

@Suite struct ServiceTests {
  @Test func whatCannotBeDoneIsRefusedAndNotPretended() async throws {
    let center = UNUserNotificationCenter.current()
    #expect(try await !center.requestAuthorization(options: [.alert]))
    await #expect(throws: UNError.self) {
      try await center.add(
        UNNotificationRequest(identifier: "a", content: UNMutableNotificationContent(), trigger: nil))
    }
    var reason: NSError?
    #expect(!LAContext().canEvaluatePolicy(.deviceOwnerAuthentication, error: &reason) && reason != nil)
    await #expect(throws: LAError.self) {
      try await LAContext().evaluatePolicy(.deviceOwnerAuthentication, localizedReason: "")
    }
  }

  @Test func aWaitNeedsNoTimeout() async {
    let expectation = XCTestExpectation()
    expectation.fulfill()
    #expect(await XCTWaiter.fulfillment(of: [expectation]) == .completed)
  }

  @MainActor @Test func anAppsDelegateIsMadeByItsOwnInitialiserAndTold() {
    class Delegate: NSObject, UIApplicationDelegate {
      var events = ["made"]

      func application(
        _ application: UIApplication, didFinishLaunchingWithOptions: [UIApplication.LaunchOptionsKey: Any]?
      ) -> Bool {
        events.append("launched")
        return true
      }
    }
    #expect(UIApplicationDelegateAdaptor(Delegate.self).wrappedValue.events == ["made", "launched"])
  }

  @Test(arguments: [
    (["LANG": "de_DE.UTF-8@euro"], "de_DE de_DE"),
    (["LANG": "en_US", "LC_TIME": "sv_SE.utf8", "LC_ALL": ""], "en_US sv_SE"),
    (["LC_NUMERIC": "de_DE", "LC_ALL": "fr_FR"], "fr_FR fr_FR"),
    (["LANG": "de_DE", "LC_ALL": "C.UTF-8"], "en_001 en_001"),
  ])
  func theUsersLocaleIsFoundAsPOSIXSays(variables: [String: String], expected: String) {
    let user = UserLocale(variables)
    #expect("\(user.numbers.identifier) \(user.dates.identifier)" == expected)
  }

  @Test func aDateIsDescribedAsSeenFromAnother() {
    let (formatter, noon) = (RelativeDateTimeFormatter(), Date(timeIntervalSince1970: 1_700_049_600))
    formatter.locale = Locale(identifier: "en_US")
    #expect(
      [-86400, 7200].map { formatter.localizedString(for: noon + $0, relativeTo: noon) } == ["1 day ago", "in 2 hours"])
    formatter.dateTimeStyle = .named
    #expect(formatter.localizedString(for: noon - 86400, relativeTo: noon) == "yesterday")
  }

  @Test func foundationCanBeGivenTheUsersLocale() async {
    await #expect(processExitsWith: .success) {
      #expect(Locale(identifier: "de_DE").becomeCurrent())
      #expect(Locale.autoupdatingCurrent.currency == "EUR" && 1234.5.formatted() == "1.234,5")
      #expect(NumberFormatter().decimalSeparator == "," && Calendar.current.monthSymbols[0] == "Januar")
    }
  }
}
