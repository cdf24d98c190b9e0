/// Writes a program's value over a stored one, and keeps the members that other programs have given its type.
///
/// A struct's members are kept by their keys. An element of a collection keeps them if it is unchanged, or has the same
/// `id`. For example, `[{a: 1, b: 2}]` with an element appended by a program that lacks `b` is `[{a: 1, b: 2}, {a: 3}]`.
/// If its `a` is changed instead, nothing says whether that is the same element, and the merge fails. Only a
/// retired member is given up then, since the newest program must be able to make any edit.
struct ValueMerger {
  /// The program's form, and the store's.
  let own: ValueForm
  let stored: ValueForm

  func merge(_ new: CodedValue, over old: CodedValue) throws -> CodedValue {
    switch (own.bare, stored.bare, new, old) {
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
    case (.map(_, let own), .map(_, let form), .object(let members), .object(let former)):
      return .object(try ValueMerger(own: own, stored: form).merge(members, over: former))
    case (.list(let own), .list(let form), .array(let elements), .array(let former)):
      return .array(try ValueMerger(own: own, stored: form).merge(elements, over: former))
    case (.map(_, let own), .map(_, let form), .array(var parts), .array(let former)):
      // Keys that are not text take turns with their values.
      func entries(_ parts: [CodedValue]) -> [String: CodedValue] {
        Dictionary(stride(from: 1, to: parts.count, by: 2).map { (parts[$0 - 1].json, parts[$0]) }) { $1 }
      }
      let merged: [String: CodedValue] = try ValueMerger(own: own, stored: form).merge(
        entries(parts), over: entries(former))
      for index in stride(from: 1, to: parts.count, by: 2) { parts[index] = merged[parts[index - 1].json] ?? .null }
      return .array(parts)
    default: return new
    }
  }

  /// A case that the program reads as some other would be lost with an edit to something beside it.
  private func mergePart(_ new: CodedValue, over old: CodedValue) throws -> CodedValue {
    guard !misreads(old) else {
      throw ValueForm.Misfit(reason: "The stored value has a case of an enum that this build lacks.")
    }
    return try merge(new, over: old)
  }

  private func misreads(_ old: CodedValue) -> Bool { own.lacksCases(of: stored) && own.hasOtherSpelling(in: old) }

  private func hidesParts(of old: CodedValue) -> Bool {
    stored.countMembers(in: old, unknownTo: own) > 0 || misreads(old)
  }

  /// A value under a new key may be one that has moved there.
  private func merge(_ entries: [String: CodedValue], over former: [String: CodedValue]) throws -> [String: CodedValue]
  {
    var merged: [String: CodedValue] = [:]
    for (key, value) in entries { merged[key] = try former[key].map { try mergePart(value, over: $0) } }
    let added: [(key: String, value: CodedValue)] = entries.filter { former[$0.key] == nil }.sorted { $0.key < $1.key }
    guard !added.isEmpty else { return merged }
    let removed: [CodedValue] = former.filter { entries[$0.key] == nil }.sorted { $0.key < $1.key }.map(\.value)
    for (entry, value) in zip(added, try merge(added.map(\.value), over: removed)) { merged[entry.key] = value }
    return merged
  }

  private func merge(_ elements: [CodedValue], over former: [CodedValue]) throws -> [CodedValue] {
    var (merged, unmatched): ([CodedValue?], Set<Int>) = (elements.map { _ in nil }, Set(former.indices))
    let identities: [(CodedValue) -> String?] = [{ own.seen(in: $0).json }, { $0[path: ["id"]]?.json }]
    for identity in identities {
      let alike: [String?: [Int]] = Dictionary(grouping: unmatched.sorted(by: >)) { identity(former[$0]) }
      var places: [String?: [Int]] = alike
      for index in elements.indices where merged[index] == nil {
        guard let found = identity(elements[index]), let place = places[found]?.popLast() else { continue }
        merged[index] = try mergePart(elements[index], over: former[place])
        unmatched.remove(place)
      }
      for (found, group) in alike where places[found]?.isEmpty == false && places[found] != group {
        guard Set(group.map { former[$0].json }).count > 1, group.contains(where: { hidesParts(of: former[$0]) })
        else { continue }
        throw ValueForm.Misfit(
          reason: "One of several elements has been removed, which differ only in values that this build cannot see.")
      }
    }
    // An element whose `id` has gone was removed. Any other may have become one of the new ones.
    for index in merged.contains(nil) ? unmatched : []
    where own.seen(in: former[index])[path: ["id"]] == nil && hidesParts(of: former[index]) {
      throw ValueForm.Misfit(reason: "An element that has been changed holds values that this build cannot see.")
    }
    return zip(merged, elements).map { $0 ?? $1 }
  }
}
