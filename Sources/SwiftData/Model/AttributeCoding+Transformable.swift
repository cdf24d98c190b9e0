import Foundation
import RoostStore

extension AttributeCoding {
  /// Stores the `Data` that the attribute's `ValueTransformer` makes.
  static func transformable(_ options: (any SchemaProperty)?) -> AttributeCoding {
    let option: Schema.Attribute.Option? = (options as? Schema.Attribute)?.options.first { $0.kind == .transformable }
    return (V.self as? any OptionalTransformable.Type)?.coding(option) as? AttributeCoding ?? transforming(by: option)
  }

  fileprivate static func transforming(by option: Schema.Attribute.Option?) -> AttributeCoding {
    // A transformer may be registered after the model is first used, so it is looked up each time.
    func transform(_ value: Any, toData: Bool) throws -> Any? {
      let named: ValueTransformer? = option?.transformerName.flatMap {
        ValueTransformer(forName: NSValueTransformerName($0))
      }
      guard let transformer = named ?? option?.transformerType?.registeredOrNew() else {
        throw StoreError(
          toData ? .unencodable : .undecodable,
          "No ValueTransformer is registered as \(option?.transformerName ?? "").",
          remedy: "Register it with ValueTransformer.setValueTransformer(_:forName:) first.")
      }
      // The unarchiving transformer reads data forwards, and all others write it forwards.
      let isForward: Bool = toData != (transformer is NSSecureUnarchiveFromDataTransformer)
      return isForward ? transformer.transformedValue(value) : transformer.reverseTransformedValue(value)
    }
    return AttributeCoding(columns: [Catalog.Column(.value, type: .data)]) { value in
      guard let data = try transform(value, toData: true) as? Data else {
        throw StoreError(.unencodable, "Its transformer gave no Data.", remedy: "Have the transformer return Data.")
      }
      return .data(data)
    } value: { coded in
      guard let value = try transform(coded.decode(Data.self), toData: false) as? V else {
        throw StoreError.mismatch(V.self)
      }
      return value
    }
  }
}

private protocol OptionalTransformable {
  static func coding(_ option: Schema.Attribute.Option?) -> Any
}

extension Optional: OptionalTransformable {
  fileprivate static func coding(_ option: Schema.Attribute.Option?) -> Any {
    AttributeCoding<Wrapped>.transforming(by: option).optional
  }
}
