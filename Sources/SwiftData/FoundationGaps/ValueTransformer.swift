import Foundation
import RoostStore

#if !canImport(Darwin)
  /// The name under which a ``ValueTransformer`` is registered.
  public struct NSValueTransformerName: RawRepresentable, Hashable, Sendable {
    /// The name as text.
    public let rawValue: String

    /// Creates a name.
    public init(_ rawValue: String) {
      self.rawValue = rawValue
    }

    /// Creates a name.
    public init(rawValue: String) {
      self.rawValue = rawValue
    }

    /// The name of ``NSSecureUnarchiveFromDataTransformer``, which needs no registering.
    public static let secureUnarchiveFromDataTransformerName: NSValueTransformerName =
      NSValueTransformerName("NSSecureUnarchiveFromData")
  }

  /// Converts values from one representation to another. Subclass it to store a type as a transformable attribute.
  ///
  /// A registered transformer is shared by all threads, so it should have no mutable state.
  open class ValueTransformer: NSObject {
    /// Creates a transformer.
    public override init() {
      super.init()
    }

    /// The class of the values that ``transformedValue(_:)`` returns.
    open class func transformedValueClass() -> AnyClass {
      NSObject.self
    }

    /// Whether ``reverseTransformedValue(_:)`` may be called. True unless overridden.
    open class func allowsReverseTransformation() -> Bool {
      true
    }

    /// Converts a value. Unless overridden, returns it unchanged.
    open func transformedValue(_ value: Any?) -> Any? {
      value
    }

    /// Converts a value back. Unless overridden, calls ``transformedValue(_:)``.
    open func reverseTransformedValue(_ value: Any?) -> Any? {
      precondition(
        Self.allowsReverseTransformation(), "\(Self.self) was asked for a reverse transformation that it forbids.")
      return transformedValue(value)
    }

    /// Registers a transformer under a name, or removes the registration if `transformer` is nil.
    open class func setValueTransformer(_ transformer: ValueTransformer?, forName name: NSValueTransformerName) {
      let registration: Registration? = transformer.map(Registration.init)
      registry.withLock { $0[name] = registration }
    }

    /// The names of all registered transformers, in alphabetical order.
    open class func valueTransformerNames() -> [NSValueTransformerName] {
      registry.withLock { Array($0.keys) }.sorted { $0.rawValue < $1.rawValue }
    }

    /// A registered instance of exactly this class or, failing that, a new one.
    static func registeredOrNew() -> ValueTransformer {
      let registered: Registration? = registry.withLock { registry in
        registry.filter { type(of: $0.value.transformer) == self }.min { $0.key.rawValue < $1.key.rawValue }?.value
      }
      return registered?.transformer ?? instantiate()
    }

    fileprivate struct Registration: @unchecked Sendable {
      let transformer: ValueTransformer
    }

    fileprivate static let registry: Locked<[NSValueTransformerName: Registration]> = Locked([
      .secureUnarchiveFromDataTransformerName: Registration(transformer: NSSecureUnarchiveFromDataTransformer())
    ])

    /// Apple's Foundation takes a name that nobody has registered for that of a class.
    fileprivate static func standard(named name: NSValueTransformerName) -> Registration? {
      let type: ValueTransformer.Type = NSSecureUnarchiveFromDataTransformer.self
      return name.rawValue == String(describing: type) ? Registration(transformer: type.instantiate()) : nil
    }
  }

  /// Lets `ValueTransformer(forName:)` return an existing instance, which only a protocol's initialiser can do.
  public protocol _NamedValueTransformer {}

  extension ValueTransformer: _NamedValueTransformer {}

  extension _NamedValueTransformer {
    /// Returns the transformer registered under `name`, or nil if there is none.
    public init?(forName name: NSValueTransformerName) {
      // Two steps, because Swift 6.3 optimises a cast of the optional chain into one that crashes on nil.
      guard
        let registration = ValueTransformer.registry.withLock({ $0[name] }) ?? ValueTransformer.standard(named: name),
        let transformer = registration.transformer as? Self
      else { return nil }
      self = transformer
    }
  }
#endif
