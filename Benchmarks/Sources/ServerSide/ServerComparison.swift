#if Postgres
  import Foundation
  import Workloads

  /// Runs each workload on the floor and on Roost in turn, each time in a new namespace, and prints the medians.
  struct ServerComparison {
    static let sides: [any ServerLibrary.Type] = [FloorLibrary.self, RoostLibrary.self]
    static let writerFlag: String = "--writer"
    private static let writingSeconds: Double = 2

    let url: URL
    let data: Dataset
    let samples: Int

    func run() throws {
      let (books, authors, names): ([BookValues], [AuthorValues], [String]) = (
        data.books(), data.authors(), data.namesToLookUp()
      )
      print(
        "Elapsed time, median of \(samples). The floor is hand-written libpq.\n\nBenchmark\t\t\tFloor\tRoost\tRatio")
      try compare("Insert \(books.count) books, ms") { side, namespace in
        let library: any ServerLibrary = try side.init(url: url, namespace: namespace)
        return try timed(
          Sample.measure { _ in
            try library.insert(books)
          } check: {
            _ = try library.fetchBooks(into: &$1)
          })
      }
      try compare("Fetch \(books.count) books, ms") { side, namespace in
        try side.init(url: url, namespace: namespace).insert(books)
        try Session(url: url, namespace: namespace).execute(
          "VACUUM ANALYZE \(side == FloorLibrary.self ? "book" : "\"Book\"")")
        let library: any ServerLibrary = try side.init(url: url, namespace: namespace)
        return try timed(Sample.measure { try library.fetchBooks(into: &$0) })
      }
      try compare("Look up \(names.count) authors, ms") { side, namespace in
        try side.init(url: url, namespace: namespace).insert(authors)
        let library: any ServerLibrary = try side.init(url: url, namespace: namespace)
        return try timed(Sample.measure { for name in names { try library.lookUp(name, into: &$0) } })
      }
      for count in [1, 8, 32] {
        try compare("Saves a second, \(count) writers") { side, namespace in
          (try savesPerSecond(of: side, in: namespace, writers: count), Checksum())
        }
      }
    }

    /// One of the processes that save side by side. It says when it is ready, and starts when its input ends.
    static func write(side: Int, url: URL, namespace: String) throws {
      let library: any ServerLibrary = try sides[side].init(url: url, namespace: namespace)
      try FileHandle.standardOutput.write(contentsOf: Data([0x0A]))
      _ = try FileHandle.standardInput.readToEnd()
      let end: Double = Sample.now + writingSeconds * 1000
      var count: Int = 0
      while Sample.now < end {
        try library.save(Dataset.book(count))
        count += 1
      }
      print(count)
    }

    private func savesPerSecond(of side: any ServerLibrary.Type, in namespace: String, writers: Int) throws -> Double {
      let library: any ServerLibrary = try side.init(url: url, namespace: namespace)
      let children: [(process: Process, input: Pipe, output: Pipe)] = try (0..<writers).map { _ in
        let (process, input, output): (Process, Pipe, Pipe) = (Process(), Pipe(), Pipe())
        process.executableURL = try SideProcess.currentExecutable()
        process.arguments = [Self.writerFlag, side == FloorLibrary.self ? "0" : "1", namespace]
        (process.standardInput, process.standardOutput) = (input, output)
        try process.run()
        _ = try output.fileHandleForReading.read(upToCount: 1)
        return (process, input, output)
      }
      let start: Double = Sample.now
      for child in children { try child.input.fileHandleForWriting.close() }
      let saves: Int = try children.reduce(0) { total, child in
        let reply = String(decoding: try child.output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
        guard let count = Int(reply.dropLast()) else { throw Failure("A writer failed.") }
        return total + count
      }
      let seconds: Double = (Sample.now - start) / 1000
      var checksum = Checksum()
      guard (try library.fetchBooks(into: &checksum) as? [Any])?.count == saves else {
        throw Failure("Saves are missing.")
      }
      return Double(saves) / seconds
    }

    private func timed(_ sample: Sample) -> (figure: Double, checksum: Checksum) {
      (sample.wallMilliseconds, sample.checksum)
    }

    private func compare(
      _ label: String, _ take: (any ServerLibrary.Type, String) throws -> (figure: Double, checksum: Checksum)
    ) throws {
      var figures: [[Double]] = [[], []]
      for _ in 0..<samples {
        let outcomes: [(figure: Double, checksum: Checksum)] = try Self.sides.map { side in
          let namespace: String = "bench_" + UUID().uuidString.lowercased().filter { $0 != "-" }
          defer { try? Session(url: url, namespace: namespace).execute("DROP SCHEMA \(namespace) CASCADE") }
          return try take(side, namespace)
        }
        guard outcomes[0].checksum == outcomes[1].checksum else {
          throw Failure("In '\(label)' the sides read different data.")
        }
        for side in figures.indices { figures[side].append(outcomes[side].figure) }
      }
      let (floor, roost): (Double, Double) = (figures[0].median, figures[1].median)
      print(label + String(format: "\t%.0f\t%.0f\t%.2f", floor, roost, roost / floor))
      fflush(nil)
    }
  }
#endif
