import Foundation

/// One of the executables that are compared. It answers the runner's requests, or takes one sample when run alone.
package protocol Program {
  static var sides: [Subject: any Side.Type] { get }
}

extension Program {
  package static func main() {
    exitingOnError {
      let arguments: ArraySlice<String> = CommandLine.arguments.dropFirst()
      if arguments.first == SideProcess.requestFlag, let json = arguments.last {
        try serve(JSONDecoder().decode(SideProcess.Request.self, from: Data(json.utf8)))
      } else {
        try runAlone(Options(arguments))
      }
    }
  }

  private static func side(for subject: Subject) throws -> any Side.Type {
    guard let side = sides[subject] else { throw Failure("This program has no workloads on '\(subject.rawValue)'.") }
    return side
  }

  private static func serve(_ request: SideProcess.Request) throws {
    let side: any Side = try side(for: request.subject).init(file: request.file)
    let data = Dataset(scale: request.scale)
    switch request.action {
    case .create: break
    case .fill: try side.fill(with: data)
    case .measure(let workload): try reply(side.run(workload, on: data))
    case .audit: try reply(side.audit())
    }
  }

  private static func reply(_ answer: some Encodable) throws {
    try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(answer))
  }

  /// A child process prepares the store, so a profile of this process holds only the workload.
  private static func runAlone(_ options: Options) throws {
    guard !options.wantsHelp, options.samples == nil, options.peers.isEmpty, !options.isDebug, options.names.count == 1,
      let workload = Workload(rawValue: options.names[0])
    else { throw Failure("Takes one sample of one workload: <workload> [--scale X]\nWorkloads: \(Workload.names)") }
    try StoreFolder.withTemporaryDirectory { directory in
      let side: any Side.Type = try side(for: workload.fixture.subject)
      let store = StoreFolder(named: "store", in: directory)
      let child = SideProcess(executable: try SideProcess.currentExecutable(), scale: options.scale)
      try child.prepare(workload.fixture, in: store)
      let sample: Sample = try side.init(file: store.file).run(workload, on: Dataset(scale: options.scale))
      let figures = String(format: "%.1f ms, %.1f MiB", sample.milliseconds, sample.peakMebibytes)
      print("\(workload.rawValue): \(figures), checksum \(sample.checksum)")
    }
  }
}
