import Foundation
import Workloads

/// One figure, with what it is compared to and what it should be.
struct Row {
  enum Goal {
    /// The most that the figure may be, as a multiple of the base.
    case ratio(Double)
    /// The most that the figure may be, in its own unit.
    case amount(Double)
  }

  enum Unit: String {
    case milliseconds = "%.1f ms"
    case shortMilliseconds = "%.2f ms"
    case mebibytes = "%.1f MiB"
    case count = "%.0f"

    func format(_ value: Double) -> String { String(format: rawValue, value) }
  }

  enum Quantity {
    case time, elapsed, memory

    func read(from sample: Sample) -> Double {
      switch self {
      case .time: sample.milliseconds
      case .elapsed: sample.wallMilliseconds
      case .memory: sample.peakMebibytes
      }
    }
  }

  let label: String
  private let value: Double
  private let base: Double?
  private let unit: Unit
  private let goal: Goal?

  init(_ label: String, _ value: Double, unit: Unit, base: Double? = nil, goal: Goal? = nil) {
    self.label = label
    self.value = value
    self.base = base
    self.unit = unit
    self.goal = goal
  }

  init(_ label: String, _ quantity: Quantity, of series: Series, against base: Series, goal: Goal? = nil) {
    self.init(
      label, series.median(of: quantity.read), unit: quantity == .memory ? .mebibytes : .milliseconds,
      base: base.median(of: quantity.read), goal: goal)
  }

  /// The base, the figure and their ratio.
  var figures: [String] {
    [base.map(unit.format) ?? "-", unit.format(value), base.map { String(format: "%.2f", value / $0) } ?? "-"]
  }

  var verdict: (goal: String, isMet: Bool)? {
    switch goal {
    case .ratio(let limit): base.map { (String(format: "%.2f", limit), value / $0 <= limit) }
    case .amount(let limit): (unit.format(limit), value <= limit)
    case nil: nil
    }
  }
}
