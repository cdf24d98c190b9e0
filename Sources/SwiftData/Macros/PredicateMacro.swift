import Foundation

/// Builds a predicate as Foundation's macro does, and lets it evaluate other predicates as on Apple's platforms.
///
/// ```swift
/// let upcoming = #Predicate<Trip> { $0.start > now }
/// let wanted = #Predicate<Trip> { upcoming.evaluate($0) && $0.name.localizedStandardContains(search) }
/// ```
///
/// Swift prefers this macro to Foundation's wherever the closure has one parameter.
@freestanding(expression)
public macro Predicate<Input>(_ body: (Input) -> Bool) -> Predicate<Input> =
  #externalMacro(module: "RoostMacros", type: "PredicateMacro")

/// Builds an expression as Foundation's macro does, and lets it evaluate other expressions and predicates.
///
/// Swift prefers this macro to Foundation's wherever the closure has one parameter.
@freestanding(expression)
public macro Expression<Input, Output>(_ body: (Input) -> Output) -> Expression<Input, Output> =
  #externalMacro(module: "RoostMacros", type: "PredicateMacro")

/// Foundation's `#Predicate`, under a name that SwiftData's does not hide.
@freestanding(expression)
public macro _FoundationPredicate<Input>(_ body: (Input) -> Bool) -> Predicate<Input> =
  #externalMacro(module: "FoundationMacros", type: "PredicateMacro")

/// Foundation's `#Expression`, under a name that SwiftData's does not hide.
@freestanding(expression)
public macro _FoundationExpression<Input, Output>(_ body: (Input) -> Output) -> Expression<Input, Output> =
  #externalMacro(module: "FoundationMacros", type: "ExpressionMacro")

/// The names that Foundation's macros expand to, for files that import SwiftData without Foundation.
///
/// Exporting Foundation instead would make a model with a name such as `Thread` ambiguous.
public enum _FoundationNames {
  public typealias Predicate = FoundationEssentials.Predicate
  public typealias Expression = FoundationEssentials.Expression
  public typealias PredicateExpressions = FoundationEssentials.PredicateExpressions
}
