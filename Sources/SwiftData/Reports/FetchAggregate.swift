import Foundation
import RoostStore

/// What ``ModelContext/fetchAggregate(model:where:_:)`` makes of the values at a key path. An addition to Apple's API.
///
/// The key path may lead into a struct or through to-ones. Models that have nil there are passed over.
public struct FetchAggregate<Model: PersistentModel, Result> {
  let measures: [Measure]
  /// Takes one part for each measure. There are none where there are no models.
  let result: (inout ArraySlice<Totals.Part>) throws -> Result
}

// The compiler cannot resolve a key path with `?.` after a leading dot in a parameter pack, hence one function for each count.
extension FetchAggregate {
  /// Two aggregates, which one statement computes together.
  public static func all<A, B>(_ a: FetchAggregate<Model, A>, _ b: FetchAggregate<Model, B>) -> FetchAggregate
  where Result == (A, B) {
    FetchAggregate(measures: a.measures + b.measures) { try (a.result(&$0), b.result(&$0)) }
  }

  /// Three aggregates.
  public static func all<A, B, C>(
    _ a: FetchAggregate<Model, A>, _ b: FetchAggregate<Model, B>, _ c: FetchAggregate<Model, C>
  )
    -> FetchAggregate where Result == (A, B, C)
  {
    FetchAggregate(measures: a.measures + b.measures + c.measures) { try (a.result(&$0), b.result(&$0), c.result(&$0)) }
  }

  /// Four aggregates. For more, make some of them `.all` themselves.
  public static func all<A, B, C, D>(
    _ a: FetchAggregate<Model, A>, _ b: FetchAggregate<Model, B>, _ c: FetchAggregate<Model, C>,
    _ d: FetchAggregate<Model, D>
  ) -> FetchAggregate where Result == (A, B, C, D) {
    FetchAggregate(measures: a.measures + b.measures + c.measures + d.measures) {
      try (a.result(&$0), b.result(&$0), c.result(&$0), d.result(&$0))
    }
  }
}

extension FetchAggregate where Result == Int {
  /// How many models there are.
  public static var count: FetchAggregate {
    FetchAggregate(keyPath: nil, function: .count, combine: { $1 }, finish: { $1 })
  }
}

extension FetchAggregate {
  /// The total, which is zero where there are no values. A total of integers that their type cannot hold throws.
  public static func sum(_ keyPath: KeyPath<Model, Result>) -> FetchAggregate where Result: AdditiveArithmetic {
    total(of: keyPath)
  }

  /// The total of the values that are not nil.
  public static func sum(_ keyPath: KeyPath<Model, Result?>) -> FetchAggregate where Result: AdditiveArithmetic {
    total(of: keyPath)
  }

  /// The least value by `<`, or nil where there are none.
  public static func minimum<V: Comparable>(_ keyPath: KeyPath<Model, V>) -> FetchAggregate where Result == V? {
    extreme(.minimum, of: keyPath)
  }

  /// The least of the values that are not nil.
  public static func minimum<V: Comparable>(_ keyPath: KeyPath<Model, V?>) -> FetchAggregate where Result == V? {
    extreme(.minimum, of: keyPath)
  }

  /// The greatest value by `<`, or nil where there are none.
  public static func maximum<V: Comparable>(_ keyPath: KeyPath<Model, V>) -> FetchAggregate where Result == V? {
    extreme(.maximum, of: keyPath)
  }

  /// The greatest of the values that are not nil.
  public static func maximum<V: Comparable>(_ keyPath: KeyPath<Model, V?>) -> FetchAggregate where Result == V? {
    extreme(.maximum, of: keyPath)
  }

  /// The mean of integers, or nil where there are none. Their total need not fit their type.
  public static func average(_ keyPath: KeyPath<Model, some FixedWidthInteger>) -> FetchAggregate
  where Result == Double? {
    integers(at: keyPath) { $1 == 0 ? nil : Double($0) / Double($1) }
  }

  /// The mean of the integers that are not nil.
  public static func average(_ keyPath: KeyPath<Model, (some FixedWidthInteger)?>) -> FetchAggregate
  where Result == Double? {
    integers(at: keyPath) { $1 == 0 ? nil : Double($0) / Double($1) }
  }

  /// The mean of floating-point numbers, or nil where there are none.
  public static func average<V: FloatingPoint>(_ keyPath: KeyPath<Model, V>) -> FetchAggregate where Result == V? {
    adding(keyPath) { (sum: V, count) in count == 0 ? nil : sum / V(count) }
  }

  /// The mean of the floating-point numbers that are not nil.
  public static func average<V: FloatingPoint>(_ keyPath: KeyPath<Model, V?>) -> FetchAggregate where Result == V? {
    adding(keyPath) { (sum: V, count) in count == 0 ? nil : sum / V(count) }
  }

  /// The mean of decimals, or nil where there are none.
  public static func average(_ keyPath: KeyPath<Model, Decimal>) -> FetchAggregate where Result == Decimal? {
    adding(keyPath) { (sum: Decimal, count) in count == 0 ? nil : sum / Decimal(count) }
  }

  /// The mean of the decimals that are not nil.
  public static func average(_ keyPath: KeyPath<Model, Decimal?>) -> FetchAggregate where Result == Decimal? {
    adding(keyPath) { (sum: Decimal, count) in count == 0 ? nil : sum / Decimal(count) }
  }
}

extension FetchAggregate {
  private init(
    keyPath: PartialKeyPath<Model>?, function: Term.Aggregate?, combine: @escaping (Any?, Any) throws -> Any,
    finish: @escaping (_ combined: Any?, _ count: Int) throws -> Result
  ) {
    self.init(measures: [Measure(keyPath: keyPath, function: function, combine: combine)]) { parts in
      let part: Totals.Part = parts.popFirst() ?? Totals.Part()
      return try finish(part.combined, part.count)
    }
  }

  private static var overflow: SwiftDataError {
    SwiftDataError.valueTooLarge.because(
      "A sum over \(ModelType.of(Model.self).name) overflows the type of the values.",
      remedy: "Select fewer models, or give the attribute a wider type such as Decimal.")
  }

  private static func total(of keyPath: PartialKeyPath<Model>) -> FetchAggregate where Result: AdditiveArithmetic {
    guard let type = Result.self as? any FixedWidthInteger.Type else { return adding(keyPath) { sum, _ in sum } }
    return integers(at: keyPath) { sum, _ in
      guard let total = type.init(exactly: sum) as? Result else { throw overflow }
      return total
    }
  }

  /// Integers add up in a wider type, so that neither their order nor a partial sum decides whether they overflow.
  private static func integers(at keyPath: PartialKeyPath<Model>, _ finish: @escaping (Int128, Int) throws -> Result)
    -> FetchAggregate
  {
    FetchAggregate(keyPath: keyPath, function: .sum) { earlier, next in
      guard let value = (next as? any FixedWidthInteger).flatMap({ Int128(exactly: $0) }),
        case (let sum, false) = (earlier as? Int128 ?? 0).addingReportingOverflow(value)
      else { throw overflow }
      return sum
    } finish: {
      try finish($0 as? Int128 ?? 0, $1)
    }
  }

  private static func adding<V: AdditiveArithmetic>(
    _ keyPath: PartialKeyPath<Model>, _ finish: @escaping (V, Int) -> Result
  ) -> FetchAggregate {
    FetchAggregate(keyPath: keyPath, function: nil) {
      ($0 as? V ?? .zero) + ($1 as? V ?? .zero)
    } finish: {
      finish($0 as? V ?? .zero, $1)
    }
  }

  private static func extreme<V: Comparable>(_ function: Term.Aggregate, of keyPath: PartialKeyPath<Model>)
    -> FetchAggregate
  where Result == V? {
    FetchAggregate(keyPath: keyPath, function: function) { earlier, next in
      guard let best = earlier as? V, let value = next as? V else { return next }
      return (function == .minimum ? value < best : best < value) ? value : best
    } finish: { best, _ in
      best as? V
    }
  }
}
