import Foundation
import Workloads

/// One program and its stores: each fixture is prepared once for each scale, and copied for every sample.
final class Contender {
  struct Outcome {
    let sample: Sample
    /// Of the store as a later process found it; nil unless the workload is audited.
    let written: Checksum?
  }

  private struct Original: Hashable {
    let fixture: Fixture
    let scale: Double
  }

  let name: String
  private let executable: URL
  private let directory: URL
  private var prepared: [Original: StoreFolder] = [:]

  init(name: String, executable: URL, directory: URL) {
    self.name = name
    self.executable = executable
    self.directory = directory.appending(path: UUID().uuidString)
  }

  func run(_ workload: Workload, scale: Double) throws -> Outcome {
    let process = SideProcess(executable: executable, scale: scale)
    let store = StoreFolder(named: "sample", in: directory)
    try folder(of: Original(fixture: workload.fixture, scale: scale), preparedBy: process).copy(to: store)
    let sample: Sample = try process.measure(workload, on: store.file)
    let written: Checksum? = workload.isAudited ? try process.audit(workload.fixture.subject, in: store.file) : nil
    try store.remove()
    return Outcome(sample: sample, written: written)
  }

  private func folder(of original: Original, preparedBy process: SideProcess) throws -> StoreFolder {
    if let store = prepared[original] { return store }
    let store = StoreFolder(named: "original-\(prepared.count)", in: directory)
    try process.prepare(original.fixture, in: store)
    prepared[original] = store
    return store
  }
}
