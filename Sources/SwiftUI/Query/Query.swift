import SwiftData

/// The models that a view shows, kept up to date. Declare one with the ``Query()`` macro.
///
/// It follows unsaved changes in the view's context, and saves by other contexts and processes. The results never
/// change in the middle of an action, so a loop may delete them by their offsets.
@MainActor @preconcurrency public struct Query<Element: PersistentModel, Result>: DynamicProperty, Sendable {
  private let request: QueryRequest<Element>
  private let result: (QueryResults<Element>) -> Result
  @Environment(\.modelContext) private var context: ModelContext
  @Environment(\.window) private var window: WindowServices?
  @State private var results: QueryResults<Element> = QueryResults()

  init(all descriptor: FetchDescriptor<Element>, search: SearchQuery? = nil) where Result == [Element] {
    request = QueryRequest(descriptor: descriptor, search: search)
    result = \.models
  }

  init(all descriptor: FetchDescriptor<Element>, section: PartialKeyPath<Element>)
  where Result == SectionedResults<Element, String> {
    request = QueryRequest(descriptor: descriptor, section: section)
    result = \.sections
  }

  /// The results of the last fetch that succeeded.
  public var wrappedValue: Result { result(results) }

  /// The results in groups. Those of a query without sections are one group, whose title is empty.
  public var sections: SectionedResults<Element, String> { results.sections }

  /// The context that the query fetches from.
  public var modelContext: ModelContext { context }

  /// Why the last fetch failed, if it did.
  public var fetchError: (any Error)? { results.error }

  /// Fetches, if the query or anything that it reads has changed.
  public nonisolated func update() {
    MainActor.assumeIsolated { results.follow(request, in: context, inbox: window?.inbox) }
  }
}
