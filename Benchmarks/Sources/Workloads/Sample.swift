import Foundation

/// One timed run of one workload.
package struct Sample: Codable {
  /// User and system CPU time, over all of the process's threads.
  package let milliseconds: Double
  /// The most that the process has held in memory since it started.
  package let peakMebibytes: Double
  /// Of what the workload read.
  package let checksum: Checksum

  /// Times `work`. What it returns is freed after the clock stops, as the models that a context holds are.
  package static func measure<Kept>(_ work: (inout Checksum) throws -> Kept) throws -> Sample {
    var checksum: Checksum = Checksum()
    let start: Double = cpuMilliseconds()
    let kept: Kept = try work(&checksum)
    let elapsed: Double = cpuMilliseconds() - start
    return try withExtendedLifetime(kept) {
      Sample(milliseconds: elapsed, peakMebibytes: try peakResidentMebibytes(), checksum: checksum)
    }
  }

  private static func cpuMilliseconds() -> Double {
    var time: timespec = timespec()
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    return Double(time.tv_sec) * 1e3 + Double(time.tv_nsec) / 1e6
  }

  /// Not from `getrusage`, whose figure survives `exec` and so can be the parent's.
  private static func peakResidentMebibytes() throws -> Double {
    let status: Data = try FileHandle(forReadingFrom: URL(filePath: "/proc/self/status")).readToEnd() ?? Data()
    let words: [Substring] = String(decoding: status, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    guard let figure = words.drop(while: { $0 != "VmHWM:" }).dropFirst().first, let kibibytes = Double(figure) else {
      throw Failure("/proc/self/status has no VmHWM line, so peak memory cannot be measured here.")
    }
    return kibibytes / 1024
  }
}
