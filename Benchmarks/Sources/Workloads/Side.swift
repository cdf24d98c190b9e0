import Foundation

/// One program's workloads on one subject.
package protocol Side {
  /// Opens the store, and creates its tables if it is new. This is not timed, so a side whose workload is the opening
  /// only notes the file.
  init(file: URL) throws

  /// Writes the subject's data into an empty store.
  func fill(with data: Dataset) throws

  func run(_ workload: Workload, on data: Dataset) throws -> Sample

  /// Reads the whole store in key order, after a workload that `isAudited`.
  func audit() throws -> Checksum
}

extension Side {
  package func fill(with data: Dataset) throws { throw Failure("\(Self.self) has no data to begin with.") }
  package func audit() throws -> Checksum { throw Failure("\(Self.self) cannot read its store back.") }

  package func unknown(_ workload: Workload) -> Failure { Failure("\(Self.self) cannot run '\(workload.rawValue)'.") }
}
