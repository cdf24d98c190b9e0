extension Array where Element: AnyObject {
  /// Objects that are known to be of the class, without a copy: an array of references is laid out alike whatever
  /// their class, and releases them alike.
  @inline(__always) init(unchecked objects: [AnyObject]) {
    self = unsafeBitCast(objects, to: Self.self)
  }
}
