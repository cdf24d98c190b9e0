/// The command line of the runner, and of a side that is run alone.
package struct Options {
  package private(set) var workloads: [Workload] = []
  package private(set) var samples: Int?
  package private(set) var scale: Int = 1
  package private(set) var wantsHelp: Bool = false

  package init(_ arguments: ArraySlice<String>) throws {
    var remaining: ArraySlice<String> = arguments
    while let argument = remaining.popFirst() {
      switch argument {
      case "--samples": samples = try Self.count(remaining.popFirst(), for: argument)
      case "--scale": scale = try Self.count(remaining.popFirst(), for: argument)
      case "--help", "-h": wantsHelp = true
      case _ where argument.hasPrefix("-"): throw Failure("There is no option '\(argument)'. Try --help.")
      default: workloads.append(try Workload(named: argument))
      }
    }
  }

  private static func count(_ text: String?, for option: String) throws -> Int {
    guard let text, let count = Int(text), count > 0 else { throw Failure("\(option) takes a whole number from 1 up.") }
    return count
  }
}
