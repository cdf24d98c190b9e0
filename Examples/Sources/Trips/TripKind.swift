import Foundation
import SwiftData

/// Which subclass of ``Trip`` the list is narrowed to, if any.
enum TripKind: CaseIterable {
  case all, personal, business

  var title: String { String(describing: self).capitalized }

  var predicate: Predicate<Trip>? {
    switch self {
    case .all: nil
    case .personal: #Predicate { $0 is PersonalTrip }
    case .business: #Predicate { $0 is BusinessTrip }
    }
  }
}
