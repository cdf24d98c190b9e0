import CSQLite
import Foundation
import Testing

private let wanted = ProcessInfo.processInfo.environment["ROOST_SQLITE_VERSION"]

/// Or `make test-versions` could pass on the system's library alone.
@Test(.enabled(if: wanted != nil)) func theLibraryIsTheOneThatWasAskedFor() {
  #expect(String(cString: sqlite3_libversion()) == wanted)
}
