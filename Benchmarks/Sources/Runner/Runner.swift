import Foundation
import Workloads

/// Compares Roost with the floor. A missed goal is reported; only an error or a wrong answer fails the run.
@main
enum Runner {
  private static let defaultSamples: Int = 9

  static func main() {
    exitingOnError {
      let options: Options = try Options(CommandLine.arguments.dropFirst())
      if options.wantsHelp { printUsage() } else { try run(options) }
    }
  }

  private static func run(_ options: Options) throws {
    let samples: Int = options.samples ?? defaultSamples
    let report: Report = Report(samples: samples, scale: options.scale)
    try StoreFolder.withTemporaryDirectory { directory in
      let floor: Contender = try Contender(program: "bench-floor", scale: options.scale, directory: directory)
      let roost: Contender = try Contender(program: "bench-roost", scale: options.scale, directory: directory)
      report.printHeader()
      for workload in options.workloads.isEmpty ? Workload.allCases : options.workloads {
        report.printRows(for: try Comparison(of: workload, floor: floor, roost: roost, samples: samples))
      }
    }
  }

  private static func printUsage() {
    print(
      """
      Usage: bench [workload...] [--samples N] [--scale N]

        --samples N   take the median of N processes on each side (default \(defaultSamples))
        --scale N     multiply the rows and the repetitions by N (default 1: 100,000 books)

      Workloads (default all):
      """
    )
    for workload in Workload.allCases {
      print("  \(workload.rawValue.leftAligned(14))\(workload.plan.summary)")
    }
  }
}
