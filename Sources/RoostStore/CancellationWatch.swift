/// Tells a running fetch when to stop because its task has been cancelled.
///
/// The fetch first gets a moment to finish, so that a cancelled task can still look up what it needs to clean up.
package struct CancellationWatch {
  /// Set for work whose result outlives the task in which it happens to run.
  @TaskLocal package static var isIgnored: Bool = false

  private static let grace: Duration = .milliseconds(50)

  private var noticed: ContinuousClock.Instant?

  package init() {}

  package mutating func shouldStop() -> Bool {
    guard Task.isCancelled, !Self.isIgnored else { return false }
    let now: ContinuousClock.Instant = .now
    noticed = noticed ?? now
    return now - (noticed ?? now) >= Self.grace
  }

  package mutating func check() throws {
    if shouldStop() { throw CancellationError() }
  }
}
