import RoostStore
import Synchronization

/// Tells when a query's results may have changed, by an unsaved change in its context or by a save anywhere.
package final class LiveQuery {
  /// What a query depends on.
  struct Interest: Sendable {
    /// The classes whose insertions and deletions count.
    fileprivate var types: Set<ModelType> = []
    fileprivate var properties: Set<ObjectIdentifier> = []

    /// - Parameter wholeModels: Whether every property of the fetched models counts, and not only what the query reads.
    init(in plan: FetchPlan, schema: BoundSchema, wholeModels: Bool = false) {
      let family: [ModelType] = schema.family(of: plan.binding.type).map(\.type)
      types = Set(family)
      // There is no telling what a computed property reads, except that it starts from the model.
      var reached: Set<ModelType> = wholeModels || !plan.runsWhollyInSQL ? types : []
      var pending: [ModelType] = plan.runsWhollyInSQL ? [] : family
      while let type = pending.popLast() {
        let related: [ModelType] = type.relationships.flatMap { schema.family(of: $0.destination) }.map(\.type)
        pending += related.filter { reached.insert($0).inserted }
      }
      properties = Set(
        (plan.translator.readings.map(\.property) + reached.flatMap(\.properties)).map(ObjectIdentifier.init))
    }

    fileprivate func covers(_ type: ModelType, _ property: Property?) -> Bool {
      property.map { properties.contains(ObjectIdentifier($0)) } ?? types.contains(type)
    }
  }

  private final class Shared: Sendable {
    let interest: Locked<Interest?> = Locked(nil)
    let isStale: Atomic<Bool> = Atomic(false)
    /// Whether `didChange` has run since the results were last asked for.
    let isTold: Atomic<Bool> = Atomic(false)
    let didChange: @Sendable () -> Void

    init(didChange: @escaping @Sendable () -> Void) {
      self.didChange = didChange
    }

    /// Returns whether that is news.
    func invalidate() -> Bool {
      isStale.store(true, ordering: .releasing)
      return !isTold.exchange(true, ordering: .acquiringAndReleasing)
    }

    func receive(_ records: [HistoryRecord?], from store: Int, schema: BoundSchema) -> Bool {
      guard let interest = interest.withLock({ $0 }) else { return invalidate() }
      let groups: [ChangeGroup] = records.flatMap { $0?.groups ?? [] }
      let isAffected: Bool =
        records.contains { $0 == nil }
        || groups.contains { schema.changes(in: $0, store: store).contains(where: interest.covers) }
      return isAffected && invalidate()
    }
  }

  private let session: Session
  private let shared: Shared
  private let follower: HistoryFollower
  private var interest: Interest?
  /// Set while observers are told of a change that is yet to be made, which a fetch would not see.
  private var isChanging: Bool = false
  private var seenHeads: [Head]

  /// - Parameter didChange: Runs on any thread, once each time that the query goes from fresh to stale.
  init(in session: Session, didChange: @escaping @Sendable () -> Void) throws {
    let (shared, schema): (Shared, BoundSchema) = (Shared(didChange: didChange), session.schema)
    self.session = session
    self.shared = shared
    seenHeads = session.stores.map(\.cursor.head)
    follower = try HistoryFollower(schema.stores) {
      shared.receive($1, from: $0, schema: schema)
    } tell: {
      shared.didChange()
    }
    session.announcer.add(self)
  }

  package convenience init(in context: ModelContext, didChange: @escaping @Sendable () -> Void) throws {
    try self.init(in: context.session, didChange: didChange)
  }

  /// Whether something that it depends on has changed since the last fetch. Saves that the context knows of count at once.
  package var isStale: Bool {
    guard !isChanging else {
      shared.isTold.store(false, ordering: .releasing)
      return false
    }
    if !seenHeads.elementsEqual(session.stores.lazy.map(\.cursor.head)) {
      seenHeads = session.stores.map(\.cursor.head)
      follower.poll()
    }
    return shared.isStale.load(ordering: .acquiring)
  }

  /// - Parameter keyPaths: What else the results depend on.
  package func fetch<T: PersistentModel>(
    _ descriptor: FetchDescriptor<T>, searching search: SearchQuery? = nil, reading keyPaths: [AnyKeyPath] = [],
    wholeModels: Bool = false
  ) throws -> [T] {
    try session.using {
      session.check?.willFetch(descriptor)
      var plan = try FetchPlan(descriptor, in: session)
      let searched: [SearchedText] = search.flatMap { _ in plan.binding.type.searchDeclarer?.searchedTexts } ?? []
      if (keyPaths + searched.map(\.keyPath)).contains(where: {
        plan.translator.apply($0, to: plan.translator.root) == nil
      }) {
        plan.isFilterExact = false
      }
      let interest = Interest(in: plan, schema: session.schema, wholeModels: wholeModels)
      self.interest = interest
      shared.interest.withLock { $0 = interest }
      // What has been saved so far is about to be fetched, and need not make the query stale again.
      shared.isTold.store(true, ordering: .releasing)
      follower.poll()
      shared.isStale.store(false, ordering: .releasing)
      shared.isTold.store(false, ordering: .releasing)
      defer { seenHeads = session.stores.map(\.cursor.head) }
      // The results are for every later reader, whichever task happens to ask first.
      let models: [T] = try CancellationWatch.$isIgnored.withValue(true) {
        try search.map { try session.search(descriptor, for: $0).map(\.model) } ?? session.fetch(descriptor)
      }
      session.check?.didFetch(models.map(Instance.init))
      return models
    }
  }

  /// Whether two descriptors are known to give the same results, although each may have a predicate of its own.
  package func selectsTheSame<T>(_ first: FetchDescriptor<T>, as second: FetchDescriptor<T>) -> Bool {
    if first == second { return true }
    var blend: FetchDescriptor<T> = first
    blend.predicate = second.predicate
    // All models that are not this context's have the key zero, and an unsaved link may lead to one of them.
    guard blend == second, session.changes.isEmpty else { return false }
    return session.using {
      guard let old = try? FetchPlan(first, in: session), let new = try? FetchPlan(second, in: session) else {
        return false
      }
      return old.isFilterExact && new.isFilterExact && old.query(.keys) == new.query(.keys)
    }
  }

  /// An unsaved change, or with no property any change to a model of the class.
  func noteChange(to type: ModelType, _ property: Property?) {
    guard let interest, !shared.isTold.load(ordering: .acquiring) || !shared.isStale.load(ordering: .acquiring),
      interest.covers(type, property) || (property == nil && type.properties.contains { interest.covers(type, $0) }),
      shared.invalidate()
    else { return }
    isChanging = true
    shared.didChange()
    isChanging = false
  }
}

extension BoundSchema {
  /// What a group of a history record has changed, with no property for insertions and deletions.
  func changes(in group: ChangeGroup, store: Int) -> [(type: ModelType, property: Property?)] {
    guard let binding = binding(ofEntity: group.entity, store: store) else { return [] }
    guard group.kind == .update else { return [(binding.type, nil)] }
    return group.properties.compactMap(binding.property(id:)).map { (binding.type, $0) }
  }
}
