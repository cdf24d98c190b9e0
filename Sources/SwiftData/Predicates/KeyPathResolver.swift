import Foundation
import RoostStore

/// Finds the stored property that a step of a key path names, for one class.
final class KeyPathResolver: @unchecked Sendable {
  enum Meaning {
    case property(Property)
    case identifier
  }

  /// Filled before the class is shared.
  private var stored: [KeyPathComponent: Property] = [:]
  private let probed: Locked<[KeyPathComponent: Probed]> = Locked([:])

  private struct Probed: @unchecked Sendable {
    let meaning: Meaning?
  }

  func learn(_ properties: [Property]) {
    for property in properties {
      if let component = property.keyPath.components?.first { stored[component] = property }
    }
  }

  /// - Parameter keyPath: The step by itself, which a protocol's requirement needs in order to be tried out.
  func meaning(of component: KeyPathComponent, alone keyPath: AnyKeyPath?, in type: ModelType) -> Meaning? {
    if let property = stored[component] { return .property(property) }
    if Self.identifierComponents.contains(component) { return .identifier }
    guard case .computed(_, isProtocolRequirement: true) = component, let keyPath else { return nil }
    if let known = probed.withLock({ $0[component] }) { return known.meaning }
    let result = Probed(meaning: RequirementProbe(type: type, keyPath: keyPath).meaning)
    probed.withLock { $0[component] = result }
    return result.meaning
  }

  private static let identifierComponents: [KeyPathComponent] = [\MissingModel.persistentModelID, \MissingModel.id]
    .flatMap { (keyPath: AnyKeyPath) in keyPath.components ?? [] }
}

extension ModelType {
  /// The stored property that a key path of one step names.
  func property(for keyPath: AnyKeyPath) -> Property? {
    guard let components = keyPath.components else { return properties.first { $0.keyPath == keyPath } }
    guard components.count == 1,
      case .property(let property) = keyPaths.meaning(of: components[0], alone: keyPath, in: self)
    else { return nil }
    return property
  }

  /// The columns that a key path to a property, or to a member of a struct, stands for.
  func columns(for keyPath: AnyKeyPath) -> [(property: Property, column: Int)]? {
    let components: [KeyPathComponent] = (keyPath.components ?? []).filter {
      $0 != .optionalChain && $0 != .optionalWrap
    }
    guard let first = components.first, case .property(let property) = keyPaths.meaning(of: first, alone: nil, in: self)
    else {
      return property(for: keyPath).map { [($0, 0)] }
    }
    guard let attribute = property as? AttributeProperty else { return components.count == 1 ? [(property, 0)] : nil }
    let offsets: [KeyPathComponent] = Array(components.dropFirst())
    let shape: CodedShape? = offsets.isEmpty ? nil : CodedShape(of: attribute.wrappedType)
    let paths: [[String]]? = shape.map { shape in
      zip(shape.leaves, shape.fields).filter { $1.map { .stored(offset: $0.offset) }.starts(with: offsets) }.map(
        \.0.path)
    }
    let columns: [Int] = attribute.columns.indices.filter {
      attribute.columns[$0].role == .value && paths?.contains(attribute.columns[$0].path) != false
    }
    return attribute.isEphemeral || columns.isEmpty ? nil : columns.map { (attribute, $0) }
  }

  /// The relationships that a key path follows, as far as it follows any.
  func relationships(along keyPath: AnyKeyPath) -> [RelationshipProperty] {
    if let relationship = property(for: keyPath) as? RelationshipProperty { return [relationship] }
    var path: [RelationshipProperty] = []
    for component in keyPath.components ?? []
    where ![.optionalChain, .optionalWrap, .optionalForce].contains(component) {
      let type: ModelType = path.last?.destination ?? self
      guard
        case .property(let property as RelationshipProperty) = type.keyPaths.meaning(
          of: component, alone: nil, in: type)
      else { break }
      path.append(property)
    }
    return path
  }
}
