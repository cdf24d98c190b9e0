import Foundation

#if !canImport(Darwin)
  /// Converts a keyed archive to the object that it holds and, in reverse, an object to an archive.
  open class NSSecureUnarchiveFromDataTransformer: ValueTransformer {
    /// The classes that an archive may hold. Override this to add your own `NSSecureCoding` classes.
    open class var allowedTopLevelClasses: [AnyClass] {
      [
        NSArray.self, NSDictionary.self, NSSet.self, NSString.self, NSNumber.self, NSDate.self, NSData.self,
        NSURL.self, NSUUID.self, NSNull.self,
      ]
    }

    /// Unarchives `Data`. Returns nil for anything that is not an archive.
    ///
    /// - Precondition: The archive holds only allowed classes. On Linux, `NSKeyedUnarchiver` traps on any other.
    open override func transformedValue(_ value: Any?) -> Any? {
      guard let data = value as? Data else { return nil }
      return try? NSKeyedUnarchiver.unarchivedObject(ofClasses: Self.allowedTopLevelClasses, from: data)
    }

    /// Archives an object as `Data`.
    open override func reverseTransformedValue(_ value: Any?) -> Any? {
      guard let value else { return nil }
      return try? NSKeyedArchiver.archivedData(withRootObject: value, requiringSecureCoding: true)
    }
  }
#endif
