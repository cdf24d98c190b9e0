import Foundation

/// A program's executable, seen from outside. Every call starts a fresh process.
package struct SideProcess: Sendable {
  enum Action: Codable {
    case create
    case fill
    case measure(Workload)
    case audit
  }

  struct Request: Codable {
    let action: Action
    let subject: Subject
    let file: URL
    let scale: Double
  }

  static let requestFlag: String = "--request"

  private let executable: URL
  private let scale: Double

  package init(executable: URL, scale: Double) {
    self.executable = executable
    self.scale = scale
  }

  package static func currentExecutable() throws -> URL {
    URL(filePath: try FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe"))
  }

  package func prepare(_ fixture: Fixture, in store: StoreFolder) throws {
    try store.create()
    _ = try send(fixture.isFilled ? .fill : .create, fixture.subject, store.file)
  }

  package func measure(_ workload: Workload, on file: URL) throws -> Sample {
    try JSONDecoder().decode(Sample.self, from: send(.measure(workload), workload.fixture.subject, file))
  }

  package func audit(_ subject: Subject, in file: URL) throws -> Checksum {
    try JSONDecoder().decode(Checksum.self, from: send(.audit, subject, file))
  }

  private func send(_ action: Action, _ subject: Subject, _ file: URL) throws -> Data {
    guard FileManager.default.isExecutableFile(atPath: executable.path) else {
      throw Failure("\(executable.path) is missing. Build the whole package, as 'make bench' does.")
    }
    let request: Data = try JSONEncoder().encode(Request(action: action, subject: subject, file: file, scale: scale))
    let output = Pipe()
    let process = Process()
    process.executableURL = executable
    process.arguments = [Self.requestFlag, String(decoding: request, as: UTF8.self)]
    process.standardOutput = output
    try process.run()
    let reply: Data = try output.fileHandleForReading.readToEnd() ?? Data()
    process.waitUntilExit()
    try output.fileHandleForReading.close()
    guard process.terminationStatus == 0 else {
      let cause: String = process.terminationReason == .exit ? "status" : "signal"
      throw Failure("\(executable.lastPathComponent) ended with \(cause) \(process.terminationStatus).")
    }
    return reply
  }
}
