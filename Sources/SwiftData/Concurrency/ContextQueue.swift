import Foundation

/// Where a context is being used and by whom, and so when it may refresh or save by itself.
final class ContextQueue {
  /// Whose code is running.
  enum Control {
    /// The program's, also in a block that it has passed to the context.
    case program
    /// That of an operation which the program has asked for.
    case operation
    /// The session's own, changing models. See ``Session/adjusting(_:)``.
    case adjustment
  }

  private enum Place {
    case mainQueue, elsewhere
    /// These two are for good.
    case executor, nowhere
  }

  weak var context: ModelContext?
  @exclusivity(unchecked) private(set) var control: Control = .program
  @exclusivity(unchecked) private(set) var autosaves: Bool = false
  /// Rises with each change that the program makes.
  @exclusivity(unchecked) private(set) var changeCount: Int = 0
  /// How many operations are under way, one inside another.
  @exclusivity(unchecked) private var depth: Int = 0
  @exclusivity(unchecked) private var place: Place = .elsewhere
  /// Set while the context is on the process's first thread, which runs no queue but the main one.
  @exclusivity(unchecked) private var mainThread: pthread_t?
  @exclusivity(unchecked) private var isAutosaveDue: Bool = false
  private lazy var autosave: Autosave = Autosave()
  private lazy var mailbox: Mailbox = Mailbox(for: context)
  private let threadCheck: ThreadCheck = ThreadCheck()

  // MARK: - Use

  @inline(__always) func using<Result>(_ body: () throws -> Result) rethrows -> Result {
    noteQueue()
    return try threadCheck.guarding {
      depth += 1
      defer { depth -= 1 }
      return try handingControl(to: control == .adjustment ? .adjustment : .operation, body)
    }
  }

  /// For a getter. It does not bring a context to the main queue, since finding that out costs more than it does.
  @inline(__always) func loading<Result>(_ body: () throws -> Result) rethrows -> Result {
    if place == .mainQueue { noteQueue() }
    return try threadCheck.guarding(body)
  }

  /// For a setter, which does so only for the first change.
  @inline(__always) func editing(isFirst: Bool, _ body: () -> Void) {
    if place == .mainQueue || isFirst { noteQueue() }
    threadCheck.guarding(body)
  }

  @inline(__always) func handingControl<Result>(to new: Control, _ body: () throws -> Result) rethrows -> Result {
    let outer: Control = control
    control = new
    defer { control = outer }
    return try body()
  }

  /// A context that was last used on the main queue refreshes there, and stops doing so when it moves on. Moving waits
  /// for a refresh that is under way, so this comes before anything else that touches the context.
  @inline(__always) private func noteQueue() {
    if mainThread != pthread_self() { checkQueue() }
  }

  private func checkQueue() {
    guard place == .mainQueue || place == .elsewhere, MainQueue.isCurrent != (place == .mainQueue) else { return }
    move(to: place == .mainQueue ? .elsewhere : .mainQueue)
  }

  private func move(to new: Place) {
    if place == .mainQueue || new == .mainQueue { mailbox.move(to: new == .mainQueue ? Mailbox.mainQueue : nil) }
    place = new
    mainThread = new == .mainQueue && Thread.isMainThread ? pthread_self() : nil
    cancelAutosave()
  }

  func belongToExecutor() {
    move(to: .executor)
  }

  /// Called on the executor's queue, where the context refreshes from then on.
  func start(on queue: DispatchQueue) {
    mailbox.move(to: queue)
  }

  /// Called when the context goes.
  func end() {
    (place, mainThread, autosaves) = (.nowhere, nil, false)
  }

  /// Takes in what others have saved, unless the context is in the middle of something.
  func refreshIfIdle() {
    guard depth == 0, let session = context?.session else { return }
    using {
      for store in session.stores.indices {
        do { try session.catchUp(with: store) } catch { session.failures.handler(error) }
      }
    }
  }

  // MARK: - Autosave

  func setAutosaves(_ isOn: Bool, hasChanges: Bool) {
    autosaves = isOn
    if isOn, hasChanges, !isAutosaveDue { scheduleAutosave() }
  }

  /// What a save changes by itself must not schedule another, or one that fails would repeat for ever.
  @inline(__always) func noteChange() {
    guard control != .adjustment else { return }
    changeCount &+= 1
    if autosaves, !isAutosaveDue { scheduleAutosave() }
  }

  func cancelAutosave() {
    guard isAutosaveDue else { return }
    isAutosaveDue = false
    autosave.cancel()
  }

  private func scheduleAutosave() {
    guard MainQueue.isCurrent, let context else { return }
    noteQueue()
    guard place == .mainQueue else { return }
    isAutosaveDue = true
    autosave.schedule(for: context)
  }

  /// Runs on the main queue.
  func performAutosave() {
    mailbox.whileOnMainQueue {
      isAutosaveDue = false
      guard autosaves, let context, context.hasChanges else { return }
      guard depth == 0 else { return scheduleAutosave() }
      do { try context.save() } catch { context.errorHandler(error) }
    }
  }
}
