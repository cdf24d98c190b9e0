import Foundation

/// One of the two programs that are compared.
package protocol Side {
  /// Opens the store, and creates its tables if it is new. This is not timed.
  init(file: URL) throws

  /// Writes `Fixture.library` into an empty store.
  func writeLibrary(_ data: Dataset) throws

  func run(_ workload: Workload, on data: Dataset) throws -> Sample

  /// Reads the whole store, in key order: each book, then each author and each tag with the titles of its books.
  func audit() throws -> Checksum
}

extension Side {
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

  private static func serve(_ request: SideProcess.Request) throws {
    let side: Self = try Self(file: request.store.file)
    let data: Dataset = Dataset(scale: request.scale)
    switch request.action {
    case .prepare(.empty): break
    case .prepare(.library): try side.writeLibrary(data)
    case .measure(let workload): try reply(side.run(workload, on: data))
    case .audit: try reply(side.audit())
    }
  }

  private static func reply(_ answer: some Encodable) throws {
    try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(answer))
  }

  /// A child process prepares the store, so a profile of this process holds only the workload.
  private static func runAlone(_ options: Options) throws {
    guard !options.wantsHelp, options.samples == nil, options.workloads.count == 1 else {
      throw Failure("Takes one sample of one workload: <workload> [--scale N]\nWorkloads: \(Workload.names)")
    }
    let workload: Workload = options.workloads[0]
    try StoreFolder.withTemporaryDirectory { directory in
      let store: StoreFolder = StoreFolder(named: "store", in: directory)
      let child: SideProcess = SideProcess(executable: try SideProcess.currentExecutable(), scale: options.scale)
      try child.prepare(workload.plan.fixture, in: store)
      let sample: Sample = try Self(file: store.file).run(workload, on: Dataset(scale: options.scale))
      let figures: String = String(format: "%.1f ms, %.1f MiB", sample.milliseconds, sample.peakMebibytes)
      print("\(workload.rawValue): \(figures), checksum \(sample.checksum)")
    }
  }
}
