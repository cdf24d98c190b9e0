import Foundation
import RoostStore

/// Finds the stored property that satisfies a protocol's requirement, by reading it on a made-up model.
///
/// A computed property may satisfy it too, and must then be evaluated in memory. So a property counts only if it has
/// the requirement's type, is the only one read, and comes back unchanged for each of some telling values.
struct RequirementProbe {
  let type: ModelType
  let keyPath: AnyKeyPath

  var meaning: KeyPathResolver.Meaning? {
    let valueType: Any.Type = Swift.type(of: keyPath).valueType
    if valueType == PersistentIdentifier.self, let probe = makeProbe(),
      read(probe) as? PersistentIdentifier == probe.identifier
    {
      return .identifier
    }
    let candidates: [Property] = type.properties.filter { $0.valueType == valueType }
    guard !candidates.isEmpty, let probe = makeProbe() else { return nil }
    let readings: [Property] = type.properties.filter { isRead($0, on: probe) }
    // Reading a `let` is not observed.
    let suspects: [Property] = readings.isEmpty ? candidates.filter { $0.kind == .constant } : readings
    guard readings.count <= 1 else { return nil }
    return suspects.first { $0.valueType == valueType && passesThrough($0, on: probe) }.map(
      KeyPathResolver.Meaning.property)
  }

  /// Every property has a value, so that a getter has no occasion to trap.
  private func makeProbe() -> Instance? {
    guard type.attributes.allSatisfy(\.hasPlaceholder) else { return nil }
    let probe: Instance = type.makePlaceholder(nil)
    for attribute in type.attributes { attribute.setValue(Self.samples(of: attribute).first, in: probe) }
    for relationship in type.relationships { link(relationship, of: probe, count: 1) }
    return probe
  }

  @discardableResult private func link(_ relationship: RelationshipProperty, of probe: Instance, count: Int)
    -> [Instance]
  {
    let targets: [Instance] = (0..<count).map { _ in relationship.destination.makePlaceholder(nil) }
    probe.putLinks(targets.map(\.object), of: relationship)
    return targets
  }

  private func read(_ probe: Instance) -> Any? {
    (probe.model as Any)[keyPath: keyPath]
  }

  private func isRead(_ property: Property, on probe: Instance) -> Bool {
    let wasRead = Locked<Bool>(false)
    withObservationTracking {
      _ = read(probe)
    } onChange: {
      wasRead.withLock { $0 = true }
    }
    property.announce(in: probe)
    return wasRead.withLock { $0 }
  }

  private func passesThrough(_ property: Property, on probe: Instance) -> Bool {
    if let relationship = property as? RelationshipProperty {
      let targets: [Instance] = link(relationship, of: probe, count: property.kind == .toOne ? 1 : 3)
      // A getter that filters or sorts has to look at the targets.
      withObservationTracking {
        _ = read(probe)
      } onChange: {
      }
      let result: Any? = read(probe).flatMap(unwrapped)
      let objects: [AnyObject] =
        (result as? [any PersistentModel] ?? [result as? any PersistentModel].compactMap { $0 }).map { $0 }
      return objects.elementsEqual(targets) { $0 === $1.object } && !targets.contains(where: \.isObserved)
    }
    guard let attribute = property as? AttributeProperty else { return false }
    let samples: [Any] = Self.samples(of: attribute) + (attribute.isOptional ? [Any?.none as Any] : [])
    return samples.count > 1
      && samples.allSatisfy { sample in
        attribute.setValue(sample, in: probe)
        return read(probe).map { attribute.isStoredAs($0, in: probe) } ?? false
      }
  }

  /// Mild values come first, so that a getter which computes is found out before one that could make it overflow.
  private static func samples(of attribute: AttributeProperty) -> [Any] {
    if let cases = ValueKind.of(attribute.wrappedType).cases { return cases.map(\.value) }
    let coded: [CodedValue] = [
      .integer(7), .integer(0), .integer(-100), .integer(100), .integer(2_000_000_000), .integer(-2_000_000_000),
      .real(0.125),
      .string("Probe"), .string(""), .string(" pRobé \n" + String(repeating: "x", count: 300)), .uuid(UUID()),
      .uuid(UUID()),
      .array([]), .array([.string("b"), .string(""), .string("b")]), .array([.integer(2), .integer(-1), .integer(2)]),
    ]
    let made: [Any] =
      (attribute.wrappedType as? any Decodable.Type).map { type in
        Placeholder.leaves(of: type).flatMap { leaf in
          (0...1).compactMap { Placeholder.make(type, varying: leaf, variant: $0) }
        }
      } ?? []
    // A program's own type could trap on these.
    return made + (attribute.isDecodedByToolchain ? coded.compactMap { try? attribute.decode($0) } : [])
  }
}

extension AttributeProperty {
  fileprivate var isDecodedByToolchain: Bool {
    ValueKind.of(ValueKind.of(wrappedType).elementType ?? wrappedType).isScalar
  }
}
