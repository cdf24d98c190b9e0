#if !canImport(ObjectiveC)
  /// Runs `body` and returns its result. Without Objective-C nothing is autoreleased, so there is no pool to drain.
  @inlinable
  public func autoreleasepool<Failure, Result: ~Copyable>(
    invoking body: () throws(Failure) -> Result
  ) throws(Failure) -> Result {
    try body()
  }
#endif
