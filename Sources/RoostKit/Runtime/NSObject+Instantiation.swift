import Foundation

// An app's delegate has only `NSObject`'s initialiser, which is not `required`. A convenience initialiser takes its class
// as an argument and dispatches on it, so one is declared a second time, under the same symbol, as a static method.
extension NSObject {
  /// A new instance of the receiving class, made by its `init()`. Traps if the class has no such initialiser.
  @_silgen_name("roost_instantiateObject")
  package static func instantiateByClass() -> NSObject

  @_silgen_name("roost_instantiateObject")
  @usableFromInline
  convenience init(dispatchingOnItsClass: Void) {
    self.init()
  }
}
