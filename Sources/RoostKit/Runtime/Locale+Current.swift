import Foundation

extension Locale {
  /// Makes this what `Locale.current` gives, and so what `formatted()` and formatters use. Call it before any other thread
  /// runs. Returns false, and changes nothing, on a Foundation that it does not know.
  ///
  /// Foundation has no way to set that (swift-foundation#717), and caches one object for it. This copies the fields of
  /// another such object over that one's. Both stay in Foundation's caches for ever, so no count has to be adjusted.
  @discardableResult package func becomeCurrent() -> Bool {
    let (target, source): (AnyObject, AnyObject) = (Locale.current.implementation, implementation)
    guard target !== source else { return true }
    let known: [String] = ["identifier", "identifierCapturingPreferences", "calendarIdentifier", "prefs", "lock"]
    let fields: [Mirror.Child] = Array(Mirror(reflecting: source).children)
    guard type(of: target) == type(of: source), fields.map(\.label) == known,
      fields.last.map({ _typeName(type(of: $0.value), qualified: false).hasPrefix("LockedState") }) == true
    else { return false }
    // A class's metadata has the size of its instances after two words and two half words, as the ABI lays down.
    let size = Int(unsafeBitCast(type(of: source) as AnyClass, to: UnsafePointer<UInt32>.self)[6])
    let header: Int = 2 * MemoryLayout<Int>.size
    _ = Unmanaged.passRetained(target)
    (Unmanaged.passUnretained(target).toOpaque() + header)
      .copyMemory(from: Unmanaged.passRetained(source).toOpaque() + header, byteCount: size - header)
    return true
  }

  /// A locale is one reference, and its witness table.
  private var implementation: AnyObject {
    withUnsafeBytes(of: self) { $0.load(as: AnyObject.self) }
  }
}
