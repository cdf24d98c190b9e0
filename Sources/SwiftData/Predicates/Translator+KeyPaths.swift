import Foundation
import RoostStore

extension Translator {
  /// What a key path gives when applied to an operand.
  func apply(_ keyPath: AnyKeyPath, to start: Operand) -> Operand? {
    switch start.form {
    case .constant: return nil
    case .choice(let term, let type, let cases) where start.isNil.isFalse:
      let mapped: [ValueKind.Case] = cases.compactMap { known in
        known.value[keyPath: keyPath].flatMap(unwrapped).map { ValueKind.Case(value: $0, stored: known.stored) }
      }
      guard mapped.count == cases.count else { return nil }
      return derived(.choice(term, type, mapped), ValueKind.of(Swift.type(of: keyPath).valueType).type, from: start)
    default: break
    }
    guard let components = keyPath.components else {
      guard case .model(let origin) = start.form, let property = origin.type.property(for: keyPath) else { return nil }
      return read(property, at: origin, from: start)
    }
    var operand: Operand = start
    for (index, component) in components.enumerated() {
      switch component {
      case .optionalChain, .optionalWrap: continue
      case .optionalForce:
        hazards.append(operand.isNil)
        operand = operand.present
      default:
        if index > 0, case .choice = operand.form { return tabulate(keyPath, from: start, reaching: operand) }
        let type: Any.Type? = index == components.count - 1 ? Swift.type(of: keyPath).valueType : nil
        guard let next = step(component, alone: components.count == 1 ? keyPath : nil, type: type, from: operand) else {
          return nil
        }
        operand = next
      }
    }
    return operand
  }

  /// A key path that goes on from an attribute with few values, such as `\.rank.rawValue`. A key path cannot be cut in
  /// two, so it is read on a made-up model that is given each value in turn.
  private func tabulate(_ keyPath: AnyKeyPath, from start: Operand, reaching choice: Operand) -> Operand? {
    guard case .model(let origin) = start.form, case .choice(let term, let type, let cases) = choice.form,
      let first = keyPath.components?.first,
      case .property(let attribute as AttributeProperty) = origin.type.keyPaths.meaning(
        of: first, alone: nil, in: origin.type),
      attribute.wrappedType == choice.type, keyPath.components?.contains(.optionalForce) == false,
      !attribute.isOptional || keyPath.components?[1] == .optionalChain,
      origin.type.attributes.allSatisfy({ $0.kind != .constant || $0.hasPlaceholder })
    else { return nil }
    let probe: Instance = origin.type.makePlaceholder(nil)
    let mapped: [ValueKind.Case] = cases.compactMap { known in
      attribute.setValue(known.value, in: probe)
      return (probe.model as Any)[keyPath: keyPath].flatMap(unwrapped).map {
        ValueKind.Case(value: $0, stored: known.stored)
      }
    }
    guard mapped.count == cases.count else { return nil }
    return derived(.choice(term, type, mapped), ValueKind.of(Swift.type(of: keyPath).valueType).type, from: choice)
  }

  private func step(_ component: KeyPathComponent, alone keyPath: AnyKeyPath?, type: Any.Type?, from base: Operand)
    -> Operand?
  {
    switch base.form {
    case .model(let origin):
      switch origin.type.keyPaths.meaning(of: component, alone: keyPath, in: origin.type) {
      case .property(let property): return read(property, at: origin, from: base)
      case .identifier: return derived(.identifier(origin), PersistentIdentifier.self, from: base)
      case nil: return nil
      }
    case .structure(let structure, let leaf):
      guard let member = structure.member(at: component, ofType: type) else { return nil }
      let kind: ValueKind = ValueKind.of(member.type)
      guard !kind.nestsOptionals else { return nil }
      if let found = member.leaf { return leaf(found).flatMap { value(kind, stored: $0, from: base) } }
      guard kind.isOptional else { return derived(.structure(member, leaf: leaf), kind.type, from: base) }
      // A nested struct has no column of its own, but is there just when a member that it must have is.
      guard
        let witness = member.members.first(where: { !ValueKind.of($0.type).isOptional && $0.leaf != nil })?.leaf
          .flatMap(leaf)
      else { return nil }
      return derived(.structure(member, leaf: leaf), kind.type, from: base, isNil: witness.isNil)
    case .json(let term)
    where ValueKind.of(base.type).elementType == nil && !Self.sizeComponents.keys.contains(component):
      return step(
        component, alone: keyPath, type: type, from: derived(structure(of: base.type, in: term), base.type, from: base))
    default:
      return Self.sizeComponents[component].flatMap { size(of: base, isEmptiness: $0) }
    }
  }

  /// An operand reached from `base`, which is nil when `base` is.
  func derived(_ form: Operand.Form, _ type: Any.Type, from base: Operand, isNil: Term = .bool(false)) -> Operand {
    // Where null passes from one to the other, the last one's being nil says it all.
    let combined: Term = base.isNullWhenNil && !isNil.isFalse ? isNil : .anyOf([base.isNil, isNil])
    return Operand(form: form, type: type, isNil: combined, isNullWhenNil: base.isNullWhenNil, source: base.source)
  }

  // MARK: - Properties

  private func read(_ property: Property, at origin: Operand.Origin, from base: Operand) -> Operand? {
    guard let id = session.schema.binding(of: property.owner)?.id(of: property), id != 0 else { return nil }
    noteReading(of: property, at: origin)
    if let relationship = property as? RelationshipProperty {
      let destination: ModelType = relationship.destination
      let route: [RelationshipProperty] = origin.route + [relationship]
      if property.kind == .toOne {
        let target = Operand.Origin(row: origin.row.following(id), type: destination, route: route)
        return derived(
          .model(target), destination.swiftType, from: base,
          isNil: property.isOptional ? .isNull(.key(target.row)) : .bool(false))
      }
      let variable: Int = newVariable()
      let member = Operand.Origin(row: RowPath(variable: variable), type: destination, route: route)
      let element = Operand(form: .model(member), type: destination.swiftType)
      let form: Operand.Form = .sequence(
        .members(of: origin.row, relationship: id), variable: variable, element: element, filter: .bool(true))
      return derived(form, ValueKind.of(property.valueType).type, from: base)
    }
    let attribute: AttributeProperty = unsafeDowncast(property, to: AttributeProperty.self)
    let stored: Catalog.Attribute? = session.schema.binding(of: property.owner)?.layout.attribute(id)
    func column(_ index: Int) -> Operand {
      let term: Term = .column(origin.row, attribute: id, index: index)
      let hasOrderKey: Bool =
        stored?.derivedColumns.contains { $0.role == .order && $0.path == attribute.columns[index].path } == true
      let orderKey: Term? = hasOrderKey ? .derived(.order, origin.row, attribute: id, index: index) : nil
      return Operand(
        form: .scalar(term, attribute.columns[index].type, orderKey: orderKey), type: Void.self, isNil: .isNull(term))
    }
    let kind: ValueKind = ValueKind.of(attribute.valueType)
    guard !kind.nestsOptionals else { return nil }
    guard (attribute.options as? Schema.Attribute)?.isTransformable != true else {
      return derived(.opaque, kind.type, from: base, isNil: kind.isOptional ? column(0).isNil : .bool(false))
    }
    guard attribute.columns[0].role == .remainder else {
      var whole: Operand = column(0)
      if !attribute.isNative, kind.cases == nil, attribute.columns.count > 1 {
        whole.isNil = .allOf([whole.isNil, column(1).isNil])
      }
      return value(kind, stored: whole, from: base)
    }
    let form: Operand.Form = .structure(StructMap.whole(kind.type)) {
      attribute.declaration.columnIndex(at: $0.path).map(column)
    }
    return derived(form, kind.type, from: base, isNil: kind.isOptional ? column(0).isNil : .bool(false))
  }

  /// A value of a Swift type, given the scalar that stores it.
  func value(_ kind: ValueKind, stored: Operand, from base: Operand) -> Operand? {
    guard case .scalar(let term, let type, _) = stored.form else { return nil }
    let form: Operand.Form
    if kind.isScalar, kind.scalarType == type {
      form = stored.form
    } else if let cases = kind.cases, kind.scalarType == type {
      form = .choice(term, type, cases)
    } else if type == .json {
      form = .json(term)
    } else {
      // A wrapper around one scalar. Its own comparisons are unknown, but its member may be that scalar.
      form = .structure(StructMap.whole(kind.type)) { _ in stored }
    }
    return derived(form, kind.type, from: base, isNil: kind.isOptional ? stored.isNil : .bool(false))
  }

  private func structure(of type: Any.Type, in json: Term) -> Operand.Form {
    .structure(StructMap.whole(type)) { leaf in
      let term: Term = .member(of: json, path: leaf.path, leaf.type)
      return Operand(form: .scalar(term, leaf.type), type: Void.self, isNil: .isNull(term))
    }
  }

  // MARK: - Collections

  /// What a variable ranges over: those of a collection that pass a filter.
  typealias Elements = (collection: Term.Collection, variable: Int, element: Operand, filter: Term)

  /// The operand as something that a variable can range over.
  func sequence(_ operand: Operand) -> Elements? {
    if case .sequence(let collection, let variable, let element, let filter) = operand.form {
      return (collection, variable, element, filter)
    }
    guard case .json(let json) = operand.form, let elementType = ValueKind.of(operand.type).elementType else {
      return nil
    }
    let kind: ValueKind = ValueKind.of(elementType)
    let variable: Int = newVariable()
    let type: ScalarType = kind.scalarType ?? .json
    let term: Term = .member(of: .element(variable: variable), path: [], type)
    let stored = Operand(form: .scalar(term, type), type: Void.self, isNil: .isNull(term))
    return value(kind, stored: stored, from: Operand(form: .json(json), type: operand.type)).map {
      (.elements(of: json), variable, $0, .bool(true))
    }
  }

  /// Whether the step is `isEmpty` rather than `count`, for each collection that has them.
  private static let sizeComponents: [KeyPathComponent: Bool] = {
    let counts: [AnyKeyPath] = [\[Int].count, \Set<Int>.count, \String.count, \[Int: Int].count]
    let emptinesses: [AnyKeyPath] = [\[Int].isEmpty, \Set<Int>.isEmpty, \String.isEmpty, \[Int: Int].isEmpty]
    let pairs: [(KeyPathComponent, Bool)] =
      counts.flatMap { $0.components ?? [] }.map { ($0, false) }
      + emptinesses.flatMap { $0.components ?? [] }.map { ($0, true) }
    return Dictionary(pairs) { first, _ in first }
  }()

  func size(of base: Operand, isEmptiness: Bool) -> Operand? {
    let type: Any.Type = isEmptiness ? Bool.self : Int.self
    let count: Term
    switch base.form {
    case .scalar(let text, .text, _) where isEmptiness:
      return derived(.scalar(.compare(.equal, text, argument(.text(""), .text)), .bool), type, from: base)
    case .scalar(let text, .text, _):
      count = .call(.characterCount, [text])
    case .json(let json):
      // A dictionary may be coded as a list of keys and values, which is twice as long.
      guard isEmptiness || ValueKind.of(base.type).elementType != nil || base.type is any StringKeyed.Type else {
        return nil
      }
      count = .call(.elementCount, [json])
    case .sequence(let collection, let variable, _, let filter):
      let term: Term =
        isEmptiness
        ? .not(.exists(collection, variable: variable, where: filter))
        : .reduce(collection, variable: variable, where: filter, to: .aggregate(.count, .bool(true), .bool))
      return Operand(
        form: .scalar(term, isEmptiness ? .bool : .integer), type: type, isNil: base.isNil,
        isNullWhenNil: base.isNil.isFalse)
    default:
      return nil
    }
    return derived(
      isEmptiness ? .scalar(.compare(.equal, count, argument(.integer(0), .integer)), .bool) : .scalar(count, .integer),
      type, from: base)
  }
}

private protocol StringKeyed {}

extension Dictionary: StringKeyed where Key == String {}
