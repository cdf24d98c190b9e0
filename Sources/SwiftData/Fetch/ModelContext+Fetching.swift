import Foundation
import RoostStore

extension ModelContext {
  /// The models that a descriptor selects, with current values and unsaved changes. It never writes to the store.
  ///
  /// ```swift
  /// let unread = try context.fetch(
  ///   FetchDescriptor<Book>(predicate: #Predicate { !$0.isRead }, sortBy: [SortDescriptor(\.title)]))
  /// ```
  ///
  /// A model that the context has already comes back as that same instance. Relationships load when they are first read.
  ///
  /// - Throws: ``SwiftDataError/unsupportedPredicate`` if the predicate cannot be evaluated, ``SwiftDataError/invalidValue``
  ///   if a stored value does not decode, an error of the store such as ``SwiftDataError/storeDamaged``, or
  ///   `CancellationError` if its task is cancelled.
  /// - Complexity: Usually one statement, and time for each model that it gives. Without an `#Index` the database reads the
  ///   whole table. A part that runs in memory loads every model that the rest selects, and ``explain(_:)`` names such parts.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> [T] {
    session.check?.willFetch(descriptor)
    let models: [T] = try session.using { try session.fetch(descriptor) }
    session.check?.didFetch(models.map(Instance.init))
    return models
  }

  /// The same models as ``fetch(_:)`` gives, loaded `batchSize` at a time as they are used.
  ///
  /// ```swift
  /// for book in try context.fetch(FetchDescriptor<Book>(), batchSize: 500) { print(book.title) }
  /// ```
  ///
  /// - Throws: What ``fetch(_:)`` would.
  /// - Complexity: One statement for the keys of all, and one more for each batch that is used.
  public func fetch<T: PersistentModel>(_ descriptor: FetchDescriptor<T>, batchSize: Int) throws
    -> FetchResultsCollection<T>
  {
    session.check?.willFetch(descriptor, refusedAs: "A fetch in batches")
    return try session.using {
      let matches: [Match] = try session.matches(for: descriptor)
      session.check?.didFetch(matches.compactMap { session.registeredInstance(for: $0.identifier) })
      return FetchResultsCollection(
        matches, batchSize: max(batchSize, 1), plan: try FetchPlan(descriptor, in: session), session: session)
    }
  }

  /// How many models ``fetch(_:)`` would give, without loading them.
  ///
  /// ```swift
  /// let unread = try context.fetchCount(FetchDescriptor<Book>(predicate: #Predicate { !$0.isRead }))
  /// ```
  ///
  /// - Throws: What ``fetch(_:)`` would.
  /// - Complexity: Usually one statement. It loads models only for a part of the predicate that runs in memory.
  public func fetchCount<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> Int {
    session.check?.willFetch(descriptor)
    return try session.using { try session.count(descriptor) }
  }

  /// The identifiers of the models that ``fetch(_:)`` would give, without loading them.
  ///
  /// ```swift
  /// let ids = try context.fetchIdentifiers(FetchDescriptor<Book>())
  /// ```
  ///
  /// Unlike models, they can be sent to another actor.
  ///
  /// - Throws: What ``fetch(_:)`` would.
  /// - Complexity: As ``fetchCount(_:)``, and time for each identifier.
  public func fetchIdentifiers<T: PersistentModel>(_ descriptor: FetchDescriptor<T>) throws -> [PersistentIdentifier] {
    session.check?.willFetch(descriptor, refusedAs: descriptor.sortBy.isEmpty ? nil : "A sorted fetch of identifiers")
    return try session.using {
      try session.customAnswer(to: descriptor) { try $0.fetchIdentifiers($1) }
        ?? session.matches(for: descriptor).map(\.identifier)
    }
  }

  /// The same as ``fetchIdentifiers(_:)``. Identifiers are small, so they all come in one batch.
  public func fetchIdentifiers<T: PersistentModel>(
    _ descriptor: FetchDescriptor<T>, batchSize: Int
  ) throws -> FetchResultsCollection<PersistentIdentifier> {
    session.check?.willFetch(descriptor, refusedAs: "A fetch in batches")
    return FetchResultsCollection(try fetchIdentifiers(descriptor))
  }

  /// Calls `block` with each model that ``fetch(_:)`` would give, holding only a batch of them at a time.
  ///
  /// The block may change models and save. Changes that it leaves unsaved stay pending, and keep their models in
  /// memory, whatever `allowEscapingMutations` says.
  ///
  /// ```swift
  /// try context.enumerate(FetchDescriptor<Book>(), batchSize: 1_000) { total += $0.pages }
  /// ```
  ///
  /// - Throws: What ``fetch(_:)`` would, or what `block` threw.
  /// - Complexity: One statement for the keys of all, and one more for each batch.
  public func enumerate<T: PersistentModel>(
    _ fetch: FetchDescriptor<T>, batchSize: Int = 5000, allowEscapingMutations: Bool = false,
    block: (_ model: T) throws -> Void
  ) throws {
    session.check?.willFetch(fetch)
    try session.using {
      let plan = try FetchPlan(fetch, in: session)
      let matches: [Match] = try session.matches(for: fetch)
      for start in stride(from: 0, to: matches.count, by: max(batchSize, 1)) {
        var batch: [Instance] = try session.load(matches[start...].prefix(max(batchSize, 1)), of: plan.binding)
          .compactMap(\.instance).reversed()
        try session.prefetch(plan.prefetches, for: batch)
        session.check?.didFetch(batch)
        // Each is let go once it has had its turn, in which it may have loaded a large value.
        while let instance = batch.popLast() {
          guard instance.status != .removed else { continue }
          try session.queue.handingControl(to: .program) { try block(unsafeDowncast(instance.object, to: T.self)) }
          if batch.isEmpty || session.trimmer.isOverweight { session.trimmer.trimIfNeeded(session) }
        }
      }
    }
  }
}
