import Foundation

/// Says which models to fetch, and in what order.
///
/// ```swift
/// var recent = FetchDescriptor<Trip>(predicate: #Predicate { $0.year > 2020 }, sortBy: [SortDescriptor(\.name)])
/// recent.fetchLimit = 20
/// ```
///
/// The result is what filtering, sorting and slicing the models in Swift would give, unsaved changes included.
public struct FetchDescriptor<T: PersistentModel>: @unchecked Sendable {
  /// Which models to fetch; nil for all.
  public var predicate: Predicate<T>?
  /// The order. Strings sort naturally unless a comparator says otherwise, and ties follow the order of insertion.
  public var sortBy: [SortDescriptor<T>]
  /// The most models to fetch. Nil and zero mean no limit.
  public var fetchLimit: Int?
  /// How many models to skip.
  public var fetchOffset: Int? = 0
  /// Whether unsaved changes count. If not, the stored values decide which models come, and in what order.
  public var includePendingChanges: Bool = true
  /// The attributes to load now; none means all. A model loads the others when one of them is first read.
  public var propertiesToFetch: [PartialKeyPath<T>] {
    get { attributePaths.compactMap { $0 as? PartialKeyPath<T> } }
    set { attributePaths = newValue }
  }
  /// The relationships to load for all fetched models together, with one statement each.
  public var relationshipKeyPathsForPrefetching: [PartialKeyPath<T>] {
    get { prefetchPaths.compactMap { $0 as? PartialKeyPath<T> } }
    set { prefetchPaths = newValue }
  }

  // Even an empty array of a generic type costs a look-up of its metadata at each use.
  private(set) var attributePaths: [AnyKeyPath] = []
  private(set) var prefetchPaths: [AnyKeyPath] = []

  /// Creates a descriptor without a limit.
  public init(predicate: Predicate<T>? = nil, sortBy: [SortDescriptor<T>] = []) {
    self.predicate = predicate
    self.sortBy = sortBy
  }
}

/// Predicates cannot be compared, so two descriptors are equal only if they hold copies of the same one.
extension FetchDescriptor: Equatable {
  public static func == (lhs: FetchDescriptor, rhs: FetchDescriptor) -> Bool {
    lhs.predicate.map { $0.variable.key } == rhs.predicate.map { $0.variable.key } && lhs.sortBy == rhs.sortBy
      && lhs.fetchLimit == rhs.fetchLimit && lhs.fetchOffset == rhs.fetchOffset
      && lhs.includePendingChanges == rhs.includePendingChanges && lhs.propertiesToFetch == rhs.propertiesToFetch
      && lhs.relationshipKeyPathsForPrefetching == rhs.relationshipKeyPathsForPrefetching
  }
}
