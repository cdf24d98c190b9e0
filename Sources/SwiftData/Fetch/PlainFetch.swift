import Foundation
import RoostStore

/// A fetch that only compares attributes and identifiers with values, and sorts by attributes, as most do.
///
/// The query for such a fetch does not depend on the values, so it is translated once. Later fetches of the same shape
/// only collect their values, which takes a fraction of the time.
struct PlainFetch {
  /// Literal key paths are made once, so their identities stand for them.
  private(set) var shape: [Int] = []
  private(set) var arguments: [Value] = []
  private var keyPaths: [AnyKeyPath] = []
  /// Those that are sorted by, or compared with a scalar.
  private var scalarPaths: [AnyKeyPath] = []
  private unowned(unsafe) let schema: BoundSchema
  /// Key paths are only wanted the first time.
  private let keepsKeyPaths: Bool

  /// An initialiser owns its arguments unless it says otherwise, and copying a generic descriptor shows in a lookup's time.
  init?<T: PersistentModel>(
    _ descriptor: __shared FetchDescriptor<T>, in schema: __shared BoundSchema, keepingKeyPaths: Bool = false
  ) {
    guard descriptor.attributePaths.isEmpty, descriptor.prefetchPaths.isEmpty else { return nil }
    (self.schema, keepsKeyPaths) = (schema, keepingKeyPaths)
    shape.reserveCapacity(8)
    add(ObjectIdentifier(T.self))
    if let expression = descriptor.predicate?.expression {
      guard addCondition(expression) else { return nil }
    }
    // In generic code `isEmpty` looks up a conformance, and `count` does not.
    guard descriptor.sortBy.count == 0 || addOrders(descriptor.sortBy) else { return nil }
    let (limit, offset): (Int, Int) = (descriptor.fetchLimit ?? 0, descriptor.fetchOffset ?? 0)
    guard limit > 0 || offset > 0 else { return }
    add(0)
    arguments += [.integer(limit > 0 ? Int64(limit) : .max), .integer(Int64(max(offset, 0)))]
  }

  /// Not inlined, or every fetch would look up the metadata that only one with a sort needs.
  @inline(never) private mutating func addOrders<T>(_ orders: [SortDescriptor<T>]) -> Bool {
    for order in orders {
      guard let keyPath = order.keyPath, order.stringComparator == nil else { return false }
      add(keyPath)
      if keepsKeyPaths { scalarPaths.append(keyPath) }
      add(order.order == .forward ? 1 : 2)
    }
    return true
  }

  private mutating func addCondition<Node: PredicateExpression>(_ node: Node) -> Bool {
    add(ObjectIdentifier(Node.self))
    guard let plain = Node.self as? any PlainCondition.Type else { return false }
    return withUnsafePointer(to: node) { plain.describe(nodeAt: $0, in: &self) }
  }

  fileprivate mutating func add(_ code: Int) { shape.append(code) }
  private mutating func add(_ identity: ObjectIdentifier) { shape.append(Int(bitPattern: identity)) }

  fileprivate mutating func add(_ keyPath: AnyKeyPath) {
    add(ObjectIdentifier(keyPath))
    if keepsKeyPaths { keyPaths.append(keyPath) }
  }

  /// NaN changes the query.
  fileprivate mutating func add(_ value: Value) -> Bool {
    if case .real(let number) = value, number.isNaN { return false }
    arguments.append(value)
    if keepsKeyPaths, let keyPath = keyPaths.last { scalarPaths.append(keyPath) }
    return true
  }

  /// An enum's `==` may be its own, so each case is a shape by itself. So is each class that an identifier can name.
  @inline(never) fileprivate mutating func add(equalTo value: Any) -> Bool {
    guard let value = unwrapped(value) else { return false }
    if let identifier = value as? PersistentIdentifier {
      guard let (binding, key) = schema.row(for: identifier) else { return false }
      add(ObjectIdentifier(binding))
      arguments.append(.integer(key))
      return true
    }
    let kind: ValueKind = ValueKind.of(type(of: value))
    guard !kind.isScalar, let type = kind.scalarType, let cases = kind.cases,
      let stored = (value as? any Encodable).flatMap({ try? CodedValue(encoding: $0) })?.value(as: type),
      let place = cases.firstIndex(where: { $0.stored == stored })
    else { return false }
    add(place)
    arguments.append(stored)
    return true
  }

  /// The queries of the plain fetches that a container has seen.
  final class Cache: Sendable {
    final class Entry: @unchecked Sendable {
      fileprivate let shape: [Int]
      /// Held so that no other key path comes to have one's identity.
      fileprivate let keyPaths: [AnyKeyPath]
      let binding: EntityBinding
      let query: Query

      fileprivate init(_ fetch: PlainFetch, binding: EntityBinding, query: Query) {
        (shape, keyPaths) = (fetch.shape, fetch.keyPaths)
        self.binding = binding
        self.query = query
      }
    }

    private static let size: Int = 128

    /// Each shape has one slot, and takes it from whichever had it before.
    private let entries: Locked<[Entry?]> = Locked(Array(repeating: nil, count: Cache.size))

    subscript(fetch: PlainFetch) -> Entry? {
      let slot: Int = Self.slot(for: fetch)
      return entries.withLock { $0[slot] }.flatMap { $0.shape == fetch.shape ? $0 : nil }
    }

    /// Keeps a translation, if it took the values just as they are and read nothing but the fetched row.
    func remember<T: PersistentModel>(_ descriptor: FetchDescriptor<T>, as plan: FetchPlan) {
      guard let fetch = PlainFetch(descriptor, in: plan.translator.session.schema, keepingKeyPaths: true),
        plan.runsWhollyInSQL,
        plan.readings.allSatisfy(\.route.isEmpty),
        fetch.scalarPaths.allSatisfy({ (plan.binding.type.property(for: $0) as? AttributeProperty)?.isNative == true })
      else { return }
      var (query, arguments): (Query, [Value]) = plan.query(plan.rows, page: (plan.offset, plan.limit))
      guard arguments == fetch.arguments else { return }
      query.identity = Query.newIdentity()
      let (slot, entry): (Int, Entry) = (Self.slot(for: fetch), Entry(fetch, binding: plan.binding, query: query))
      entries.withLock { $0[slot] = entry }
    }

    private static func slot(for fetch: PlainFetch) -> Int {
      let mixed: UInt = fetch.shape.reduce(0) { ($0 &+ UInt(bitPattern: $1)) &* 0x9e37_79b9_7f4a_7c15 }
      return Int(mixed >> 32) % size
    }
  }
}

// MARK: - The nodes that are plain

/// The conformances are conditional, so one cast tells whether a whole tree is plain.
private protocol PlainCondition {
  func describe(in fetch: inout PlainFetch) -> Bool
}

extension PlainCondition {
  fileprivate static func describe(nodeAt node: UnsafeRawPointer, in fetch: inout PlainFetch) -> Bool {
    node.assumingMemoryBound(to: Self.self).pointee.describe(in: &fetch)
  }
}

private protocol PlainAttribute {
  /// The closure argument that it starts from.
  var start: PredicateExpressions.VariableID { get }
  func describe(in fetch: inout PlainFetch) -> Bool
}

private protocol PlainValue {
  func describe(in fetch: inout PlainFetch, forEquality: Bool) -> Bool
}

private protocol PlainVariable {
  var key: PredicateExpressions.VariableID { get }
}

extension PredicateExpressions.Variable: PlainVariable {}

extension PredicateExpressions.KeyPath: PlainAttribute where Root: PlainVariable {
  fileprivate var start: PredicateExpressions.VariableID { root.key }

  fileprivate func describe(in fetch: inout PlainFetch) -> Bool {
    fetch.add(keyPath)
    return true
  }
}

/// For `$0.author?.persistentModelID`.
extension PredicateExpressions.OptionalFlatMap: PlainAttribute where LHS: PlainAttribute, RHS: PlainAttribute {
  fileprivate var start: PredicateExpressions.VariableID { wrapped.start }

  fileprivate func describe(in fetch: inout PlainFetch) -> Bool {
    Result.self == PersistentIdentifier.self && transform.start == variable.key && wrapped.describe(in: &fetch)
      && transform.describe(in: &fetch)
  }
}

extension PredicateExpressions.Value: PlainValue {
  fileprivate func describe(in fetch: inout PlainFetch, forEquality: Bool) -> Bool {
    // The usual types are told without a look for a conformance.
    if Output.self == String.self { return fetch.add(unsafeBitCast(value, to: String.self).storedValue) }
    if Output.self == Int.self { return fetch.add(unsafeBitCast(value, to: Int.self).storedValue) }
    if Output.self is any Scalar.Type, let scalar = value as? any Scalar { return fetch.add(scalar.storedValue) }
    return forEquality && fetch.add(equalTo: value)
  }
}

extension PredicateExpressions.Equal: PlainCondition where LHS: PlainAttribute, RHS: PlainValue {
  fileprivate func describe(in fetch: inout PlainFetch) -> Bool {
    lhs.describe(in: &fetch) && rhs.describe(in: &fetch, forEquality: true)
  }
}

extension PredicateExpressions.Comparison: PlainCondition where LHS: PlainAttribute, RHS: PlainValue {
  fileprivate func describe(in fetch: inout PlainFetch) -> Bool {
    fetch.add(op == .lessThan ? 1 : op == .lessThanOrEqual ? 2 : op == .greaterThan ? 3 : 4)
    return lhs.describe(in: &fetch) && rhs.describe(in: &fetch, forEquality: false)
  }
}

extension PredicateExpressions.Conjunction: PlainCondition where LHS: PlainCondition, RHS: PlainCondition {
  fileprivate func describe(in fetch: inout PlainFetch) -> Bool { lhs.describe(in: &fetch) && rhs.describe(in: &fetch) }
}
