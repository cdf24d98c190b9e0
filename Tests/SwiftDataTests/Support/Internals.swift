@testable import SwiftData

extension ModelContext {
  func trim() {
    session.trimmer.trim(session)
  }
}
