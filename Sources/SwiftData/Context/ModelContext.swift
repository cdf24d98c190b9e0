import Foundation
import RoostStore

/// Fetches models, tracks changes to them, and saves those changes together.
///
/// ```swift
/// let context = ModelContext(container)
/// context.insert(Trip(name: "Lisbon"))
/// try context.save()
/// ```
///
/// A context has one instance for each row. Use it, and its models, from one thread at a time.
public class ModelContext: CustomDebugStringConvertible, Equatable, SendableMetatype {
  /// Which clashes make a save throw. An addition to Apple's API.
  public struct ConflictPolicy: OptionSet, Hashable, Sendable {
    public let rawValue: Int

    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// A new model with a unique key that is taken throws ``SwiftDataError/uniquenessConflict``, and is no upsert.
    public static let throwOnUniquenessConflict: ConflictPolicy = ConflictPolicy(rawValue: 1)
    /// An edit to an attribute or a to-one that another context has saved since throws ``SwiftDataError/mergeConflict``,
    /// and so does an edit against a deletion, either way round.
    public static let throwOnMergeConflict: ConflictPolicy = ConflictPolicy(rawValue: 2)
  }

  let session: Session

  /// Creates a context that does not save by itself.
  public convenience init(_ container: ModelContainer) {
    self.init(core: container.core)
  }

  /// - Parameter failures: Another context's, if this one works on its behalf.
  init(core: ContainerCore, failures: Failures? = nil) {
    session = Session(core: core, failures: failures)
    session.queue.context = self
    session.tellCustomStores { $0.initializeState(for: $1) }
  }

  deinit {
    session.orphan()
    session.tellCustomStores { $0.invalidateState(for: $1) }
  }

  /// The container whose stores the context uses.
  public var container: ModelContainer { session.core.container }

  /// Whether the context saves by itself soon after a change that is made on the main actor.
  public var autosaveEnabled: Bool {
    get { session.queue.autosaves }
    set { session.queue.setAutosaves(newValue, hasChanges: hasChanges) }
  }

  /// Records the context's changes, so that they can be undone and redone, also after a save.
  ///
  /// A rollback and a transaction that throws forget what has been recorded.
  public var undoManager: UndoManager? {
    get { session.undo?.manager }
    set { if newValue !== undoManager { session.undo = newValue.map { UndoRecorder(manager: $0, session: session) } } }
  }

  /// Stands in the history of the context's saves.
  public var author: String? {
    get { session.settings.author }
    set { session.settings.author = newValue }
  }

  /// Which clashes make a save throw; by default, none. An addition to Apple's API.
  public var conflictPolicy: ConflictPolicy {
    get { session.settings.conflictPolicy }
    set {
      session.check?.checker.noteAddition()
      session.settings.conflictPolicy = newValue
    }
  }

  /// Hears of errors that cannot be thrown: a relationship that fails to load, a failed autosave, and changes that are
  /// still unsaved when the context or the process ends. An addition to Apple's API.
  public var errorHandler: @Sendable (any Error) -> Void {
    get { session.failures.handler }
    set {
      session.check?.checker.noteAddition()
      session.failures.handler = newValue
      session.changes.renewExitReport()
    }
  }

  /// Whether there is anything to save.
  public var hasChanges: Bool { !session.changes.isEmpty }

  /// The models that have been inserted and not saved, including any that have been deleted since.
  public var insertedModelsArray: [any PersistentModel] {
    session.changes.models.filter { $0.status == .inserted }.map(\.model)
  }

  /// The saved models that have been edited since.
  public var changedModelsArray: [any PersistentModel] {
    session.changes.models.filter { $0.status == .saved && !$0.isDeleted }.map(\.model)
  }

  /// The models that the next save deletes, with all that their deletion cascades to.
  public var deletedModelsArray: [any PersistentModel] {
    session.cascades.close(reaching: nil)
    return session.changes.models.filter(\.isDeleted).map(\.model)
  }

  /// Adds a model, and all the new models that it is linked to, for the next save to store.
  ///
  /// A model that was saved to another store, by a context that has gone, counts as new.
  ///
  /// ```swift
  /// context.insert(Book(title: "Emma"))
  /// try context.save()
  /// ```
  ///
  /// Inserting a model twice is harmless. If its unique key is taken, the save updates the row that has it.
  ///
  /// - Complexity: Time for each new model that it reaches. Nothing is written yet.
  public func insert<T: PersistentModel>(_ model: T) {
    let instance: Instance = Instance(model).resolved
    session.check?.isAsked(toInsert: instance)
    if instance.status == .saved { instance.session?.relinquish(instance, to: session) }
    if instance.status == .unmanaged {
      session.changing { session.insert(instance) }
    } else if instance.status == .removed {
      session.changing { session.reinsert(instance, as: nil) }
    } else if instance.session !== session {
      session.failures.report(
        SwiftDataError.modelValidationFailure.because(
          "A \(instance.type.name) of another context was inserted.",
          remedy: "Roll back, and use this context's instance, which model(for:) gives, or a copy.",
          models: [instance.identifier]))
    }
  }

  /// Marks a model, and all that its delete rules cascade to, for the next save to delete.
  ///
  /// For a model of another context, it marks this context's instance of the same row.
  ///
  /// ```swift
  /// context.delete(book)
  /// try context.save()
  /// ```
  ///
  /// Fetches skip it from now on, and other models keep their links to it until the save. That is also when `.deny` throws.
  ///
  /// - Complexity: Time for each loaded model that it cascades to. The save deletes the others in SQL.
  public func delete<T: PersistentModel>(_ model: T) {
    let asked = Instance(model)
    let instance: Instance = asked.resolved
    asked.watch?.noteThat(asked, is: "deleted")
    session.changing {
      guard instance.session !== session else { return session.cascades.delete(instance) }
      guard instance.status == .saved else { return }
      do {
        if let own = try session.instance(for: instance.identifier) { session.cascades.delete(own) }
      } catch {
        session.failures.report(error)
      }
    }
  }

  /// The model that an identifier names, loaded if need be.
  ///
  /// If there is no such row, the result is a placeholder: it has default values and no `modelContext`.
  ///
  /// ```swift
  /// let book = context.model(for: id) as? Book
  /// ```
  ///
  /// - Complexity: One statement, or none if the context has the model.
  public func model(for persistentModelID: PersistentIdentifier) -> any PersistentModel {
    if let instance = existingInstance(for: persistentModelID) { return instance.model }
    let type: ModelType? = session.schema.entities.first { $0.type.name == persistentModelID.entityName }?.type
    return (type ?? ModelType.of(MissingModel.self)).makePlaceholder(persistentModelID).model
  }

  func existingInstance(for identifier: PersistentIdentifier) -> Instance? {
    do {
      return try session.using { try session.instance(for: identifier) }
    } catch {
      session.failures.handler(error)
      return nil
    }
  }

  /// The model that an identifier names, if the context has it in memory.
  public func registeredModel<T: PersistentModel>(for persistentModelID: PersistentIdentifier) -> T? {
    session.registeredInstance(for: persistentModelID)?.object as? T
  }

  /// Writes all changes in one transaction, which is on the disk when this returns.
  ///
  /// ```swift
  /// book.isRead = true
  /// try context.save()
  /// ```
  ///
  /// It writes only the properties that have changed, so other contexts' edits to the rest stay.
  ///
  /// - Throws: A ``SwiftDataError`` whose ``SwiftDataError/identifiers`` are the models at fault, such as
  ///   ``SwiftDataError/modelValidationFailure`` for a broken rule, or ``SwiftDataError/storeLocked``. The changes are then
  ///   still pending. Nothing has been stored unless the commit itself failed, and saving again stores nothing twice.
  /// - Complexity: Time for each changed model, and one wait for the disk. Many changes in one save are thus far quicker
  ///   than a save for each.
  public func save() throws {
    NotificationCenter.default.postFromAnyQueue(name: Self.willSave, object: self)
    postDidSave(
      try session.using {
        defer { session.finishCustomWrite() }
        return try SaveAttempt.save(session)
      })
  }

  /// Runs `block` holding the write lock, and then saves.
  ///
  /// Models are up to date when the block starts, and no one else can save until it ends. Saves and batch operations
  /// inside it become final only at its end. If it throws, the store and the context return to how they were.
  ///
  /// ```swift
  /// try context.transaction { counter.count += 1 }
  /// ```
  ///
  /// - Throws: What `block` threw, or what ``save()`` would.
  /// - Complexity: As ``save()``. Other writers wait for as long as `block` runs, so keep it short.
  public func transaction(block: () throws -> Void) throws {
    try holdingNotifications {
      try session.using {
        func work() throws {
          try block()
          try save()
        }
        try session.transaction { try session.check?.runTransaction(work) ?? work() }
        session.finishCustomWrite()
      }
    }
  }

  /// Runs a ``transaction(block:)``, and runs it again if the store was locked for too long or the work was interrupted. An addition to Apple's API.
  ///
  /// ```swift
  /// try context.transaction(attempts: 5) { counter.count += 1 }
  /// ```
  public func transaction(attempts: Int, block: () throws -> Void) throws {
    session.check?.checker.noteAddition()
    for _ in 1..<max(attempts, 1) {
      do {
        return try transaction(block: block)
      } catch SwiftDataError.storeLocked {
        continue
      } catch SwiftDataError.storeInterrupted where session.stores.count == 1 {
        // Of several stores, one may have committed.
        continue
      }
    }
    try transaction(block: block)
  }

  /// Takes back all unsaved changes, in the instances that the program holds too.
  ///
  /// ```swift
  /// book.title = "Draft"
  /// context.rollback()  // book.title is what it was
  /// ```
  ///
  /// - Complexity: Time for each changed model.
  public func rollback() {
    session.check?.willRollBack()
    session.using { Rollback(session: session).discardAll() }
  }

  /// Follows the cascades of deleted models through links that have been made since.
  public func processPendingChanges() {
    session.using { session.cascades.review() }
  }

  /// The context's stores, and how many changes it has to save.
  public var debugDescription: String {
    let pending: [Instance] = session.changes.models
    let deleted: Int = pending.count(where: \.isDeleted)
    let inserted: Int = pending.count { $0.status == .inserted && !$0.isDeleted }
    return "ModelContext on \(session.core.configurations.map(\.name).joined(separator: ", ")): "
      + "\(inserted) inserted, \(pending.count - inserted - deleted) changed, \(deleted) deleted"
  }

  /// Contexts are equal if they are the same context.
  public static func == (lhs: ModelContext, rhs: ModelContext) -> Bool { lhs === rhs }

  /// Set inside a transaction, whose saves are not news until it commits.
  var heldNotifications: [[SaveRecord]]?
}

@available(*, unavailable, message: "a context cannot be shared across concurrency domains; share the container")
extension ModelContext: Sendable {}

/// What ``ModelContext/model(for:)`` gives for an identifier whose class the schema lacks.
@Model final class MissingModel {
  init() {}
}
