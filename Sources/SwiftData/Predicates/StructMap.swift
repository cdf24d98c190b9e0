import RoostStore

/// Says which coded leaf each stored member of a struct comes from, whatever its `CodingKeys` call it.
///
/// It decodes made-up values that differ in one leaf, and looks at which member changes. A member that is not just
/// its leaf, because `init(from:)` converts or defaults it, gets none, and is left to be evaluated in memory.
enum StructMap {
  struct Member {
    let type: Any.Type
    var offset: Int = 0
    /// The leaves at and below it.
    var leaves: [CodedShape.Leaf] = []
    var members: [Member] = []

    /// The leaf that holds all of it.
    var leaf: CodedShape.Leaf? { members.isEmpty && leaves.count == 1 ? leaves[0] : nil }

    /// - Parameter type: The member's type, where it is known. Members of no size share their offset with another.
    func member(at component: KeyPathComponent, ofType type: Any.Type?) -> Member? {
      guard case .stored(let offset) = component else { return nil }
      let found: [Member] = members.filter { $0.offset == offset }
      let member: Member? = found.count == 1 ? found[0] : found.first { $0.type == type }
      return member?.leaves.isEmpty == false ? member : nil
    }
  }

  private struct Known: @unchecked Sendable {
    let member: Member
  }

  private static let known: Locked<[ObjectIdentifier: Known]> = Locked([:])

  static func whole(_ type: Any.Type) -> Member {
    if let found = known.withLock({ $0[ObjectIdentifier(type)] }) { return found.member }
    let made = Known(member: map(type))
    known.withLock { $0[ObjectIdentifier(type)] = made }
    return made.member
  }

  private static func map(_ type: Any.Type) -> Member {
    guard let decodable = type as? any Decodable.Type else { return Member(type: type) }
    let leaves: [CodedShape.Leaf] = Placeholder.leaves(of: decodable)
    guard !(type is AnyClass), !(type is any Scalar.Type), leaves.first?.path.isEmpty != true || leaves[0].type != .json
    else { return Member(type: type, leaves: leaves) }
    let samples: [(leaf: CodedShape.Leaf, values: [Any])] = leaves.map { leaf in
      (leaf, (0...2).compactMap { Placeholder.make(decodable, varying: leaf, variant: $0) })
    }
    let trials: [Trial] = samples.compactMap { leaf, values in
      let stored: [Value] = values.compactMap { coded($0)?[path: leaf.path]?.value(as: leaf.type) }
      return stored.count == 3 && Set(stored).count > 1 ? Trial(leaf: leaf, values: values, stored: stored) : nil
    }
    return Member(type: type, leaves: leaves, members: members(of: type, trials: trials, mayBeNil: false))
  }

  /// Three values that differ in one leaf, and that leaf in each.
  private struct Trial {
    let leaf: CodedShape.Leaf
    var values: [Any]
    let stored: [Value]
  }

  private static func members(of type: Any.Type, trials: [Trial], mayBeNil: Bool) -> [Member] {
    StoredField.all(of: type).map { field in
      let kind: ValueKind = ValueKind.of(field.type)
      let mayBeNil: Bool = mayBeNil || kind.isOptional
      let narrowed: [Trial] = trials.compactMap { trial in
        let values: [Any] = trial.values.compactMap {
          Mirror(reflecting: $0).children.first { $0.label == field.name }.flatMap { unwrapped($0.value) }
        }
        return values.count == 3 ? Trial(leaf: trial.leaf, values: values, stored: trial.stored) : nil
      }
      var member = Member(type: field.type, offset: field.offset)
      if let trial = narrowed.first(where: { trial in
        trial.values.map { coded($0)?.value(as: trial.leaf.type) } == trial.stored
      }) {
        if mayBeNil || !trial.leaf.isOptional { member.leaves = [trial.leaf] }
      } else if !narrowed.isEmpty, kind.scalarType == nil, kind.elementType == nil, !(kind.type is AnyClass) {
        member.members = members(of: kind.type, trials: narrowed, mayBeNil: mayBeNil)
        member.leaves = member.members.flatMap(\.leaves)
      }
      return member
    }
  }

  private static func coded(_ value: Any) -> CodedValue? {
    (value as? any Encodable).flatMap { try? CodedValue(encoding: $0) }
  }
}
