// SQLite carries Swift objects to its callbacks as `void *`.

/// A pointer that keeps `object` alive until it is passed to ``releaseObject(_:)``.
func retainedPointer(to object: AnyObject) -> UnsafeMutableRawPointer {
  Unmanaged.passRetained(object).toOpaque()
}

func releaseObject(_ pointer: UnsafeMutableRawPointer?) {
  if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}

/// The object behind a pointer that SQLite was given earlier.
@inline(__always) func borrowedObject<Object: AnyObject>(_ pointer: UnsafeMutableRawPointer!) -> Object {
  Unmanaged<Object>.fromOpaque(pointer).takeUnretainedValue()
}
