import Foundation

/// One timed run of one workload.
package struct Sample: Codable {
  /// User and system CPU time, over all of the process's threads.
  package let milliseconds: Double
  /// Elapsed time, which includes waiting for the disk.
  package let wallMilliseconds: Double
  /// The most that the process has held in memory since it started.
  package let peakMebibytes: Double
  /// Of what the workload read.
  package let checksum: Checksum
  /// How many of the store's files changed, where the workload is to open it.
  package var filesWritten: Int?
  /// In milliseconds, where the workload is to wait for another process, or times each query by itself.
  package var delays: [Double]?

  /// Times `work`. What it returns is freed after the clock stops, as the models that a context holds are.
  ///
  /// - Parameter check: Looks at the result once time and memory have been read.
  package static func measure<Kept>(
    _ work: (inout Checksum) throws -> Kept, check: (Kept, inout Checksum) throws -> Void = { _, _ in }
  ) throws -> Sample {
    var checksum = Checksum()
    let start: (wall: Double, cpu: Double) = (now, read(CLOCK_PROCESS_CPUTIME_ID))
    let kept: Kept = try work(&checksum)
    let end: (cpu: Double, wall: Double) = (read(CLOCK_PROCESS_CPUTIME_ID), now)
    let peak: Double = try peakResidentMebibytes()
    try check(kept, &checksum)
    return Sample(
      milliseconds: end.cpu - start.cpu, wallMilliseconds: end.wall - start.wall, peakMebibytes: peak,
      checksum: checksum)
  }

  /// In milliseconds, on a clock that all processes share.
  package static var now: Double { read(CLOCK_MONOTONIC) }

  private static func read(_ clock: clockid_t) -> Double {
    var time: timespec = timespec()
    clock_gettime(clock, &time)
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
