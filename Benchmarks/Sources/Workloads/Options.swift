import Foundation

/// The command line of the runner, and of a program that is run alone.
package struct Options {
  package private(set) var names: [String] = []
  package private(set) var samples: Int?
  package private(set) var scale: Double = 1
  package private(set) var peers: [(name: String, executable: URL)] = []
  package private(set) var isDebug: Bool = false
  package private(set) var wantsHelp: Bool = false

  package init(_ arguments: ArraySlice<String>) throws {
    var remaining: ArraySlice<String> = arguments
    while let argument = remaining.popFirst() {
      switch argument {
      case "--samples":
        guard let count = remaining.popFirst().flatMap({ Int($0) }), count > 0 else {
          throw Failure("--samples takes a whole number from 1 up.")
        }
        samples = count
      case "--scale":
        guard let factor = remaining.popFirst().flatMap({ Double($0) }), factor > 0, factor <= 1_000 else {
          throw Failure("--scale takes a number above 0 and up to 1000, such as 0.01 or 10.")
        }
        scale = factor
      case "--peer":
        let parts: [Substring] = remaining.popFirst()?.split(separator: "=", maxSplits: 1) ?? []
        guard parts.count == 2 else { throw Failure("--peer takes NAME=PATH.") }
        guard FileManager.default.isExecutableFile(atPath: String(parts[1])) else {
          throw Failure("There is no executable at \(parts[1]).")
        }
        peers.append((String(parts[0]), URL(filePath: String(parts[1])).absoluteURL))
      case "--debug": isDebug = true
      case "--help", "-h": wantsHelp = true
      case _ where argument.hasPrefix("-"): throw Failure("There is no option '\(argument)'. Try --help.")
      default: names.append(argument)
      }
    }
  }
}
