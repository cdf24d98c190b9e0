import Foundation

/// The table of results, printed a benchmark at a time.
struct Report {
  let samples: Int
  let scale: Double
  /// Goals are for release builds, so a debug run of Roost shows none.
  let isRoostDebug: Bool

  func printHeader() {
    #if DEBUG
      print("This is a debug build: its figures say nothing about speed.")
    #endif
    if isRoostDebug { print("Roost's side is a debug build, to which the goals do not apply.") }
    print("Process CPU time, median of \(samples), at scale \(String(format: "%g", scale)).")
    print("The base is hand-written SQLite, but for sorts Roost's binary order,")
    print("and for -linear and -scaling Roost at a tenth of the size.\n")
    printLine("Benchmark", "", figures: ["Base", "Roost", "Ratio", "Goal"], verdict: nil)
  }

  func printRows(_ rows: [Row], of benchmark: Benchmark) {
    for (index, row) in rows.enumerated() {
      let verdict: (goal: String, isMet: Bool)? = isRoostDebug ? nil : row.verdict
      printLine(
        index == 0 ? benchmark.name : "", row.label, figures: row.figures + [verdict?.goal ?? "-"],
        verdict: verdict.map { $0.isMet ? "met" : "missed" })
    }
  }

  private func printLine(_ name: String, _ summary: String, figures: [String], verdict: String?) {
    let columns: String = zip(figures, [11, 12, 8, 10]).map { $0.rightAligned($1) }.joined()
    print(name.leftAligned(23) + summary.leftAligned(35) + columns + (verdict.map { "  \($0)" } ?? ""))
    // A run takes minutes, and output to a pipe would otherwise wait for its end.
    fflush(nil)
  }
}

extension String {
  func leftAligned(_ width: Int) -> String { self + padding(to: width) }
  func rightAligned(_ width: Int) -> String { padding(to: width) + self }

  private func padding(to width: Int) -> String { String(repeating: " ", count: Swift.max(1, width - count)) }
}
