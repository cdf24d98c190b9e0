import Foundation
import Workloads

/// The table of results, printed a workload at a time.
struct Report {
  let samples: Int
  let scale: Int

  func printHeader() {
    #if DEBUG
      print("This is a debug build: its figures say nothing about speed.")
    #endif
    print("Process CPU time, median of \(samples), at scale \(scale). The floor is hand-written SQLite.\n")
    printRow("Workload", "", figures: ["Floor", "Roost", "Ratio", "Goal"], verdict: "")
  }

  func printRows(for comparison: Comparison) {
    let plan: Plan = comparison.workload.plan
    let time: (floor: Double, roost: Double) = comparison.medians(of: \.milliseconds)
    printRow(
      comparison.workload.rawValue, plan.summary,
      figures: figures(time, unit: "ms") + [String(format: "%.2f", plan.goal)],
      verdict: time.roost / time.floor <= plan.goal ? "met" : "missed"
    )

    guard let goal = plan.memoryGoal else { return }
    let memory: (floor: Double, roost: Double) = comparison.medians(of: \.peakMebibytes)
    // The goal is an amount, not a ratio, so it holds at one size only.
    let hasGoal: Bool = scale == 1
    printRow(
      "", "Peak memory",
      figures: figures(memory, unit: "MiB") + [hasGoal ? String(format: "%.0f MiB", goal) : "-"],
      verdict: hasGoal ? (memory.roost <= goal ? "met" : "missed") : ""
    )
  }

  private func figures(_ medians: (floor: Double, roost: Double), unit: String) -> [String] {
    [
      String(format: "%.1f \(unit)", medians.floor),
      String(format: "%.1f \(unit)", medians.roost),
      String(format: "%.2f", medians.roost / medians.floor),
    ]
  }

  private func printRow(_ name: String, _ summary: String, figures: [String], verdict: String) {
    let columns: String = zip(figures, [11, 12, 7, 8]).map { $0.rightAligned($1) }.joined()
    print(name.leftAligned(14) + summary.leftAligned(35) + columns + (verdict.isEmpty ? "" : "  \(verdict)"))
    // A run takes minutes, and output to a pipe would otherwise wait for its end.
    fflush(nil)
  }
}

extension String {
  func leftAligned(_ width: Int) -> String { self + padding(to: width) }
  func rightAligned(_ width: Int) -> String { padding(to: width) + self }

  private func padding(to width: Int) -> String { String(repeating: " ", count: Swift.max(1, width - count)) }
}
