/// Compares the forms that two builds give one attribute.
extension ValueForm {
  /// Whether every value of the other form is one of this form, as it stands.
  package func takes(_ other: ValueForm) -> Bool { takes(other, filling: false) }

  /// The same, once members that it lacks are filled in.
  func takesWhenFilled(_ other: ValueForm) -> Bool { takes(other, filling: true) }

  private func takes(_ other: ValueForm, filling: Bool) -> Bool {
    switch (self, other) {
    case (.unknown, _): filling || other == .unknown
    case (.noted(let note, let mine), .noted(let theirNote, let theirs)) where note == theirNote:
      mine.takes(theirs, filling: filling)
    case (_, .noted(let note, let theirs)) where note.isNeutral(trusting: filling): takes(theirs, filling: filling)
    case (.optional(let mine), .optional(let theirs)), (.list(let mine), .list(let theirs)),
      (.optional(let mine), let theirs):
      mine.takes(theirs, filling: filling)
    case (.noted(let note, let mine), _): note.isNeutral(trusting: filling) && mine.takes(other, filling: filling)
    case (.again(let mine), .again(let theirs)): mine == theirs || filling
    case (.scalar(let mine), .scalar(let theirs)): mine == theirs || Self.number(mine, isWiderThan: theirs)
    case (.scalar("String"), .cases(let theirs)): theirs.allSatisfy { $0.hasPrefix("\"") }
    case (.scalar("Int64"), .cases(let theirs)): theirs.allSatisfy { Int64($0) != nil }
    case (.map(let key, let value), .map(let theirKey, let theirValue)):
      key.takes(theirKey, filling: filling) && value.takes(theirValue, filling: filling)
    case (.cases(let mine), .cases(let theirs)): Set(mine).isSuperset(of: theirs)
    case (.variants(let mine), .variants(let theirs)):
      theirs.allSatisfy { mine[$0.key]?.takes($0.value, filling: filling) == true }
    case (.members(let mine), .members(let theirs)):
      mine.allSatisfy { key, form in
        theirs[key].map { form.takes($0, filling: filling) } ?? (form.isOptional || filling)
      }
    default: false
    }
  }

  private static func number(_ mine: String, isWiderThan theirs: String) -> Bool {
    guard let (bits, isSigned) = integer(mine), let other = integer(theirs) else {
      return (mine, theirs) == ("Double", "Float")
    }
    return bits > other.bits && (isSigned || !other.isSigned)
  }

  static func integer(_ name: String) -> (bits: Int, isSigned: Bool)? {
    let signed: Substring = name.trimmingPrefix("U")
    return signed.hasPrefix("Int") ? Int(signed.dropFirst(3)).map { ($0, name.first != "U") } : nil
  }

  /// Whether the other form has a case of an enum, at any depth, that this one lacks.
  func lacksCases(of other: ValueForm) -> Bool {
    hasPlace(beside: other) { mine, theirs in
      switch (mine.core, theirs.core) {
      case (.variants(let mine), .variants(let theirs)): theirs.keys.contains { mine[$0] == nil }
      case (.cases, let theirs): !mine.core.takes(theirs)
      default: false
      }
    }
  }

  /// Whether the other form has a member in use, at any depth, that this one lacks.
  package func lacksMembers(of other: ValueForm) -> Bool {
    hasPlace(beside: other) { mine, theirs in
      guard case (.members(let mine), .members(let theirs)) = (mine.core, theirs.core) else { return false }
      return theirs.contains { mine[$0.key] == nil && !$0.value.isRetired }
    }
  }

  /// Whether some set's elements may differ only in members that this form lacks, and so count as one for it.
  func mayJoinElements(of other: ValueForm) -> Bool {
    hasPlace(beside: other) { mine, theirs in
      mine.isSet
        && mine.hasPlace(beside: theirs) { mine, theirs in
          guard case (.members(let mine), .members(let theirs)) = (mine.core, theirs.core) else { return false }
          return theirs.keys.contains { mine[$0] == nil }
        }
    }
  }

  /// Whether the elements of some collection have a required member that the other form lacks. No default supplies one.
  func needsMembersInCollections(unknownTo other: ValueForm) -> Bool {
    bare.hasPlace(beside: other.bare) { mine, theirs in
      switch mine.core {
      case .list, .map: mine.takesWhenFilled(theirs) && !mine.takes(theirs)
      default: false
      }
    }
  }

  /// Whether some part of the other form's values would mean something else in this one.
  package func changesMeaning(of other: ValueForm) -> Bool {
    hasPlace(beside: other) { $0.meaning != $1.meaning && $0.core != .unknown && $1.core != .unknown }
  }

  /// This form, with the members that only `former` has added as retired ones.
  func keepingMembers(of former: ValueForm) -> ValueForm {
    switch (self, former.core) {
    case (.optional, _), (.noted, _): return mapForms { $0.keepingMembers(of: former) }
    case (.list(let mine), .list(let theirs)): return .list(mine.keepingMembers(of: theirs))
    case (.map(let key, let mine), .map(_, let theirs)): return .map(key, mine.keepingMembers(of: theirs))
    case (.variants(var mine), .variants(let theirs)):
      for (key, form) in theirs { mine[key] = mine[key]?.keepingMembers(of: form) }
      return .variants(mine)
    case (.members(var mine), .members(let theirs)):
      for (key, form) in theirs {
        mine[key] = mine[key]?.keepingMembers(of: form) ?? (form.isRetired ? form : .noted(.retired, .optional(form)))
      }
      return .members(mine)
    default: return self
    }
  }

  /// Whether `test` holds for the two forms, or for two parts of them that are in the same place.
  private func hasPlace(beside other: ValueForm, where test: (ValueForm, ValueForm) -> Bool) -> Bool {
    if test(self, other) { return true }
    switch (core, other.core) {
    case (.list(let mine), .list(let theirs)): return mine.hasPlace(beside: theirs, where: test)
    case (.map(let key, let value), .map(let theirKey, let theirValue)):
      return key.hasPlace(beside: theirKey, where: test) || value.hasPlace(beside: theirValue, where: test)
    case (.members(let mine), .members(let theirs)), (.variants(let mine), .variants(let theirs)):
      return theirs.contains { mine[$0.key]?.hasPlace(beside: $0.value, where: test) == true }
    default: return false
    }
  }

  /// As ``bare``, but with loops left as they are, so that a walk through two forms ends.
  private var core: ValueForm {
    switch self {
    case .optional(let form), .noted(_, let form): form.core
    default: self
    }
  }

  private var isSet: Bool {
    switch self {
    case .noted(.set, _): true
    case .optional(let form), .noted(_, let form): form.isSet
    default: false
    }
  }

  private var meaning: String? {
    switch self {
    case .noted(.meaning(let name), _): name
    case .optional(let form), .noted(_, let form): form.meaning
    default: nil
    }
  }
}

extension ValueForm.Note {
  /// Whether a form with the note holds the same values as one without it.
  fileprivate func isNeutral(trusting: Bool) -> Bool {
    switch self {
    case .set, .meaning: false
    case .properties: trusting
    case .loop, .retired: true
    }
  }
}
