import RoostStore

/// A model that a fetch found. It need not be loaded.
struct Match {
  unowned(unsafe) let binding: EntityBinding
  /// Its ``Instance/rowKey``.
  let key: Key
  var instance: Instance?

  var identifier: PersistentIdentifier { instance?.identifier ?? binding.identifier(key: key) }
  /// Tells it from the other matches of its table, also if it has no key yet.
  var identity: Int64 { key != 0 ? key : -Int64(instance.map { Int(bitPattern: $0.id) } ?? 0) }
}

extension Match {
  init(_ instance: Instance, in session: Session) {
    self.init(binding: session.binding(of: instance), key: instance.rowKey, instance: instance)
  }
}

extension Session {
  /// Stops a cursor once it has given enough.
  private struct Enough: Error {}

  func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
    trimmer.trimIfNeeded(self)
    try consultCustomStore(about: descriptor)
    let isStoreEnough: Bool = changes.isEmpty || !descriptor.includePendingChanges
    let plain: PlainFetch? = isStoreEnough ? PlainFetch(descriptor, in: schema) : nil
    if let plain, let known = schema.plainFetches[plain] {
      do {
        return Array(unchecked: try fetchStored(known.query, plain.arguments, from: known.binding, omitting: []))
      } catch let error as StoreError where error.kind == .queryTooComplex {}
    }
    let plan = try FetchPlan(descriptor, in: self)
    var objects: [AnyObject] = []
    try retryingInMemory(plan) { plan in
      if plan.runsWhollyInSQL, isStoreEnough {
        let (query, arguments): (Query, [Value]) = plan.query(plan.rows, page: (plan.offset, plan.limit))
        objects = try fetchStored(query, arguments, from: plan.binding, omitting: plan.omitted)
        if plain != nil, let form = PlainFetch(descriptor, translatedAs: plan) {
          schema.plainFetches.keep(KeptQuery(plan), for: form)
        }
      } else {
        objects = try matches(for: descriptor, plan, loading: true).compactMap { $0.instance?.object }
      }
    }
    try followLinks(of: objects, for: plan)
    return Array(unchecked: objects)
  }

  private func followLinks(of objects: [AnyObject], for plan: FetchPlan) throws {
    var instances: [Instance] { objects.map { Instance($0, in: plan.binding.type) } }
    if let audit = RelativeAudit(of: plan, in: self), try audit.findsStaleInstances(from: instances) {
      try refreshAfterOutsideEdit(in: plan.binding.storeIndex)
    }
    if !plan.prefetches.isEmpty { try prefetch(plan.prefetches, for: instances) }
  }

  /// The usual case: the store does it all. Code that was generic over the class would look up metadata for each row.
  func fetchStored(
    _ query: Query, _ arguments: [Value], from binding: EntityBinding, omitting omitted: [Int]
  ) throws -> [AnyObject] {
    let store: Int = binding.storeIndex
    let table: SessionTable = table(binding.table)
    let wasEmpty: Bool = !holdsInstances(of: store)
    var objects: [AnyObject] = []
    var audit = FilterAudit(query, omitting: omitted, in: stores[store].store)
    let head: Head = try read(query, arguments, in: store) {
      objects.append(try instance(from: $0, in: table, omitting: omitted, auditing: &audit).object)
    }
    let cursor: StoreCursor = stores[store].cursor
    if wasEmpty { cursor.move(to: head) }
    guard cursor.head != head || audit.hasSuspects else { return objects }
    try settle(audit, in: store, at: head)
    return objects.filter { Instance(known: $0, stateOffset: table.stateOffset).status == .saved }
  }

  @inline(__always)
  private func instance(
    from row: Row, in table: SessionTable, omitting omitted: [Int], auditing audit: inout FilterAudit
  )
    throws -> Instance
  {
    let key: Key = try table.key(of: row)
    guard let known = table.instance(for: key) else { return try load(row, key: key, in: table, omitting: omitted) }
    try audit.compare(row, with: known, in: table)
    return known
  }

  /// Catches up with a fetch's rows. If history does not explain them, any row may have been edited in SQL.
  private func settle(_ audit: FilterAudit, in store: Int, at head: Head) throws {
    try catchUp(with: store, to: head)
    // Past the head, the instances are newer than the rows were.
    if stores[store].cursor.head == head, audit.findsStaleInstances() { try refreshAfterOutsideEdit(in: store) }
  }

  func refreshAfterOutsideEdit(in store: Int) throws {
    try adjusting { try Refresh(self, store: store, author: .others).takeEverything() }
  }

  /// The models that a descriptor selects, without loading more of them than it takes to tell.
  func matches<T: PersistentModel>(for descriptor: FetchDescriptor<T>, includingSubclasses: Bool = true) throws
    -> [Match]
  {
    try consultCustomStore(about: descriptor)
    var plan = try FetchPlan(descriptor, in: self)
    plan.includesSubclasses = includingSubclasses
    return try retryingInMemory(plan) { try matches(for: descriptor, $0, loading: false) }
  }

  func count<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> Int {
    var unsorted: FetchDescriptor<T> = descriptor
    unsorted.sortBy = []
    if let count = try customAnswer(to: descriptor, { try $0.fetchCount($1) }) { return count }
    try consultCustomStore(about: unsorted)
    let plan = try FetchPlan(unsorted, in: self)
    return try count(plan) { try matches(for: unsorted, $0, loading: false) }
  }

  /// For a plan that takes in unsaved changes.
  func count(_ plan: FetchPlan) throws -> Int {
    try count(plan) { try mergedMatches($0, loading: false) }
  }

  private func count(_ plan: FetchPlan, inMemory find: (FetchPlan) throws -> [Match]) throws -> Int {
    try retryingInMemory(plan) { plan in
      guard plan.isFilterExact else { return try find(plan).count }
      if !changes.isEmpty { try catchUp(with: plan.binding.storeIndex) }
      let question: RunningTotals.Question = plan.question()
      var total: Int = try countSaved(plan)
      total += try addInsertions(to: 0, basis: 0, asking: question, in: plan) { count, _ in count += 1 }
      return min(max(total - plan.offset, 0), plan.limit ?? .max)
    }
  }

  private func countSaved(_ plan: FetchPlan) throws -> Int {
    let affected: AffectedModels? = try AffectedModels(by: plan, in: self, scope: .saved)
    var total: Int = try failures.throwingReports {
      try affected?.candidates.count { try plan.matches($0.object) } ?? 0
    }
    if affected?.isNarrowed == true {
      // There are too many edited rows to name in each statement, and few that match.
      var unpaged: FetchPlan = plan
      (unpaged.offset, unpaged.limit) = (0, nil)
      return try total + storedMatches(unpaged, loading: false, without: affected).count
    }
    let (query, arguments): (Query, [Value]) = plan.excluding(affected).query(.count)
    let head: Head = try read(query, arguments, in: plan.binding.storeIndex) { total += Int($0[0].integer ?? 0) }
    try catchUp(with: plan.binding.storeIndex, to: head)
    return total
  }

  /// A query may be too deep for the database, or meet a row on which the predicate throws. Memory then decides.
  func retryingInMemory<Result>(_ plan: FetchPlan, _ body: (FetchPlan) throws -> Result) throws -> Result {
    do {
      return try body(plan)
    } catch let error as StoreError where error.kind == .queryTooComplex {
      return try SwiftDataError.translating { try body(plan.inMemory) }
    }
  }

  // MARK: - Merging with memory

  func matches<T: PersistentModel>(for descriptor: FetchDescriptor<T>, _ plan: FetchPlan, loading: Bool) throws
    -> [Match]
  {
    try catchUp(with: plan.binding.storeIndex)
    // What memory evaluates may read a relationship, and one that fails to load must not pass for empty.
    return try failures.throwingReports {
      guard !plan.includesPending, !changes.isEmpty, !plan.runsWhollyInSQL else {
        return try mergedMatches(plan, loading: loading)
      }
      let keys: [Match] = try evaluating(plan) { helper in
        var own = try FetchPlan(descriptor, in: helper)
        own.includesSubclasses = plan.includesSubclasses
        return try helper.retryingInMemory(own) { try helper.matches(for: descriptor, $0, loading: false) }
      }
      return loading ? try load(keys[...], of: plan.binding) : keys
    }
  }

  /// Lends a session whose instances show what the plan is to see. If that is the stored values and there are unsaved
  /// changes, a context without any works on this one's behalf.
  func evaluating<Result>(_ plan: FetchPlan, _ body: (Session) throws -> Result) throws -> Result {
    guard !plan.includesPending, !changes.isEmpty else { return try body(self) }
    guard !plan.translator.comparesInstances else {
      throw SwiftDataError.unsupportedPredicate.because(
        "A predicate that runs partly in memory compares with a model, and is to leave out unsaved changes.",
        remedy: "Compare the models' persistentModelID, or save first.")
    }
    let store: Int = plan.binding.storeIndex
    let context = ModelContext(core: core, failures: failures)
    return try withExtendedLifetime(context) {
      try context.session.stores[store].within(stores[store].transaction) { try body(context.session) }
    }
  }

  /// The matches that ``evaluating(_:_:)`` has given, with this session's instances and what the plan prefetches.
  func matchesHere(_ matches: [Match], following plan: FetchPlan) throws -> [Match] {
    let areOwn: Bool = matches.allSatisfy { $0.instance?.session === self }
    let loaded: [Match] =
      try areOwn ? matches : load(matches.map { Match(binding: $0.binding, key: $0.key) }[...], of: plan.binding)
    if !plan.prefetches.isEmpty { try prefetch(plan.prefetches, for: loaded.compactMap(\.instance)) }
    return loaded
  }

  func mergedMatches(_ plan: FetchPlan, loading: Bool) throws -> [Match] {
    let affected: AffectedModels? = try AffectedModels(by: plan, in: self)
    var stored: [Match] = try storedMatches(plan, loading: loading || plan.ordering == nil, without: affected)
    if affected == nil, plan.runsWhollyInSQL { return stored }
    var unsaved: [Match] = try (affected?.candidates ?? []).filter { try plan.matches($0.object) }.map {
      Match($0, in: self)
    }
    if plan.ordering == nil {
      var watch: CancellationWatch? = writer.isWriting ? nil : CancellationWatch()
      try stored.sort {
        try watch?.check()
        return try precedes($0, $1, in: plan)
      }
    }
    if !plan.orders.isEmpty { try unsaved.sort { try precedes($0, $1, in: plan) } }
    return plan.page(of: try merge(unsaved.prefix(plan.extent ?? .max), into: stored, in: plan))
  }

  private func storedMatches(_ plan: FetchPlan, loading: Bool, without affected: AffectedModels?) throws -> [Match] {
    var matches: [Match] = []
    matches.reserveCapacity(min(plan.extent ?? 0, 256))
    for range in plan.ranges where matches.count < plan.extent ?? .max {
      try addStoredMatches(of: plan.narrowed(to: range), to: &matches, loading: loading, without: affected)
    }
    return matches
  }

  /// Without `loading`, a model that a filter in memory has needed is let go again.
  private func addStoredMatches(
    of plan: FetchPlan, to matches: inout [Match], loading: Bool, without affected: AffectedModels?
  ) throws {
    let table: SessionTable = table(plan.binding.table)
    let omitted: [Int] = plan.runsWhollyInSQL ? plan.omitted : []
    let extent: Int? = plan.ordering == nil ? nil : plan.extent
    let needsModels: Bool = loading || !plan.isFilterExact
    let (query, arguments): (Query, [Value]) = plan.storedQuery(needsModels ? plan.rows : .keys, without: affected)
    var audit = FilterAudit(query, omitting: omitted, in: stores[plan.binding.storeIndex].store)
    // A row that is saved between the statements for two ranges can be in both.
    let earlier = Set<Key>(matches.map(\.key))
    let (isFilterExact, isAffected): (Bool, Bool) = (plan.isFilterExact, affected != nil)
    do {
      try read(query, arguments, in: plan.binding.storeIndex) { row in
        let key: Key = try table.key(of: row)
        if isAffected && affected?.contains(key: key) == true || earlier.contains(key) { return }
        if !isFilterExact { trimmer.trimIfNeeded(self) }
        let instance: Instance? =
          needsModels ? try instance(from: row, in: table, omitting: omitted, auditing: &audit) : nil
        if !isFilterExact, let instance, try !plan.matches(instance.object) { return }
        matches.append(Match(binding: try table.binding(of: row), key: key, instance: loading ? instance : nil))
        if matches.count == extent { throw Enough() }
      }
    } catch is Enough {}
    if audit.hasSuspects {
      let store: Int = plan.binding.storeIndex
      try settle(audit, in: store, at: SwiftDataError.translating { try stores[store].reader.head() })
    }
  }

  /// Finds each unsaved model's place by bisection, so that few stored ones have to be looked at.
  private func merge(_ unsaved: ArraySlice<Match>, into stored: [Match], in plan: FetchPlan) throws -> [Match] {
    guard !unsaved.isEmpty else { return stored }
    var merged: [Match] = []
    var next: Int = 0
    for match in unsaved {
      var (low, high): (Int, Int) = (next, stored.count)
      while low < high {
        let middle: Int = (low + high) / 2
        if try precedes(match, stored[middle], in: plan) { high = middle } else { low = middle + 1 }
      }
      merged += stored[next..<low]
      merged.append(match)
      next = low
    }
    return merged + stored[next...]
  }

  /// Ties follow the keys, which new models will get after all others.
  private func precedes(_ first: Match, _ second: Match, in plan: FetchPlan) throws -> Bool {
    if !plan.orders.isEmpty, let left = try instance(of: first), let right = try instance(of: second) {
      let order: Int = plan.orders.compare(left, right)
      if order != 0 { return order < 0 }
    }
    return first.key != 0 && (second.key == 0 || first.key < second.key)
  }

  func instance(of match: Match) throws -> Instance? {
    try match.instance ?? instance(key: match.key, of: match.binding)
  }

  /// The matches with their instances, loaded in one statement. Those whose rows have gone since are left out.
  func load(_ matches: ArraySlice<Match>, of binding: EntityBinding) throws -> [Match] {
    let table: SessionTable = table(binding.table)
    let loaded: [Instance] = try load(
      matches.filter { $0.instance == nil && table.instances[$0.key] == nil }.map(\.key), of: binding)
    return withExtendedLifetime(loaded) {
      matches.compactMap { match in
        (match.instance ?? table.instance(for: match.key)).map {
          Match(binding: match.binding, key: match.key, instance: $0)
        }
      }
    }
  }
}
