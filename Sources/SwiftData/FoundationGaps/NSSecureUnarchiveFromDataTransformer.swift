import Foundation
import RoostAppleFiles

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

    /// Unarchives `Data`. Returns nil for anything but an archive of allowed classes.
    open override func transformedValue(_ value: Any?) -> Any? {
      guard let data = value as? Data, (try? Self.allowsClasses(in: data)) == true else { return nil }
      return try? NSKeyedUnarchiver.unarchivedObject(ofClasses: Self.allowedTopLevelClasses, from: data)
    }

    /// On Linux, `NSKeyedUnarchiver` traps on any other class.
    private static func allowsClasses(in data: Data) throws -> Bool {
      let binary: Data =
        PropertyList.begins(data)
        ? data
        : try PropertyListSerialization.data(
          fromPropertyList: PropertyListSerialization.propertyList(from: data, format: nil), format: .binary, options: 0
        )
      guard let names = try KeyedArchive(PropertyList(Array(binary)))?.outerClassNames() else { return false }
      return names.allSatisfy { name in
        guard let named = NSKeyedUnarchiver.class(forClassName: name) ?? NSClassFromString(name) else { return false }
        return sequence(first: named, next: superclass(of:)).contains { type in
          allowedTopLevelClasses.contains { $0 == type }
        }
      }
    }

    /// Archives an object as `Data`.
    open override func reverseTransformedValue(_ value: Any?) -> Any? {
      guard let value else { return nil }
      return try? NSKeyedArchiver.archivedData(withRootObject: value, requiringSecureCoding: true)
    }
  }
#endif
