/// The results of a fetch. Which they are is fixed when it runs; models load a batch at a time as they are used.
public struct FetchResultsCollection<Element>: RandomAccessCollection {
  private let element: (Int) -> Element

  public var startIndex: Int { 0 }
  public let endIndex: Int

  init(count: Int, element: @escaping (Int) -> Element) {
    endIndex = count
    self.element = element
  }

  init(_ elements: [Element]) {
    self.init(count: elements.count) { elements[$0] }
  }

  public subscript(position: Int) -> Element {
    precondition(indices.contains(position), "The index is outside the fetched results.")
    return element(position)
  }
}

extension FetchResultsCollection where Element: PersistentModel {
  /// A model whose row has been deleted since, or fails to load, comes as a placeholder.
  init(_ matches: [Match], batchSize: Int, plan: FetchPlan, session: Session) {
    let (binding, prefetches): (EntityBinding, [[RelationshipProperty]]) = (plan.binding, plan.prefetches)
    var batch: [Match] = []
    self.init(count: matches.count) { position in
      let match: Match = matches[position]
      func known() -> Instance? { match.instance ?? session.table(binding.table).instance(for: match.key) }
      if known() == nil {
        let start: Int = position - position % batchSize
        batch = []
        session.trimmer.trimIfNeeded(session)
        do {
          batch = try session.load(matches[start...].prefix(batchSize), of: binding)
          try session.prefetch(prefetches, for: batch.compactMap(\.instance))
        } catch {
          session.failures.report(error)
        }
      }
      return unsafeDowncast((known() ?? match.binding.type.makePlaceholder(match.identifier)).object, to: Element.self)
    }
  }
}
