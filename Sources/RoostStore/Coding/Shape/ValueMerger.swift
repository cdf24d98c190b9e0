/// Writes a program's value over a stored one, and keeps the members that a newer program has given its type.
///
/// A struct's members are kept by their keys. An element of a collection keeps them if it is unchanged, or has the same
/// `id`. For example, `[{a: 1, b: 2}]` with an element appended by a program that lacks `b` is `[{a: 1, b: 2}, {a: 3}]`.
/// If its `a` is changed instead, nothing says whether that is the same element, and the merge fails.
struct ValueMerger {
  /// The program's form, and the store's.
  let own: ValueForm
  let stored: ValueForm

  func merge(_ new: CodedValue, over old: CodedValue) throws -> CodedValue {
    switch (own, stored, new, old) {
    case (.optional(let own), _, _, _): return try ValueMerger(own: own, stored: stored).merge(new, over: old)
    case (_, .optional(let stored), _, _): return try ValueMerger(own: own, stored: stored).merge(new, over: old)
    case (.members(let mine), .members(let theirs), .object(var members), .object(let former)):
      for (key, form) in theirs {
        guard let own = mine[key] else {
          members[key] = members[key] ?? former[key]
          continue
        }
        guard let member = members[key], let kept = former[key] else { continue }
        members[key] = try ValueMerger(own: own, stored: form).mergePart(member, over: kept)
      }
      return .object(members)
    case (.variants(let mine), .variants(let theirs), .object(var members), .object(let former)):
      for (key, member) in members {
        guard let own = mine[key], let form = theirs[key], let kept = former[key] else { continue }
        members[key] = try ValueMerger(own: own, stored: form).merge(member, over: kept)
      }
      return .object(members)
    case (.map(_, let own), .map(_, let form), .object(var members), .object(let former)):
      for (key, member) in members {
        members[key] =
          try former[key].map { try ValueMerger(own: own, stored: form).mergePart(member, over: $0) } ?? member
      }
      return .object(members)
    case (.list(let own), .list(let form), .array(let elements), .array(let former)):
      return .array(try ValueMerger(own: own, stored: form).merge(elements, over: former))
    case (.map(_, let own), .map(_, let form), .array(var parts), .array(let former)):
      // Keys that are not text take turns with their values.
      let kept = [String: CodedValue](
        stride(from: 1, to: former.count, by: 2).map { (former[$0 - 1].json, former[$0]) }
      ) { $1 }
      for index in stride(from: 1, to: parts.count, by: 2) {
        guard let value = kept[parts[index - 1].json] else { continue }
        parts[index] = try ValueMerger(own: own, stored: form).mergePart(parts[index], over: value)
      }
      return .array(parts)
    default: return new
    }
  }

  /// A case that the program reads as some other would be lost with an edit to something beside it.
  private func mergePart(_ new: CodedValue, over old: CodedValue) throws -> CodedValue {
    guard !own.hasOtherSpelling(in: old) else {
      throw ValueForm.Misfit(reason: "The stored value has a case of an enum that this build lacks.")
    }
    return try merge(new, over: old)
  }

  private func merge(_ elements: [CodedValue], over former: [CodedValue]) throws -> [CodedValue] {
    var (merged, unmatched): ([CodedValue?], Set<Int>) = (elements.map { _ in nil }, Set(former.indices))
    let identities: [(CodedValue) -> String?] = [{ own.seen(in: $0).json }, { $0[path: ["id"]]?.json }]
    for identity in identities {
      var places: [String?: [Int]] = Dictionary(grouping: unmatched.sorted(by: >)) { identity(former[$0]) }
      for index in elements.indices where merged[index] == nil {
        guard let found = identity(elements[index]), let place = places[found]?.popLast() else { continue }
        merged[index] = try mergePart(elements[index], over: former[place])
        unmatched.remove(place)
      }
    }
    // An element whose `id` has gone was removed. Any other may have become one of the new ones.
    for index in merged.contains(nil) ? unmatched : [] where own.seen(in: former[index])[path: ["id"]] == nil {
      guard own.seen(in: former[index]) == stored.seen(in: former[index]), !own.hasOtherSpelling(in: former[index])
      else {
        throw ValueForm.Misfit(reason: "An element that has been changed holds values that this build cannot see.")
      }
    }
    return zip(merged, elements).map { $0 ?? $1 }
  }
}
