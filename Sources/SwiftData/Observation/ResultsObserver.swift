import Foundation
import Observation

/// The results of a fetch, kept up to date.
///
/// ```swift
/// let trips = try ResultsObserver<Trip, Never>(sortBy: [SortDescriptor(\.name)], modelContext: context)
/// withObservationTracking { print(trips.results.count) } onChange: { … }
/// ```
///
/// It follows unsaved changes in its context, and saves by other contexts and processes. It fetches again only when
/// something that the query reads has changed, and does so on the actor that created it. Created outside any actor, it
/// tells observers from whichever thread learns of the change, and fetches when it is next read.
public final class ResultsObserver<Element: PersistentModel, SectionTitle: Hashable>: Observable,
  CustomDebugStringConvertible
{
  /// The context whose instances the results are.
  public let modelContext: ModelContext
  /// The property that the results are grouped by, if any.
  public let sectionBy: PartialKeyPath<Element>?

  private let signal: Signal
  private let query: LiveQuery
  private let title: ((Element) -> SectionTitle)?
  private var descriptor: FetchDescriptor<Element>
  private var search: SearchQuery?
  private var current: (results: FetchResultsCollection<Element>, sections: SectionedResults<Element, SectionTitle>?)
  private var hasUnannouncedChange: Bool = false

  init(
    _ descriptor: FetchDescriptor<Element>, searching search: SearchQuery? = nil,
    sections: (keyPath: PartialKeyPath<Element>, title: (Element) -> SectionTitle)?,
    context: ModelContext, actor: (any Actor)?
  ) throws {
    let signal = Signal()
    modelContext = context
    sectionBy = sections?.keyPath
    title = sections?.title
    self.descriptor = descriptor
    self.search = search
    self.signal = signal
    current = (FetchResultsCollection([]), nil)
    query = try LiveQuery(in: context.session, didChange: signal.reaction(on: actor))
    signal.update = { [weak self] in self?.update() }
    try fetch()
    hasUnannouncedChange = false
  }

  /// The models that match, in order.
  public var results: FetchResultsCollection<Element> {
    get {
      access()
      return current.results
    }
    set {
      current.results = newValue
      signal.announce(\.results)
    }
  }

  /// The results in groups, in the order in which each title first occurs; nil if they are not grouped.
  public var sections: SectionedResults<Element, SectionTitle>? {
    get {
      access()
      return current.sections
    }
    set {
      current.sections = newValue
      signal.announce(\.results)
    }
  }

  /// What is being fetched.
  public var fetchDescriptor: FetchDescriptor<Element> {
    signal.registrar.access(signal, keyPath: \.descriptor)
    return descriptor
  }

  /// Which models to fetch. Setting it fetches again at once.
  public var filterBy: Predicate<Element>? {
    get { fetchDescriptor.predicate }
    set { change { $0.predicate = newValue } }
  }

  /// The order of the results. Setting it fetches again at once.
  public var sortBy: [SortDescriptor<Element>] {
    get { fetchDescriptor.sortBy }
    set { change { $0.sortBy = newValue } }
  }

  /// What the models must match in their `#SearchIndex`, or nil for no search. An addition to Apple's API.
  ///
  /// Without a sort, the best matches come first. Setting it fetches again at once.
  public var searchQuery: SearchQuery? {
    get {
      signal.registrar.access(signal, keyPath: \.descriptor)
      return search
    }
    set { change { _ in search = newValue } }
  }

  /// The model at a section and a row, if there is one. Results that are not grouped are section 0.
  public func element(at indexPath: IndexPath) -> Element? {
    guard indexPath.count == 2 else { return nil }
    let (section, row): (Int, Int) = (indexPath[0], indexPath[1])
    guard let sections else { return section == 0 && results.indices.contains(row) ? results[row] : nil }
    return sections.indices.contains(section) && sections[section].elements.indices.contains(row)
      ? sections[section].elements[row] : nil
  }

  /// The section and the row of a model, if it is among the results.
  public func indexPath(for element: Element) -> IndexPath? {
    groups.enumerated().lazy.compactMap { section, group in
      group.firstIndex { $0 === element }.map { IndexPath(indexes: [section, $0]) }
    }.first
  }

  public var debugDescription: String { "ResultsObserver<\(Element.self)> with \(current.results.count) results" }

  private var groups: [[Element]] { sections?.map(\.elements) ?? [Array(results)] }

  private func access() {
    signal.registrar.access(signal, keyPath: \.results)
    if query.isStale { refetch() }
  }

  private func change(_ edit: (inout FetchDescriptor<Element>) -> Void) {
    edit(&descriptor)
    refetch()
    signal.announce(\.descriptor)
    update()
  }

  private func update() {
    if query.isStale { refetch() }
    guard hasUnannouncedChange else { return }
    hasUnannouncedChange = false
    signal.announce(\.results)
  }

  /// A fetch that fails leaves the results as they were.
  private func refetch() {
    do { try fetch() } catch { modelContext.errorHandler(error) }
  }

  private func fetch() throws {
    let models: [Element] = try query.fetch(descriptor, searching: search, reading: [sectionBy].compactMap { $0 })
    let sections: SectionedResults<Element, SectionTitle>? = title.map { SectionedResults(models, title: $0) }
    guard !models.elementsEqual(current.results, by: ===) || sections != current.sections else { return }
    current = (FetchResultsCollection(models), sections)
    hasUnannouncedChange = true
  }
}

/// Observation's subject, which unlike the observer may be used from any thread.
private final class Signal: Observable, @unchecked Sendable {
  let registrar: ObservationRegistrar = ObservationRegistrar()
  /// Called only on the observer's actor.
  var update: () -> Void = {}
  var results: Void { () }
  var descriptor: Void { () }

  func announce(_ keyPath: KeyPath<Signal, Void>) {
    registrar.withMutation(of: self, keyPath: keyPath) {}
  }

  /// What to do, from any thread, when the results go stale.
  func reaction(on actor: (any Actor)?) -> @Sendable () -> Void {
    guard let actor else { return { self.announce(\.results) } }
    return { [weak actor] in if let actor { schedule(on: actor) { self.update() } } }
  }
}
