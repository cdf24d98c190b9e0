import RoostStore

/// One table's instances, by key. Keys come in runs, so pages of slots find most of them without hashing.
final class IdentityMap {
  private typealias Page = UnsafeMutablePointer<AnyObject?>

  private struct WeakSlot {
    weak var object: AnyObject?
  }

  private static let pageSize: Int = 64

  private var pages: [Key: Page] = [:]
  @exclusivity(unchecked) private var recentNumber: Key = -1
  @exclusivity(unchecked) private var recentPage: Page?
  /// Takes the place of the pages once there is no context to hold the instances.
  @exclusivity(unchecked) private var weakSlots: [Key: WeakSlot]?
  private var sweepThreshold: Int = 1024
  /// The instances that it holds strongly.
  @exclusivity(unchecked) private(set) var count: Int = 0

  deinit {
    removeAll { _ in true }
  }

  @inline(__always) private func page(for key: Key) -> Page? {
    if key >> 6 != recentNumber { (recentNumber, recentPage) = (key >> 6, pages[key >> 6]) }
    return recentPage
  }

  @inline(__always) subscript(key: Key) -> AnyObject? {
    guard let page = page(for: key) else { return weakSlots?[key]?.object }
    return page[Int(key & 63)]
  }

  /// - Parameter key: One that has no instance yet.
  @inline(__always) func insert(_ object: AnyObject, for key: Key) {
    guard let page = page(for: key) ?? addPage() else { return insertWeakly(object, for: key) }
    page[Int(key & 63)] = object
    count += 1
  }

  private func addPage() -> Page? {
    guard weakSlots == nil else { return nil }
    let page: Page = .allocate(capacity: Self.pageSize)
    page.initialize(repeating: nil, count: Self.pageSize)
    (pages[recentNumber], recentPage) = (page, page)
    return page
  }

  private func insertWeakly(_ object: AnyObject, for key: Key) {
    weakSlots?[key] = WeakSlot(object: object)
    guard weakSlots?.count ?? 0 > sweepThreshold else { return }
    weakSlots = weakSlots?.filter { $0.value.object != nil }
    sweepThreshold = max(1024, 2 * (weakSlots?.count ?? 0))
  }

  func remove(_ key: Key) {
    weakSlots?[key] = nil
    guard let page = page(for: key), page[Int(key & 63)] != nil else { return }
    page[Int(key & 63)] = nil
    count -= 1
  }

  /// `body` must not add or remove instances.
  func forEachObject(_ body: (AnyObject) -> Void) {
    for page in pages.values {
      for slot in 0..<Self.pageSize { if let object = page[slot] { body(object) } }
    }
  }

  var objects: [AnyObject] {
    var objects: [AnyObject] = []
    forEachObject { objects.append($0) }
    return objects
  }

  /// Whether it has the key's instance, and nothing else does.
  func isUnheld(_ key: Key) -> Bool {
    page(for: key).map { isKnownUniquelyReferenced(&$0[Int(key & 63)]) } == true
  }

  /// The instances that something else holds too.
  var heldObjects: [AnyObject] {
    var objects: [AnyObject] = []
    for page in pages.values {
      for slot in 0..<Self.pageSize where !isKnownUniquelyReferenced(&page[slot]) {
        if let object = page[slot] { objects.append(object) }
      }
    }
    return objects
  }

  /// Lets go of the instances that nothing else holds.
  func removeUnheld(willRemove: (AnyObject) -> Void) {
    removeAll { slot in
      guard isKnownUniquelyReferenced(&slot), let object = slot else { return false }
      willRemove(object)
      return true
    }
  }

  /// From now on the map keeps no instance alive.
  func weaken(key: (AnyObject) -> Key) {
    var slots: [Key: WeakSlot] = [:]
    removeAll { slot in
      if !isKnownUniquelyReferenced(&slot), let object = slot { slots[key(object)] = WeakSlot(object: object) }
      return true
    }
    weakSlots = slots
    sweepThreshold = max(1024, 2 * slots.count)
  }

  private func removeAll(where isUnwanted: (inout AnyObject?) -> Bool) {
    (recentNumber, recentPage) = (-1, nil)
    for (number, page) in pages {
      var isEmpty: Bool = true
      for slot in 0..<Self.pageSize where page[slot] != nil {
        if isUnwanted(&page[slot]) {
          count -= 1
          _ = page[slot].take()
        } else {
          isEmpty = false
        }
      }
      guard isEmpty else { continue }
      pages[number] = nil
      page.deallocate()
    }
    (recentNumber, recentPage) = (-1, nil)
  }
}
