import Foundation

// On Apple's systems, every object has these.
extension UserDefaults {
  public func setValue(_ value: Any?, forKey key: String) {
    set(value, forKey: key)
  }

  public func value(forKey key: String) -> Any? { object(forKey: key) }
}
