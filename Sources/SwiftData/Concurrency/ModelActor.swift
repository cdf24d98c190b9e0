import Foundation

/// An actor with a context of its own. Adopt it with the ``ModelActor()`` macro.
///
/// Its work runs on a serial queue, so a long fetch or save holds up neither the main thread nor other tasks.
public protocol ModelActor: Actor {
  /// The container whose stores the actor uses.
  nonisolated var modelContainer: ModelContainer { get }
  /// Runs the actor's work, and holds its context.
  nonisolated var modelExecutor: any ModelExecutor { get }
}

extension ModelActor {
  public nonisolated var unownedExecutor: UnownedSerialExecutor {
    guard let executor = modelExecutor as? any SerialExecutor else {
      preconditionFailure("The modelExecutor of a ModelActor must be a SerialModelExecutor.")
    }
    return executor.asUnownedSerialExecutor()
  }

  /// The actor's context.
  public var modelContext: ModelContext { modelExecutor.modelContext }

  /// The model that an identifier names, or nil if there is none of that class.
  public subscript<T: PersistentModel>(id: PersistentIdentifier, as as: T.Type) -> T? {
    modelContext.existingInstance(for: id)?.object as? T
  }
}

/// An executor that has a context.
public protocol ModelExecutor: Executor {
  /// The context, which only the executor's jobs may use.
  var modelContext: ModelContext { get }
}

/// A ``ModelExecutor`` that runs one job at a time.
public protocol SerialModelExecutor: ModelExecutor, SerialExecutor {}

/// Runs a model actor's jobs on a queue of its own, where its context also takes in other contexts' saves.
public class DefaultSerialModelExecutor: SerialModelExecutor, @unchecked Sendable {
  public let modelContext: ModelContext
  private let queue: DispatchQueue = DispatchQueue(label: "roost.model-actor")
  private var hasStarted: Bool = false

  /// Takes over a context, which nothing else may use from then on.
  public init(modelContext: ModelContext) {
    self.modelContext = modelContext
    modelContext.session.queue.belongToExecutor()
  }

  /// Runs a job of the actor on the executor's own queue.
  public func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    queue.async { [self] in
      // Until the first job, the actor's initialiser may be using the context on its caller's thread.
      if !hasStarted { modelContext.session.queue.start(on: queue) }
      hasStarted = true
      job.runSynchronously(on: asUnownedSerialExecutor())
    }
  }

  public func asUnownedSerialExecutor() -> UnownedSerialExecutor {
    UnownedSerialExecutor(ordinary: self)
  }

  public func checkIsolated() {
    dispatchPrecondition(condition: .onQueue(queue))
  }
}

/// Runs `body` on an actor soon.
func schedule(on actor: any Actor, _ body: @escaping @Sendable () -> Void) {
  Task { await run(on: actor, body) }
}

private func run(on actor: isolated any Actor, _ body: @Sendable () -> Void) {
  body()
}
