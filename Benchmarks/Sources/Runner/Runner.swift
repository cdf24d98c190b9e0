import Foundation
import Workloads

/// Compares Roost with the floor. A missed goal is reported; only an error or a wrong answer fails the run.
@main
enum Runner {
  private static let defaultSamples: Int = 9
  private static let debugSamples: Int = 3

  static func main() {
    exitingOnError {
      let options = try Options(CommandLine.arguments.dropFirst())
      if options.wantsHelp { printUsage() } else { try run(options) }
    }
  }

  private static func run(_ options: Options) throws {
    let named: [Benchmark] = try options.names.flatMap(Benchmark.named)
    let benchmarks: [Benchmark] = !named.isEmpty ? named : options.isDebug ? Benchmark.core : Benchmark.all
    let samples: Int = options.samples ?? (options.isDebug ? debugSamples : defaultSamples)
    let report = Report(samples: samples, scale: options.scale, isRoostDebug: options.isDebug)
    try StoreFolder.withTemporaryDirectory { directory in
      let comparison = try Comparison(options, samples: samples, directory: directory)
      report.printHeader()
      for benchmark in benchmarks { report.printRows(try comparison.rows(for: benchmark), of: benchmark) }
    }
  }

  private static func printUsage() {
    print(
      """
      Usage: bench [benchmark or group...] [--samples N] [--scale X] [--peer NAME=PATH] [--debug]

        --samples N        take the median of N processes on each side (default \(defaultSamples))
        --scale X          multiply the rows and the repetitions by X, such as 0.01 or 10 (default 1: 100,000 books)
        --peer NAME=PATH   run another program in the same turns, on the core group; may be repeated
        --debug            use the debug build of Roost's side (default: the core group, \(debugSamples) samples)

      Groups and their benchmarks (default all):
      """
    )
    for group in Benchmark.groups {
      print("  \(group.name)")
      for benchmark in group.members { print("    \(benchmark.name.leftAligned(23))\(benchmark.summary)") }
    }
  }
}
