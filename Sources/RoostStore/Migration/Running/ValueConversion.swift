/// Makes a stored attribute's values into those of a declared one, where that changes none of them.
///
/// The result is the stored value with its numbers converted and new members added. It is not what the new type would
/// encode, which would lack the members and the spellings that the type has given up.
struct ValueConversion {
  let source: Catalog.Attribute
  let target: Catalog.Attribute
  let type: Migration.AttributeType?

  var sourceColumns: [Catalog.Column] { source.columns + source.retiredColumns }

  /// - Throws: ``ValueForm/Misfit``.
  func convert(_ row: Row, at start: Int) throws -> CodedValue? {
    do {
      return try sourceColumns.gather(from: row, at: start).map(convert)
    } catch let error as StoreError where error.kind == .undecodable {
      throw ValueForm.Misfit(reason: error.cause)
    }
  }

  private func convert(_ stored: CodedValue) throws -> CodedValue {
    let (form, recode): (ValueForm, (CodedValue) throws -> CodedValue) = (target.valueForm, type?.recode ?? { $0 })
    var value: CodedValue = stored
    var recoded: CodedValue? = try? recode(value)
    // What the type writes back as it found it needs no forecast, which a type with its own coding may belie.
    if type == nil || recoded != stored && recoded?.json != stored.json {
      value = try form.convertingNumbers(in: stored)
      recoded = try? recode(value)
    }
    // Decoding ignores a struct's own defaults, so a new member comes from the attribute's default.
    if recoded == nil { value = form.filling(value, from: try type?.makeDefault?()) }
    let result: CodedValue = try recoded ?? recode(value)
    for column in source.columns where column.role == .value && column.type != .json {
      // Text can pass for data or a URL, and a number for a date.
      guard let old = value[path: column.path], let new = result[path: column.path], old != .null,
        !old.isOfKind(of: new)
      else { continue }
      throw ValueForm.Misfit(reason: "")
    }
    guard !form.changesMeaning(of: source.valueForm) else {
      throw ValueForm.Misfit(reason: "They would mean something else.")
    }
    // Format 1 does not say what the type was, so it may always have read its values in this way.
    guard source.valueForm == .unknown || form.elementCount(in: result) >= form.elementCount(in: value) else {
      throw ValueForm.Misfit(reason: "Some elements of a collection would be lost.")
    }
    return target.columns.typing(form.filling(value, from: result))
  }

  func refusal(for name: PropertyName, after misfit: ValueForm.Misfit) -> String {
    let reason: String = misfit.reason.isEmpty ? "" : " " + misfit.reason
    guard let (old, new) = source.changedColumn(in: target) else {
      return "\(name) has stored values that its type no longer decodes.\(reason) Make new members optional, give the "
        + "property a default that has them, or \(advice(for: name))"
    }
    return
      "\(([name.description] + new.path).joined(separator: ".")) is stored as \(old.type.rawValue) and declared as "
      + "\(new.type.rawValue), and some values do not convert exactly: \(advice(for: name))"
  }

  func advice(for name: PropertyName) -> String {
    var former: String =
      if case .scalar(let scalar) = source.valueForm { scalar == "Int64" ? "Int" : scalar } else { "FormerType" }
    if source.isOptional { former += "?" }
    return
      "set each in a custom stage's didMigrate, from `try model.formerValue(of: \\.\(name.property), as: \(former).self)`."
  }
}

extension CodedValue {
  fileprivate func isOfKind(of other: CodedValue) -> Bool {
    switch (self, other) {
    case (.bool, .bool), (.date, .date), (.uuid, .uuid), (.data, .data), (.url, .url): true
    case (.string, .string), (.string, .word): true
    default: isNumber && other.isNumber
    }
  }

  private var isNumber: Bool {
    switch self {
    case .integer, .unsigned, .real, .decimal, .number: true
    default: false
    }
  }
}
