import Foundation
import Workloads

/// One side and its stores: each fixture is prepared once, and copied for every sample.
final class Contender {
  struct Outcome {
    let sample: Sample
    /// Of the store as a later process found it; nil if the workload does not write.
    let written: Checksum?
  }

  private let process: SideProcess
  private let directory: URL
  private var prepared: [Fixture: StoreFolder] = [:]

  /// `program` names an executable that was built beside the runner.
  init(program: String, scale: Int, directory: URL) throws {
    let executable: URL = try SideProcess.currentExecutable().deletingLastPathComponent().appending(path: program)
    self.process = SideProcess(executable: executable, scale: scale)
    self.directory = directory.appending(path: program)
  }

  func run(_ workload: Workload) throws -> Outcome {
    let store: StoreFolder = StoreFolder(named: "sample", in: directory)
    try original(of: workload.plan.fixture).copy(to: store)
    let sample: Sample = try process.measure(workload, in: store)
    let written: Checksum? = workload.plan.writes ? try process.audit(store) : nil
    try store.remove()
    return Outcome(sample: sample, written: written)
  }

  private func original(of fixture: Fixture) throws -> StoreFolder {
    if let store = prepared[fixture] { return store }
    let store: StoreFolder = StoreFolder(named: fixture.rawValue, in: directory)
    try process.prepare(fixture, in: store)
    prepared[fixture] = store
    return store
  }
}
