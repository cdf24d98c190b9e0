import Foundation
@_spi(Reflection) import Swift

/// A dynamic property somewhere within a view.
struct DynamicField {
  let offset: Int
  let type: any DynamicProperty.Type
}

/// Where the stored properties of a struct or a tuple lie, which `Mirror` does not tell.
final class TypeLayout: @unchecked Sendable {
  typealias Field = (offset: Int, type: Any.Type)

  private static let lock: NSRecursiveLock = NSRecursiveLock()
  private nonisolated(unsafe) static var known: [ObjectIdentifier: TypeLayout] = [:]

  private(set) var fields: [Field] = []
  /// Those within a dynamic property come before it, as it may use them in its `update`.
  private(set) var dynamicFields: [DynamicField] = []
  /// The bytes that make up a value, without padding, strings and what the graph fills in.
  private var ranges: [Range<Int>] = []
  private var strings: [Int] = []

  static func of(_ type: Any.Type) -> TypeLayout {
    lock.withLock {
      if let layout = known[ObjectIdentifier(type)] { return layout }
      let layout = TypeLayout(type)
      known[ObjectIdentifier(type)] = layout
      return layout
    }
  }

  private init(_ type: Any.Type) {
    if type is any BoundProperty.Type { return }
    if type == String.self {
      strings = [0]
      return
    }
    if Self.isAggregate(type) {
      _forEachField(of: type) { _, offset, type, _ in
        fields.append((offset, type))
        return true
      }
    }
    if fields.isEmpty { ranges = [0..<Self.size(of: type)] }
    for field in fields {
      let inner: TypeLayout = Self.of(field.type)
      ranges += inner.ranges.map { $0.lowerBound + field.offset..<$0.upperBound + field.offset }
      strings += inner.strings.map { $0 + field.offset }
      let dynamic: (any DynamicProperty.Type)? = field.type as? any DynamicProperty.Type
      guard dynamic != nil || type is any Embedding.Type else { continue }
      dynamicFields += inner.dynamicFields.map { DynamicField(offset: $0.offset + field.offset, type: $0.type) }
      if let dynamic { dynamicFields.append(DynamicField(offset: field.offset, type: dynamic)) }
    }
  }

  fileprivate func isSame(_ first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool {
    ranges.allSatisfy { memcmp(first + $0.lowerBound, second + $0.lowerBound, $0.count) == 0 }
      && strings.allSatisfy {
        first.load(fromByteOffset: $0, as: String.self).utf8
          .elementsEqual(second.load(fromByteOffset: $0, as: String.self).utf8)
      }
  }

  /// The first word of a type's metadata is its kind, as the ABI lays down.
  private static func isAggregate(_ type: Any.Type) -> Bool {
    let kind: UInt = unsafeBitCast(type, to: UnsafePointer<UInt>.self).pointee
    return kind == _MetadataKind.struct.rawValue || kind == _MetadataKind.tuple.rawValue
  }

  private static func size(of type: Any.Type) -> Int {
    func size<Value>(of _: Value.Type) -> Int { MemoryLayout<Value>.size }
    return _openExistential(type, do: size)
  }
}

/// Whether two values are certainly interchangeable. It never asks `==`, which may overlook what a view shows.
func isSame<Value>(_ first: Value, _ second: Value) -> Bool {
  haveSameBytes(first, second)
    || withUnsafePointer(to: first) { first in
      withUnsafePointer(to: second) { TypeLayout.of(Value.self).isSame(first, $0) }
    }
}

func haveSameBytes<Value>(_ first: Value, _ second: Value) -> Bool {
  withUnsafePointer(to: first) { first in
    withUnsafePointer(to: second) { memcmp(first, $0, MemoryLayout<Value>.size) == 0 }
  }
}
