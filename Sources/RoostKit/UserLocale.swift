import Foundation

/// The user's conventions, as `LC_ALL`, the other `LC_` variables and `LANG` give them. Foundation reads none of those.
package struct UserLocale: Sendable {
  package static let current: UserLocale = UserLocale(ProcessInfo.processInfo.environment)

  package let numbers: Locale
  package let dates: Locale
  package let money: Locale

  package init(_ variables: [String: String]) {
    func locale(_ category: String) -> Locale {
      let name: String? = ["LC_ALL", category, "LANG"].lazy.compactMap { variables[$0] }.first { !$0.isEmpty }
      // As in de_DE.UTF-8@euro.
      let identifier: Substring = name?.prefix { $0 != "." && $0 != "@" } ?? "C"
      return ["C", "POSIX"].contains(identifier) ? .current : Locale(identifier: String(identifier))
    }
    (numbers, dates, money) = (locale("LC_NUMERIC"), locale("LC_TIME"), locale("LC_MONETARY"))
  }
}
