import Observation
import RoostStore
import Synchronization

/// Counts the times that new transactions have arrived in a container's stores, from any context or process.
///
/// Observe ``eventCounter``, and when it changes call ``ModelContext/fetchHistory(_:)`` with the last token you saw.
public final class HistoryObserver: Observable, @unchecked Sendable {
  /// The container whose stores it watches.
  public let modelContainer: ModelContainer
  /// The classes whose changes count, subclasses included; none means all.
  public let observedModels: [any PersistentModel.Type]
  /// The authors whose transactions count; none means all.
  public let authors: Set<String>

  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let count: Atomic<Int> = Atomic(0)
  private var follower: HistoryFollower?

  /// - Parameters:
  ///   - historyTokens: By store identifier, the transactions after which to count; by default, those from now on.
  ///   - isolation: Where ``eventCounter`` changes. Without an actor, that is on a queue of the observer's own.
  public init(
    historyTokens: [String: any HistoryToken]? = nil, observedModels: [any PersistentModel.Type] = [],
    authors: Set<String> = [],
    modelContainer: ModelContainer, isolation: isolated (any Actor)? = #isolation
  ) throws {
    self.modelContainer = modelContainer
    self.observedModels = observedModels
    self.authors = authors
    let schema: BoundSchema = modelContainer.core.bound
    let observed: [EntityBinding] = observedModels.flatMap { schema.family(of: ModelType.of($0)) }
    let starts: [Moment?] = schema.stores.map { (historyTokens?[$0.identifier] as? DefaultHistoryToken)?.moment }
    let actor: (any Actor)? = isolation
    follower = try HistoryFollower(schema.stores, after: starts) { store, records in
      records.contains { record in
        guard let record else { return true }
        let isObserved: Bool = record.groups.contains { group in
          observed.contains { $0.id == group.entity && $0.storeIndex == store }
        }
        return (authors.isEmpty || record.author.map(authors.contains) == true)
          && (observedModels.isEmpty || isObserved)
      }
    } tell: { [weak self, weak actor, isIsolated = actor != nil] in
      if let actor {
        schedule(on: actor) { [weak self] in self?.countEvent() }
      } else if !isIsolated {
        self?.countEvent()
      }
    }
  }

  /// Rises when transactions that count have arrived. A burst of them may raise it only once.
  public var eventCounter: Int {
    registrar.access(self, keyPath: \.eventCounter)
    return count.load(ordering: .acquiring)
  }

  private func countEvent() {
    // Whoever is told on another thread must find the new count there.
    count.add(1, ordering: .releasing)
    registrar.withMutation(of: self, keyPath: \.eventCounter) {}
  }
}
