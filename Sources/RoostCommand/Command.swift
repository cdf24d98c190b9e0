import Foundation
import RoostStore

/// One run of `roost`.
package struct Command {
  static let version: String = "1.0.0"

  let invocation: Invocation
  let console: Console

  package static func main() -> Never {
    Interruption.catchSignals()
    let status: Int32 = run(Array(CommandLine.arguments.dropFirst()))
    Interruption.endIfSignalled()
    exit(status)
  }

  /// Runs the command on three file descriptors, and returns its exit code.
  package static func run(
    _ arguments: [String], input: Int32 = STDIN_FILENO, output: Int32 = STDOUT_FILENO, errors: Int32 = STDERR_FILENO
  ) -> Int32 {
    let console = Console(input: input, output: output, errors: errors)
    do {
      switch try Request(arguments) {
      case .help(let subcommand): try console.output.write(lines: subcommand?.help ?? Subcommand.overview)
      case .version: try console.output.write(lines: ["roost \(version)"])
      case .run(let invocation): try Command(invocation: invocation, console: console).run()
      }
      try console.output.flush()
      return 0
    } catch is Output.ReaderLeft {
      return 0
    } catch is Interruption {
      try? console.output.flush()
      console.progress.clear()
      return 1
    } catch let error as StoreError {
      console.report("\(error.cause) \(error.remedyForCommand)")
      return 1
    } catch {
      console.report("\(error)")
      return error is UsageError ? 2 : 1
    }
  }

  private func run() throws {
    defer { console.progress.clear() }
    switch invocation.subcommand {
    case .inspect: try print(place().describe(counting: true))
    case .diagram: try diagram()
    case .check: try check()
    case .history: try history()
    case .export: try export()
    case .import: try runImport()
    case .restore: try restore()
    case .copy, .backup: try copy()
    case .prune: try prune()
    case .sync: try sync()
    case .detach: try detach()
    case .losses: try losses()
    case .token: try token()
    }
  }

  /// The store that the first operand names.
  func place() throws -> any StorePlace {
    try StorePlaces.place(invocation.operands[0], namespace: invocation[.namespace])
  }

  func print(_ report: some Report) throws {
    console.progress.clear()
    guard invocation.has(.json) else { return try console.output.write(lines: report.lines) }
    try console.output.write(json: CodedValue(encoding: report))
  }

  private func diagram() throws {
    let name: String = invocation[.format] ?? "mermaid"
    guard let format = Diagram.Format(rawValue: name == "graphviz" ? "dot" : name) else {
      throw UsageError("--format takes mermaid, graphviz or dot.", in: .diagram)
    }
    try console.output.write(lines: Diagram(models: place().describe(counting: false).models).lines(as: format))
  }
}

extension StoreError {
  /// The engine's remedies are for programmers, and some name settings that the command does not have.
  fileprivate var remedyForCommand: String {
    if remedy.contains("allowsSave") { return "Check the permissions of the file and its folder." }
    if remedy.contains("Timeout") { return "Try again once the store is less busy." }
    return remedy
  }
}

/// What a command has to say, as text or as JSON.
protocol Report: Encodable {
  var lines: [String] { get }
}

/// A failure that is the command's own, and not a store's.
struct CommandError: Error, CustomStringConvertible {
  let description: String

  init(_ cause: String, remedy: String) {
    description = "\(cause) \(remedy)"
  }
}
