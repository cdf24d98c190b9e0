import Foundation
import RoostStore

/// Makes one attribute's value of the cells that Apple spread it over.
struct AttributeReader {
  /// Apple takes a type apart by its stored properties and not by its coding, so the same columns can stand for
  /// several coded values. Each of these departs from the usual one, and the program's type picks what it can decode.
  private struct Reading: OptionSet {
    /// A struct is a list of its members, as `CGPoint` is, or just its only one.
    static let positional: Reading = Reading(rawValue: 1 << 0)
    /// The columns of a case are those of its one unlabelled value.
    static let unlabelledPayload: Reading = Reading(rawValue: 1 << 1)
    /// An inner struct without any value is there all the same.
    static let emptyStructs: Reading = Reading(rawValue: 1 << 2)
    /// A blob that looks like JSON or an archive is just `Data`.
    static let plainBytes: Reading = Reading(rawValue: 1 << 3)
    /// An enum that the file's model does not mark as one.
    static let unmarkedEnum: Reading = Reading(rawValue: 1 << 4)
    static let all: [Reading] = (0..<32).sorted { ($0.nonzeroBitCount, $0) < ($1.nonzeroBitCount, $1) }.map(Self.init)

    let rawValue: Int
  }

  let stored: AppleModel.Attribute
  /// The attribute in the store that is being filled.
  let attribute: Catalog.Attribute
  private let expectation: Expectation?
  private let externalData: ExternalData
  /// Whether a struct has gained members, so that it may decode only after migration.
  private let lacksMembers: Bool

  init(_ stored: AppleModel.Attribute, as expectation: Expectation?, externalData: ExternalData) {
    let expectation: Expectation? = expectation?.admits(stored) == true ? expectation : nil
    let plain: [Catalog.Column] =
      [Catalog.Column(.value, type: stored.plainType)] + (stored.plainType == .text ? [.remainder] : [])
    var attribute = Catalog.Attribute(
      name: stored.name, isOptional: stored.isOptional || expectation?.declared.isOptional != false,
      columns: expectation?.columns(for: stored) ?? plain)
    attribute.isExternal = stored.isExternal
    self.stored = stored
    self.attribute = attribute
    self.expectation = expectation
    self.externalData = externalData
    lacksMembers = expectation?.declared.columns.allSatisfy(attribute.columns.contains) == false
  }

  /// Nil for nil.
  func value(of cells: Slice<Row>) throws -> CodedValue? {
    let usual: CodedValue = try read(cells, as: [])
    if case .null = usual {
      guard attribute.isOptional else { throw StoreError.malformed("It has no value, and is not optional.") }
      return nil
    }
    // A transformer's bytes are stored as they are, and it is not run on them.
    guard let type = expectation?.type, attribute.columns[0].type != .data else { return usual }
    do {
      return try Self.recode(usual, as: type)
    } catch let error as StoreError where error.kind == .undecodable {
      for reading in Reading.all.dropFirst() where stored.isComposite {
        if let value = try? Self.recode(read(cells, as: reading), as: type) { return value }
      }
      guard lacksMembers else { throw error }
      return usual
    }
  }

  /// The value as its type encodes it, unless that would leave out members which the type no longer has.
  private static func recode(_ value: CodedValue, as type: Migration.AttributeType) throws -> CodedValue {
    let recoded: CodedValue = try type.recode(value)
    return recoded.hasKeys(of: value) ? recoded : value
  }

  private func read(_ cells: Slice<Row>, as reading: Reading) throws -> CodedValue {
    var cells: Slice<Row> = cells
    let value: CodedValue = try read(stored, at: [], from: &cells, as: reading, isRequired: !attribute.isOptional)
    guard let codingPaths = expectation?.codingPaths, case .object = value else { return value }
    var renamed: CodedValue = value
    for path in codingPaths.keys { renamed[path: path] = nil }
    for (path, codingPath) in codingPaths {
      if let member = value[path: path] { renamed[path: codingPath] = member }
    }
    return renamed
  }

  /// - Parameter isRequired: Whether a struct is there even if it has no value. No column says so.
  private func read(
    _ part: AppleModel.Attribute, at path: [String], from cells: inout Slice<Row>, as reading: Reading, isRequired: Bool
  ) throws -> CodedValue {
    let expected: ScalarType? = expectation?.type(at: path)
    guard part.isComposite else { return try leaf(part, cells.removeFirst(), expected: expected, as: reading) }
    let isWrapper: Bool = expected.map { $0 != .json } == true || reading.contains(.positional)
    if part.members.count == 1, part.kind == .rawEnum || (part.kind == .structure && isWrapper) {
      return try read(part.members[0], at: path, from: &cells, as: reading, isRequired: isRequired)
    }
    let isEnum: Bool = part.kind == .cases || (reading.contains(.unmarkedEnum) && part.members.allSatisfy(\.isOptional))
    var present: [(part: AppleModel.Attribute, value: CodedValue)] = []
    let members: [(part: AppleModel.Attribute, value: CodedValue)] = try part.members.map { member in
      let before: Slice<Row> = cells
      let isRequired: Bool = !isEnum && (!member.isOptional || reading.contains(.emptyStructs))
      let value: CodedValue = try read(
        member, at: path + [member.name], from: &cells, as: reading, isRequired: isRequired)
      if !before[..<cells.startIndex].allSatisfy(\.isNull) { present.append((member, value)) }
      return (member, value)
    }
    if isEnum, let (active, payload) = present.first {
      guard present.count == 1 else { throw StoreError.malformed("Several cases of an enum have a value.") }
      return .object([active.name: Self.associatedValues(payload, of: active, as: reading)])
    }
    guard !present.isEmpty || (isRequired && !isEnum) else { return .null }
    if reading.contains(.positional), expectation?.type(at: path + [part.members.first?.name ?? ""]) == nil {
      return .array(members.map(\.value))
    }
    return .object(Dictionary(members.map { ($0.part.name, $0.value) }) { first, _ in first })
  }

  /// A case without associated values has its own name in its column.
  private static func associatedValues(_ payload: CodedValue, of active: AppleModel.Attribute, as reading: Reading)
    -> CodedValue
  {
    if !reading.contains(.unlabelledPayload) {
      if payload == .string(active.name) { return .object([:]) }
      if active.kind == .structure, case .object = payload { return payload }
    }
    return .object(["_0": payload])
  }

  private func leaf(_ part: AppleModel.Attribute, _ cell: Cell, expected: ScalarType?, as reading: Reading) throws
    -> CodedValue
  {
    guard !cell.isNull else { return .null }
    if case .scalar(let type) = part.kind, type != .data { return try CodedValue(apples: cell, as: type) }
    guard case .blob(let blob) = cell else { throw StoreError.malformed("It is not a blob.") }
    let bytes: Data = part.isExternal ? try externalData.content(of: blob) : Data(buffer: blob)
    if let expected { return expected == .data ? .data(bytes) : try CodedValue(unpacking: bytes) }
    guard attribute.columns[0].type != .data, !reading.contains(.plainBytes) else { return .data(bytes) }
    return (try? CodedValue(unpacking: bytes)).flatMap { $0 == .null ? nil : $0 } ?? .data(bytes)
  }
}
