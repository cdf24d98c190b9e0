import RoostStore

/// The errors of one context that could not be thrown where they arose, as in a getter.
final class Failures {
  var handler: @Sendable (any Error) -> Void
  /// Makes saves throw until a rollback, because the models may not show what is stored.
  private(set) var blocking: (any Error)?
  /// The first that has been reported since ``throwingReports(_:)`` began.
  @exclusivity(unchecked) private var recent: (any Error)?

  init(handler: @escaping @Sendable (any Error) -> Void) {
    self.handler = handler
  }

  /// Tells the handler of a load that has failed, and blocks saves.
  func report(_ error: any Error) {
    let error: any Error = (error as? StoreError).map { SwiftDataError($0) } ?? error
    block(by: error)
    recent = recent ?? error
    handler(error)
  }

  /// For an error that only a save need throw.
  func block(by error: any Error) {
    blocking = blocking ?? error
  }

  func reset(to earlier: (any Error)? = nil) {
    blocking = earlier
  }

  func requireNone() throws {
    if let blocking { throw blocking }
  }

  /// Runs `body`, and throws in place of its result if a load has failed meanwhile, since the result may rest on that.
  func throwingReports<Result>(_ body: () throws -> Result) throws -> Result {
    let outer: (any Error)? = recent.take()
    defer { recent = outer ?? recent }
    let result: Result = try body()
    if let recent { throw recent }
    return result
  }
}
