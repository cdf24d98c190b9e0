/// Takes an attribute's values between a program's columns and the store's, where their types differ.
package struct AttributeAdapter: Sendable {
  let own: Catalog.Attribute
  let stored: Catalog.Attribute
  let label: String
  /// Whether the store's type has members in use that the program's lacks.
  let hidesMembers: Bool

  /// Nil where the program's values can go into the store as they are.
  package init?(own: Catalog.Attribute, stored: Catalog.Attribute, label: String) {
    let isAlike: Bool =
      own.form == stored.fullForm ?? stored.form || stored.form == nil || own.columns.allSatisfy { $0.type != .json }
    guard
      !isAlike || own.isOptional && !stored.isOptional || own.columns.count != stored.columns.count
        || !zip(own.columns, stored.columns).allSatisfy({ $0.isTwin(of: $1) })
    else { return nil }
    (self.own, self.stored, self.label) = (own, stored, label)
    hidesMembers = own.valueForm.lacksMembers(of: stored.valueForm)
  }

  /// Whether the store has a column for each of the program's, which a query can then read as it is.
  var hasOwnColumns: Bool { stored.columns.starts(with: own.columns) { $0.isTwin(of: $1) } }

  /// Appends the store's columns for the program's.
  ///
  /// - Parameters:
  ///   - old: The value that the row has.
  ///   - template: The store's default, for members that the program does not have.
  /// - Returns: The value that they hold.
  func write(
    _ values: ArraySlice<Value>, over old: CodedValue?, template: CodedValue?, into row: inout [Value]
  ) throws -> CodedValue? {
    guard let given = try Array(values).withRow({ try own.columns.gather(from: $0, at: 0) }) else {
      guard stored.isOptional else { throw refusal("A newer build has made it required, and it is nil.") }
      row += repeatElement(.null, count: stored.columns.count)
      return nil
    }
    let coded: CodedValue = stored.columns.typing(try completing(given, over: old, template: template))
    stored.columns.spread(coded, into: &row)
    return coded
  }

  /// The program's value with the members that it does not have.
  package func completing(_ given: CodedValue, over old: CodedValue?, template: CodedValue?) throws -> CodedValue {
    var coded: CodedValue = given
    do {
      if let old { coded = try ValueMerger(own: own.valueForm, stored: stored.storedForm).merge(coded, over: old) }
    } catch let misfit as ValueForm.Misfit {
      throw refusal(misfit.reason)
    }
    if stored.valueForm.lacksMembers(in: coded, unknownTo: own.valueForm) {
      coded = stored.valueForm.filling(coded, from: template)
      guard !stored.valueForm.lacksMembers(in: coded, unknownTo: own.valueForm) else {
        throw refusal("A newer build has given its type a required member, for which the store has no default.")
      }
    }
    return coded
  }

  /// The program's columns, from the store's, which begin at `start`.
  func read(from row: Row, at start: Int) throws -> [Value] {
    guard let coded = try stored.columns.gather(from: row, at: start) else { return own.columns.map { _ in .null } }
    var values: [Value] = []
    own.columns.spread(coded, into: &values)
    return values
  }

  private func refusal(_ reason: String) -> StoreError {
    .beyondThisBuild("\(label) cannot be saved. \(reason)")
  }
}

extension StoreError {
  static func beyondThisBuild(_ cause: String, rows: [RowID] = []) -> StoreError {
    StoreError(
      .ruleViolated, cause,
      remedy: "Roll back, and make the change with the newer build. \(wayBack)", rows: rows)
  }

  /// For a refusal in an older build, which may be by a rule that only a newer one declares.
  var mentioningNewerRules: StoreError {
    guard kind == .ruleViolated || kind == .notUnique, !remedy.hasSuffix(Self.wayBack) else { return self }
    var error: StoreError = self
    error.remedy += " If this build lacks that rule, a newer one has given it to the store. \(Self.wayBack)"
    return error
  }

  private static let wayBack: String = "To go back to this build's models for good, raise their version."
}
