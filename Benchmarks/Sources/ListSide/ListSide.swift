import Foundation
import SwiftData
import Workloads

/// Shows a list of 100 rows and one of 100,000 in a real window, each sample in a process of its own.
@main
@MainActor
enum ListSide {
  static func main() {
    exitingOnError {
      #if GTK
        let arguments: ArraySlice<String> = CommandLine.arguments.dropFirst()
        if arguments.first == showFlag, let path = arguments.last { return try Showing.take(of: URL(filePath: path)) }
        try run(Options(arguments))
      #else
        throw Failure("This benchmark opens a window. Build it with --traits GTK.")
      #endif
    }
  }
}

#if GTK
  extension ListSide {
    private static let showFlag: String = "--show"

    private static func run(_ options: Options) throws {
      guard !options.wantsHelp, options.names.isEmpty, options.peers.isEmpty, !options.isDebug else {
        throw Failure("Shows a long list in a window: [--samples N] [--scale X]")
      }
      try VirtualDisplay.ifNeeded { try report(options, environment: $0) }
    }

    private static func report(_ options: Options, environment: [String: String]) throws {
      print("   rows  first paint  fetch alone  rows built  edit to paint  rows redrawn")
      for count in [100, max(Int(100_000 * options.scale), 100)] {
        try StoreFolder.withTemporaryDirectory { directory in
          let store: URL = directory.appending(path: "list.store")
          try fill(store, count: count)
          let samples: Range<Int> = 0..<(options.samples ?? 5)
          let fetches: [Double] = try samples.map { _ in try timeFetch(from: store) }
          let showings: [Showing] = try samples.map { _ in try show(store, environment: environment) }
          print(
            String(
              format: "%7ld %9.0f ms %9.0f ms %11ld %11.0f ms %13ld", count, showings.map(\.firstPaint).median,
              fetches.median, showings.map(\.rowsBuilt).max() ?? 0, showings.map(\.editToPaint).median,
              showings.map(\.rowsRedrawn).max() ?? 0))
        }
      }
    }

    private static func open(_ store: URL) throws -> ModelContext {
      ModelContext(try ModelContainer(for: Entry.self, configurations: ModelConfiguration(url: store)))
    }

    private static func fill(_ store: URL, count: Int) throws {
      let context: ModelContext = try open(store)
      for number in 1...count { context.insert(Entry(number: number)) }
      try context.save()
    }

    /// The list's query, with no views.
    private static func timeFetch(from store: URL) throws -> Double {
      let context: ModelContext = try open(store)
      let descriptor = FetchDescriptor<Entry>(sortBy: [SortDescriptor(\.number)])
      return try Sample.measure { _ in try context.fetch(descriptor) }.wallMilliseconds
    }

    private static func show(_ store: URL, environment: [String: String]) throws -> Showing {
      let (process, pipe): (Process, Pipe) = (Process(), Pipe())
      process.executableURL = try SideProcess.currentExecutable()
      process.arguments = [showFlag, store.path]
      process.environment = environment
      process.standardOutput = pipe
      try process.run()
      let output: Data = try pipe.fileHandleForReading.readToEnd() ?? Data()
      process.waitUntilExit()
      guard process.terminationStatus == 0 else { throw Failure("The list could not be shown.") }
      return try JSONDecoder().decode(Showing.self, from: output)
    }
  }
#endif
