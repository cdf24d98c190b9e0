#if !canImport(Darwin)
  // Objective-C can send `init` to any class. Swift can only if the initialiser is `required`, which would reject
  // subclasses that compile on Apple's platforms. But a convenience initialiser takes its class as an argument and
  // dispatches on it, so one is declared a second time, under the same symbol, as a static method.
  extension ValueTransformer {
    /// A new instance of the receiving class, made by its `init()`. Traps if the class has no such initialiser.
    @_silgen_name("roost_instantiateValueTransformer")
    static func instantiate() -> ValueTransformer

    @_silgen_name("roost_instantiateValueTransformer")
    @usableFromInline
    convenience init(dispatchingOnClass: Void) {
      self.init()
    }
  }
#endif
