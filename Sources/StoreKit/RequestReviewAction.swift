import RoostViews

/// Asks the user to rate the app, if the system sees fit. There is no store here, so it never does.
public struct RequestReviewAction: Sendable {
  public func callAsFunction() {}
}

extension EnvironmentValues {
  public var requestReview: RequestReviewAction { RequestReviewAction() }
}
