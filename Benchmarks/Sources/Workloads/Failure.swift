import Foundation

/// Why a benchmark cannot go on.
package struct Failure: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) {
    self.description = description
  }
}

/// Runs the body of a program, and turns a thrown error into a message and an exit status.
package func exitingOnError(_ body: () throws -> Void) {
  do {
    try body()
  } catch {
    FileHandle.standardError.write(Data("\(ProcessInfo.processInfo.processName): \(error)\n".utf8))
    exit(EXIT_FAILURE)
  }
}
