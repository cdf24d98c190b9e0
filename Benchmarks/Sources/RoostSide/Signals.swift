import Foundation
import Observation
import SwiftData
import Workloads

@Model
final class Signal {
  /// `Sample.now` just before the save began.
  var sent: Double

  init(sent: Double) {
    self.sent = sent
  }
}

/// The delay from a save in one process to an observer in another.
struct Signals: Side {
  private static let secondsBetweenSaves: Double = 0.05
  private static let secondsOfPatience: Double = 10

  private let file: URL
  private let context: ModelContext

  init(file: URL) throws {
    self.file = file
    context = try ModelContext(file: file, models: [Signal.self])
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .observe: try Self.observe(context.container, file: file, data: data)
    case .pacedSaves: try save(count: data.signalCount)
    default: throw unknown(workload)
    }
  }

  private func save(count: Int) throws -> Sample {
    try Sample.measure { _ in
      for _ in 0..<count {
        Thread.sleep(forTimeInterval: Self.secondsBetweenSaves)
        context.insert(Signal(sent: Sample.now))
        try context.save()
      }
    }
  }

  private static func observe(_ container: ModelContainer, file: URL, data: Dataset) throws -> Sample {
    let writer = SideProcess(executable: try SideProcess.currentExecutable(), scale: data.scale)
    let listener: Listener = try MainActor.assumeIsolated { try Listener(container) }
    var delays: [Double] = []
    var sample: Sample = try Sample.measure { _ in
      Thread.detachNewThread {
        let outcome = Result<Void, any Error> { _ = try writer.measure(.pacedSaves, on: file) }
        Task { @MainActor in listener.writerOutcome = outcome }
      }
      let count: Int = data.signalCount
      delays = try MainActor.assumeIsolated { try listener.delays(of: count, patience: secondsOfPatience) }
    }
    sample.delays = delays
    return sample
  }
}

/// Reads the results only when it is told that they changed, as a view does.
@MainActor
private final class Listener {
  var writerOutcome: Result<Void, any Error>?
  private let observer: ResultsObserver<Signal, Never>
  private var delays: [Double] = []

  init(_ container: ModelContainer) throws {
    observer = try ResultsObserver<Signal, Never>(modelContext: container.mainContext)
    read()
  }

  /// Waits for the writer to end, and then up to `patience` seconds for the last of its saves.
  func delays(of count: Int, patience: Double) throws -> [Double] {
    wait(until: .distantFuture) { writerOutcome != nil }
    try writerOutcome?.get()
    wait(until: .now + patience) { delays.count >= count }
    guard delays.count == count else { throw Failure("The observer saw \(delays.count) of \(count) saves.") }
    return delays
  }

  private func wait(until deadline: Date, for condition: () -> Bool) {
    while !condition(), Date.now < deadline { RunLoop.main.run(until: .now + 0.1) }
  }

  private func read() {
    let signals: FetchResultsCollection<Signal> = withObservationTracking {
      observer.results
    } onChange: { [weak self] in
      Task { @MainActor in self?.read() }
    }
    let now: Double = Sample.now
    delays += signals.dropFirst(delays.count).map { now - $0.sent }
  }
}
