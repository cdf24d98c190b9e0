import Foundation

/// What a report groups models by. An addition to Apple's API.
public struct FetchGrouping<Model: PersistentModel, Group> {
  let rules: [GroupRule]
  /// Takes one key for each rule.
  let group: (inout ArraySlice<AnyHashable?>) throws -> Group
}

/// One key to group by, without its types.
struct GroupRule: Hashable {
  let keyPath: AnyKeyPath
  var period: Period?
}

extension FetchGrouping {
  /// Groups the models that have one value at a key path, which may lead into a struct or through to-ones.
  public static func value(_ keyPath: KeyPath<Model, Group>) -> FetchGrouping where Group: Hashable {
    FetchGrouping(GroupRule(keyPath: keyPath))
  }

  /// Groups by the `.day`, `.weekOfYear`, `.month` or `.year` that a date lies in. The group is that period's first moment.
  ///
  /// The calendar gives the time zone and the first day of the week.
  public static func date(_ keyPath: KeyPath<Model, Date>, by unit: Calendar.Component, in calendar: Calendar)
    -> FetchGrouping where Group == Date
  {
    FetchGrouping(GroupRule(keyPath: keyPath, period: Period(unit: unit, calendar: calendar)))
  }

  /// The same for an optional date. The models without one are a group too.
  public static func date(_ keyPath: KeyPath<Model, Date?>, by unit: Calendar.Component, in calendar: Calendar)
    -> FetchGrouping where Group == Date?
  {
    FetchGrouping(GroupRule(keyPath: keyPath, period: Period(unit: unit, calendar: calendar)))
  }

  /// Groups by two keys together.
  public static func all<A, B>(_ a: FetchGrouping<Model, A>, _ b: FetchGrouping<Model, B>) -> FetchGrouping
  where Group == (A, B) {
    FetchGrouping(rules: a.rules + b.rules) { try (a.group(&$0), b.group(&$0)) }
  }

  /// Groups by three keys. For more, make some of them `.all` themselves.
  public static func all<A, B, C>(
    _ a: FetchGrouping<Model, A>, _ b: FetchGrouping<Model, B>, _ c: FetchGrouping<Model, C>
  )
    -> FetchGrouping where Group == (A, B, C)
  {
    FetchGrouping(rules: a.rules + b.rules + c.rules) { try (a.group(&$0), b.group(&$0), c.group(&$0)) }
  }

  private init(_ rule: GroupRule) {
    self.init(rules: [rule]) { keys in
      guard let key = Operand.cast(keys.removeFirst()?.base, to: Group.self) else {
        throw SwiftDataError.invalidValue.because(
          "A row of \(ModelType.of(Model.self).name) lacks a value that it is to be grouped by.",
          remedy: "Fetch the models to find it, or run roost check.")
      }
      return key
    }
  }
}
