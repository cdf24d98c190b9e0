import Foundation

/// Takes a value that was stored in one form to another.
extension ValueForm {
  /// A value that cannot be given the form.
  struct Misfit: Error {
    let reason: String
  }

  /// Replaces each part of a value, whose place in the form is known, with what `transform` makes of it.
  private func mapParts(of value: CodedValue, _ transform: (ValueForm, CodedValue, _ key: String?) throws -> CodedValue)
    rethrows -> CodedValue
  {
    switch (bare, value) {
    case (.list(let element), .array(let elements)): return .array(try elements.map { try transform(element, $0, nil) })
    case (.map(_, let form), .object(let members)):
      return .object(try members.mapValues { try transform(form, $0, nil) })
    case (.map(let key, let form), .array(let parts)):
      return .array(try parts.enumerated().map { try transform($0.isMultiple(of: 2) ? key : form, $1, nil) })
    case (.members(let forms), .object(var members)), (.variants(let forms), .object(var members)):
      for (key, form) in forms { members[key] = try members[key].map { try transform(form, $0, key) } }
      return .object(members)
    default: return value
    }
  }

  /// The sum of what `count` gives for each part of a value.
  private func sum(over value: CodedValue, _ count: (ValueForm, CodedValue, _ key: String?) -> Int) -> Int {
    var total: Int = 0
    _ = mapParts(of: value) { form, part, key in
      total += count(form, part, key)
      return part
    }
    return total
  }

  /// How many elements the value's collections have, at any depth.
  func elementCount(in value: CodedValue) -> Int {
    sum(over: value) { form, part, key in (key == nil ? 1 : 0) + form.elementCount(in: part) }
  }

  /// How many members in use the value has, at any depth, that `other` does not know.
  func countMembers(in value: CodedValue, unknownTo other: ValueForm) -> Int {
    sum(over: value) { form, part, key in
      guard let twin = twin(of: form, at: key, in: other) else {
        return key == nil || form.isRetired || part == .null || !other.hasKeys ? 0 : 1
      }
      return form.countMembers(in: part, unknownTo: twin)
    }
  }

  private var hasKeys: Bool {
    switch bare {
    case .members, .variants: true
    default: false
    }
  }

  /// What `other` has in the place of one of this form's parts.
  private func twin(of part: ValueForm, at key: String?, in other: ValueForm) -> ValueForm? {
    switch other.bare {
    case .list(let twin): twin
    case .map(let twinKey, let twin): if case .map(part, _) = bare { twinKey } else { twin }
    case .members(let twins), .variants(let twins): key.flatMap { twins[$0] }
    default: nil
    }
  }

  /// Calls `body` for each struct in the value that has a type with members which `other` does not know.
  ///
  /// - Parameter body: Takes the struct as `other` sees it, those members, and whether it is inside a collection.
  func forEachPartlySeen(
    in value: CodedValue, by other: ValueForm, isElement: Bool = false,
    _ body: (_ seen: CodedValue, _ unseen: [String: CodedValue], _ isElement: Bool) -> Void
  ) {
    if case (.members(let forms), .members(let twins), .object(let members)) = (bare, other.bare, value),
      forms.contains(where: { twins[$0.key] == nil && !$0.value.isRetired })
    {
      let unseen: [String: CodedValue] = members.filter {
        twins[$0.key] == nil && forms[$0.key]?.isRetired == false && $0.value != .null
      }
      body(other.seen(in: value), unseen, isElement)
    }
    _ = mapParts(of: value) { form, part, key in
      if let twin = twin(of: form, at: key, in: other) {
        form.forEachPartlySeen(in: part, by: twin, isElement: isElement || key == nil, body)
      }
      return part
    }
  }

  /// The value with each number as the type that this form has in its place.
  func convertingNumbers(in value: CodedValue) throws -> CodedValue {
    guard case .scalar(let name) = bare else {
      return try mapParts(of: value) { form, part, _ in try form.convertingNumbers(in: part) }
    }
    guard let number = ExactNumber(value), Self.integer(name) != nil || ["Double", "Float", "Decimal"].contains(name)
    else { return value }
    guard let converted = number.coded(as: name) else { throw Misfit(reason: "A number is not exactly a \(name).") }
    return converted
  }

  /// The value with the required members that it lacks taken from `template`. One that the template lacks too stays away.
  func filling(_ value: CodedValue, from template: CodedValue?) -> CodedValue {
    guard case .members(let forms) = bare, case .object(var members) = value else { return value }
    for (key, form) in forms {
      let example: CodedValue? = template?[path: [key]]
      if let member = members[key], member != .null {
        members[key] = form.filling(member, from: example)
      } else if !form.isOptional, let example {
        members[key] = example
      }
    }
    return .object(members)
  }

  /// Whether the value has no required member of this form that `other` does not know.
  func lacksMembers(in value: CodedValue, unknownTo other: ValueForm) -> Bool {
    switch (bare, other.bare, value) {
    case (.members(let mine), .members(let theirs), .object(let members)),
      (.variants(let mine), .variants(let theirs), .object(let members)):
      return mine.contains { key, form in
        guard let twin = theirs[key] else {
          guard case .members = bare else { return false }
          return members[key] == nil && !form.isOptional && form != .unknown
        }
        return members[key].map { form.lacksMembers(in: $0, unknownTo: twin) } ?? false
      }
    case (.list(let mine), .list(let theirs), .array(let parts)),
      (.map(_, let mine), .map(_, let theirs), .array(let parts)):
      return parts.contains { mine.lacksMembers(in: $0, unknownTo: theirs) }
    case (.map(_, let mine), .map(_, let theirs), .object(let members)):
      return members.values.contains { mine.lacksMembers(in: $0, unknownTo: theirs) }
    default: return false
    }
  }

  /// Whether the value spells an enum's case in a way that this form does not.
  func hasOtherSpelling(in value: CodedValue) -> Bool {
    switch (bare, value) {
    case (_, .null): return false
    case (.cases(let cases), _): return !cases.contains(value.json)
    case (.variants(let variants), .object(let members)) where members.keys.contains { variants[$0] == nil }:
      return true
    default: return sum(over: value) { form, part, _ in form.hasOtherSpelling(in: part) ? 1 : 0 } > 0
    }
  }

  /// The value without the members that this form lacks.
  func seen(in value: CodedValue) -> CodedValue {
    var value: CodedValue = value
    if case .members(let forms) = bare, case .object(let members) = value {
      value = .object(members.filter { forms[$0.key] != nil && $0.value != .null })
    }
    return mapParts(of: value) { form, part, _ in form.seen(in: part) }
  }
}

/// A number in whichever of the types hold it exactly. A fraction counts as a decimal if its shortest digits are that.
private struct ExactNumber {
  private var real: Double?
  private var decimal: Decimal?

  init?(_ value: CodedValue) {
    switch value {
    case .integer(let number): self.init(decimal: Decimal(number))
    case .unsigned(let number): self.init(decimal: Decimal(number))
    case .real(let number): self.init(real: number)
    case .decimal(let number): self.init(decimal: number)
    case .number(let literal):
      if let number = Double(literal), number.description == literal {
        self.init(real: number)
      } else if let number = Decimal(string: literal) {
        self.init(decimal: number)
      } else {
        self.init(real: Double(literal) ?? .infinity)
      }
    default: return nil
    }
  }

  private init(real number: Double) {
    real = number
    decimal =
      Int64(exactly: number).map { Decimal($0) } ?? UInt64(exactly: number).map { Decimal($0) }
      ?? (number.isNaN
        ? .nan : Decimal(string: number.description).flatMap { Double($0.description) == number ? $0 : nil })
  }

  private init(decimal number: Decimal) {
    decimal = number
    real =
      number.isNaN ? .nan : Double(number.description).flatMap { ExactNumber(real: $0).decimal == number ? $0 : nil }
  }

  /// Decoding tells whether an integer is in range.
  func coded(as name: String) -> CodedValue? {
    switch name {
    case "Double": return real.map(CodedValue.real)
    case "Float": return real.flatMap { $0.isNaN || Double(Float($0)) == $0 ? .real($0) : nil }
    case "Decimal": return decimal.map(CodedValue.decimal)
    default:
      guard let digits = decimal?.description, Int128(digits) != nil || UInt128(digits) != nil else { return nil }
      return Int64(digits).map(CodedValue.integer) ?? .number(digits)
    }
  }
}
