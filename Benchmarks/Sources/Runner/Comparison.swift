import Foundation
import Workloads

/// Runs benchmarks, checks that the contenders agree, and turns their samples into rows.
struct Comparison {
  private let floor: Contender
  private let roost: Contender
  private let roostWithFiftyModels: Contender
  private let peers: [Contender]
  private let samples: Int
  private let scale: Double

  /// The programs lie beside the runner, or for a debug run of Roost in the build's `debug` folder.
  init(_ options: Options, samples: Int, directory: URL) throws {
    let own: URL = try SideProcess.currentExecutable().deletingLastPathComponent()
    let roosts: URL = options.isDebug ? own.deletingLastPathComponent().appending(path: "debug") : own
    floor = Contender(name: "the floor", executable: own.appending(path: "bench-floor"), directory: directory)
    roost = Contender(name: "Roost", executable: roosts.appending(path: "bench-roost"), directory: directory)
    roostWithFiftyModels = Contender(
      name: "Roost", executable: roosts.appending(path: "bench-roost-fifty"), directory: directory)
    peers = options.peers.map { Contender(name: $0.name, executable: $0.executable, directory: directory) }
    self.samples = samples
    scale = options.scale
  }

  func rows(for benchmark: Benchmark) throws -> [Row] {
    switch benchmark.method {
    case .floor(let goal, let memoryGoal): try againstFloor(benchmark, goal: goal, memoryGoal: memoryGoal)
    case .baseline(let baseline, let goal): try against(baseline, benchmark, goal: goal)
    case .growth(let size): try growth(of: benchmark, to: scale * size)
    case .once(let memoryGoal): try once(benchmark, memoryGoal: memoryGoal)
    case .delay(let goal): try delay(of: benchmark, goal: goal)
    case .medianQuery(let goal): try medianQuery(of: benchmark, goal: goal)
    }
  }

  private func medianQuery(of benchmark: Benchmark, goal: Double) throws -> [Row] {
    let (base, own) = (Series(floor, benchmark.workload, scale: scale), Series(roost, benchmark.workload, scale: scale))
    try Series.take(samples, of: [base, own])
    try own.requireAgreement(with: base)
    let medians: [Double] = [own, base].map { $0.median { $0.delays?.median ?? .nan } }
    return [
      Row(benchmark.summary, medians[0], unit: .shortMilliseconds, base: medians[1], goal: .ratio(goal)),
      Row("All queries together", .time, of: own, against: base),
    ]
  }

  private func againstFloor(_ benchmark: Benchmark, goal: Double?, memoryGoal: Double?) throws -> [Row] {
    let base = Series(floor, benchmark.workload, scale: scale)
    let contender: Contender = benchmark.workload.fixture.subject == .fiftyModels ? roostWithFiftyModels : roost
    let own = Series(contender, benchmark.workload, scale: scale)
    let others: [Series] = benchmark.isCore ? peers.map { Series($0, benchmark.workload, scale: scale) } : []
    try Series.take(samples, of: [base, own] + others)
    for series in [own] + others { try series.requireAgreement(with: base) }

    var rows: [Row] = [Row(benchmark.summary, .time, of: own, against: base, goal: goal.map(Row.Goal.ratio))]
    rows += others.map { Row("  \($0.contender.name)", .time, of: $0, against: base) }
    if memoryGoal != nil {
      rows.append(Row("Peak memory", .memory, of: own, against: base, goal: amount(memoryGoal)))
      rows += others.map { Row("  \($0.contender.name)", .memory, of: $0, against: base) }
    }
    if let count = own.samples.compactMap(\.filesWritten).max() {
      rows.append(Row("Files written", Double(count), unit: .count, goal: .amount(0)))
    }
    return rows
  }

  private func against(_ baseline: Workload, _ benchmark: Benchmark, goal: Double) throws -> [Row] {
    let base = Series(roost, baseline, scale: scale)
    let own = Series(roost, benchmark.workload, scale: scale)
    try Series.take(samples, of: [base, own])
    try own.requireAgreement(with: base)
    return [Row(benchmark.summary, .time, of: own, against: base, goal: .ratio(goal))]
  }

  /// The floor runs once at each size, only to check the answers.
  private func growth(of benchmark: Benchmark, to size: Double) throws -> [Row] {
    let sizes: [Double] = [size / 10, size]
    let own: [Series] = sizes.map { Series(roost, benchmark.workload, scale: $0) }
    let checks: [Series] = sizes.map { Series(floor, benchmark.workload, scale: $0) }
    try Series.take(samples, of: own)
    try Series.take(1, of: checks)
    for (series, check) in zip(own, checks) { try series.requireAgreement(with: check) }
    return [Row(benchmark.summary, .time, of: own[1], against: own[0], goal: .ratio(Benchmark.growthGoal))]
  }

  private func once(_ benchmark: Benchmark, memoryGoal: Double?) throws -> [Row] {
    let base = Series(floor, benchmark.workload, scale: scale)
    let own = Series(roost, benchmark.workload, scale: scale)
    try Series.take(1, of: [base, own])
    try own.requireAgreement(with: base)
    return [
      Row(benchmark.summary, .time, of: own, against: base),
      Row("Elapsed time", .elapsed, of: own, against: base),
      Row("Peak memory", .memory, of: own, against: base, goal: amount(memoryGoal)),
    ]
  }

  private func delay(of benchmark: Benchmark, goal: Double) throws -> [Row] {
    guard let delays = try roost.run(benchmark.workload, scale: scale).sample.delays, !delays.isEmpty else {
      throw Failure("'\(benchmark.name)' reported no delays.")
    }
    return [
      Row(benchmark.summary, delays.median, unit: .milliseconds, goal: .amount(goal)),
      Row("99th percentile of \(delays.count)", delays.percentile(99), unit: .milliseconds),
    ]
  }

  /// A goal for memory is an amount, not a ratio, so it holds at one size only.
  private func amount(_ mebibytes: Double?) -> Row.Goal? {
    scale == 1 ? mebibytes.map(Row.Goal.amount) : nil
  }
}
