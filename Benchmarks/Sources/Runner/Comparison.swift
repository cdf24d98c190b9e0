import Workloads

/// The samples of one workload, from two sides that agreed on every answer.
struct Comparison {
  let workload: Workload
  private var floorSamples: [Sample] = []
  private var roostSamples: [Sample] = []

  /// The sides take turns, so that a change in the machine's load falls on both.
  init(of workload: Workload, floor: Contender, roost: Contender, samples: Int) throws {
    self.workload = workload
    for _ in 0..<samples {
      let expected: Contender.Outcome = try floor.run(workload)
      let actual: Contender.Outcome = try roost.run(workload)
      guard actual.sample.checksum == expected.sample.checksum else {
        throw Failure("In '\(workload.rawValue)', Roost and the floor read different data.")
      }
      guard actual.written == expected.written else {
        throw Failure("After '\(workload.rawValue)', the stores of Roost and the floor hold different data.")
      }
      floorSamples.append(expected.sample)
      roostSamples.append(actual.sample)
    }
  }

  func medians(of figure: (Sample) -> Double) -> (floor: Double, roost: Double) {
    (Self.median(floorSamples.map(figure)), Self.median(roostSamples.map(figure)))
  }

  private static func median(_ values: [Double]) -> Double {
    let sorted: [Double] = values.sorted()
    return (sorted[(sorted.count - 1) / 2] + sorted[sorted.count / 2]) / 2
  }
}
