/// A stored property of a view that the framework keeps up to date. It may itself have such properties.
public protocol DynamicProperty {
  /// Called before the view's body is evaluated.
  mutating func update()
}

extension DynamicProperty {
  public mutating func update() {}

  static func update(at address: UnsafeMutableRawPointer) {
    address.assumingMemoryBound(to: Self.self).pointee.update()
  }
}

/// A dynamic property whose value lives in the view's element.
protocol BoundProperty: DynamicProperty {
  /// Connects the property to its slot, filling that if it is empty. Returns whether the body has to run again.
  mutating func bind(to slot: inout AnyObject?, in environment: EnvironmentValues) -> Bool
}

extension BoundProperty {
  static func bind(at address: UnsafeMutableRawPointer, to slot: inout AnyObject?, in environment: EnvironmentValues)
    -> Bool
  {
    address.assumingMemoryBound(to: Self.self).pointee.bind(to: &slot, in: environment)
  }
}

/// A slot that can have its view's body run again, from any thread.
protocol ElementSlot: AnyObject {
  var invalidate: () -> Void { get set }
}

/// Lends a view's element to the dynamic properties of something that is no view, such as a modifier or an app.
struct Embedded<Value>: Embedding {
  var value: Value
}

protocol Embedding: DynamicProperty {}
