import SwiftData

/// What a query asks for.
struct QueryRequest<Element: PersistentModel> {
  let descriptor: FetchDescriptor<Element>
  var search: SearchQuery?
  /// A key path to a string, or to an optional one.
  var section: PartialKeyPath<Element>?
}

/// The part of a query that outlasts its view's values. It tells the views that have read it only of real changes.
@MainActor final class QueryResults<Element: PersistentModel> {
  private let signal: Signal = Signal()
  private var context: ModelContext?
  private var live: LiveQuery?
  private var request: QueryRequest<Element>?
  private var fetched: [Element] = []
  private var grouped: SectionedResults<Element, String>?
  private var failure: (any Error)?

  var models: [Element] {
    signal.observe()
    return fetched
  }

  var sections: SectionedResults<Element, String> {
    signal.observe()
    return grouped ?? SectionedResults(fetched) { _ in "" }
  }

  var error: (any Error)? {
    signal.observe()
    return failure
  }

  func follow(_ new: QueryRequest<Element>, in newContext: ModelContext, inbox: Inbox?) {
    let old: QueryRequest<Element>? = exchange(&request, with: new)
    if let live, let old, context === newContext, failure == nil, old.section == new.section, old.search == new.search,
      !live.isStale,
      live.selectsTheSame(old.descriptor, as: new.descriptor)
    {
      return
    }
    if context !== newContext { (context, live, fetched, grouped) = (newContext, nil, [], nil) }
    fetch {
      try LiveQuery(in: newContext) { [weak self] in inbox?.post { [weak self] in self?.refresh() } }
    }
  }

  private func refresh() {
    guard let live, live.isStale else { return }
    fetch { live }
  }

  private func fetch(starting start: () throws -> LiveQuery) {
    guard let request else { return }
    do {
      let query: LiveQuery = try live ?? start()
      live = query
      let models: [Element] = try query.fetch(
        request.descriptor, searching: request.search, reading: [request.section].compactMap { $0 })
      let sections: SectionedResults<Element, String>? = request.section.map { keyPath in
        SectionedResults(models) { $0[keyPath: keyPath] as? String ?? "" }
      }
      guard failure != nil || sections != grouped || !models.elementsEqual(fetched, by: ===) else { return }
      (fetched, grouped, failure) = (models, sections, nil)
    } catch {
      // Telling the view again would only have it fetch again.
      guard exchange(&failure, with: error) == nil else { return }
      context?.errorHandler(error)
    }
    signal.fire()
  }
}
