/// The class that `type` directly inherits from, or nil for a root class.
func superclass(of type: AnyClass) -> AnyClass? {
  _getSuperclass(type)
}
