@testable import RoostStore
@testable import SwiftData

extension ModelContext {
  func trim() {
    session.trimmer.trim(session)
  }
}

extension ModelContainer {
  /// What `roost check` finds wrong with the search words and their indexes.
  func searchFaults() throws -> [String] {
    var faults: [String] = []
    guard !core.bound.hasReplicas else { return faults }
    try core.bound.stores[0].withDatabase { faults = try $0.searchFaults() }
    return faults
  }
}

extension Database {
  func searchFaults() throws -> [String] {
    try withSnapshot { snapshot in
      let check = StoreCheck(snapshot)
      try check.run()
      return check.faults.map(\.message).filter { $0.contains("search") }
    }
  }
}
