import Foundation

/// A side's executable, seen from outside. Every call starts a fresh process.
package struct SideProcess {
  enum Action: Codable {
    case prepare(Fixture)
    case measure(Workload)
    case audit
  }

  struct Request: Codable {
    let action: Action
    let store: StoreFolder
    let scale: Int
  }

  static let requestFlag: String = "--request"

  private let executable: URL
  private let scale: Int

  package init(executable: URL, scale: Int) {
    self.executable = executable
    self.scale = scale
  }

  package static func currentExecutable() throws -> URL {
    URL(filePath: try FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe"))
  }

  package func prepare(_ fixture: Fixture, in store: StoreFolder) throws {
    try store.create()
    _ = try send(.prepare(fixture), to: store)
  }

  package func measure(_ workload: Workload, in store: StoreFolder) throws -> Sample {
    try JSONDecoder().decode(Sample.self, from: send(.measure(workload), to: store))
  }

  package func audit(_ store: StoreFolder) throws -> Checksum {
    try JSONDecoder().decode(Checksum.self, from: send(.audit, to: store))
  }

  private func send(_ action: Action, to store: StoreFolder) throws -> Data {
    guard FileManager.default.isExecutableFile(atPath: executable.path) else {
      throw Failure("\(executable.path) is missing. Build the whole package, as 'make bench' does.")
    }
    let request: Data = try JSONEncoder().encode(Request(action: action, store: store, scale: scale))
    let output: Pipe = Pipe()
    let process: Process = Process()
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
