import Foundation

extension Process {
  /// Runs this program again, so that a part has memory and processor time of its own.
  static func child(_ arguments: String...) throws -> Process {
    let process = Process()
    (process.executableURL, process.arguments) = (URL(filePath: "/proc/self/exe").resolvingSymlinksInPath(), arguments)
    process.standardOutput = Pipe()
    try process.run()
    return process
  }

  /// The numbers of the next line that it prints.
  func readNumbers() throws -> [Double] {
    let text = String(decoding: (standardOutput as? Pipe)?.fileHandleForReading.availableData ?? Data(), as: UTF8.self)
    let numbers: [Double] = text.split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
    guard !numbers.isEmpty else { throw POSIXError(.ECHILD) }
    return numbers
  }
}

func report(_ numbers: Double...) {
  FileHandle.standardOutput.write(Data((numbers.map { "\($0)" }.joined(separator: " ") + "\n").utf8))
}

func peakMiB(of process: Int32) throws -> Double {
  let status: String = try String(contentsOfFile: "/proc/\(process)/status", encoding: .utf8)
  return (status.firstMatch(of: /VmHWM:\s*(\d+)/).flatMap { Double($0.1) } ?? .nan) / 1_024
}

func processorSeconds(of process: Int32) -> Double {
  var (clock, time): (clockid_t, timespec) = (0, timespec())
  guard clock_getcpuclockid(process, &clock) == 0, clock_gettime(clock, &time) == 0 else { return .nan }
  return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

func seconds(of work: () async throws -> Void) async rethrows -> Double {
  let start: ContinuousClock.Instant = .now
  try await work()
  return (.now - start) / .seconds(1)
}

extension [Double] {
  var median: Double { sorted()[count / 2] }
}

extension Double {
  var shown: String { String(format: "%.2f", self) }
}
