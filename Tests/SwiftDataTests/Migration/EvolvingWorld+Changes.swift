import RoostStore

extension EvolvingWorld {
  enum Change: CaseIterable {
    case addClass, addField, addAssociation, addInverse, renameClass, renameField, renameEnd
    case removeClass, removeField, removeEnd, reviveClass, reviveField, reviveEnds
    case toggleOptional, toggleIndex, toggleCardinality, pullUp, pushDown
  }

  /// Makes a change to a random part, unless no part suits it or the part is in `touched`.
  ///
  /// - Parameter drops: Whether what is removed is gone for good.
  /// - Returns: Whether there was a change.
  mutating func apply(_ change: Change, drops: Bool, touched: inout Set<String>, using random: inout SeededRandom)
    -> Bool
  {
    let fresh = number()
    let type = declaredClasses.randomElement(using: &random)
    func pickField(declared: Bool = true) -> Int? {
      let suitable = fields.indices.filter {
        fields[$0].label.isDeclared == declared && classes[fields[$0].owner]!.label.isDeclared
      }
      return suitable.randomElement(using: &random).flatMap { touched.insert("field \($0)").inserted ? $0 : nil }
    }
    func pickEnd(where suits: (Association, Int) -> Bool = { $0.isDeclared($1) }) -> (Int, Int)? {
      let suitable = associations.indices.flatMap { [($0, 0), ($0, 1)] }.filter {
        suits(associations[$0], $1) && associations[$0].classes.allSatisfy { classes[$0]!.label.isDeclared }
      }
      return suitable.randomElement(using: &random).flatMap { touched.insert("link \($0.0)").inserted ? $0 : nil }
    }
    func renamed(_ label: Label) -> Label { Label(name: "\(label.name.prefix(1))\(fresh)", originalName: label.name) }
    func newEnd(_ prefix: String) -> End {
      End(label: Label(name: "\(prefix)\(fresh)"), isToMany: .random(using: &random))
    }

    switch change {
    case .addClass:
      classes[fresh] = Class(label: Label(name: "C\(fresh)"), parent: Bool.random(using: &random) ? type : nil)
      touched.insert("class \(fresh)")
    case .addField:
      guard let type else { return false }
      touched.insert("field \(fields.count)")
      fields.append(
        Field(
          label: Label(name: "f\(fresh)"), owner: type, type: [.integer, .text, .json].randomElement(using: &random)!,
          isOptional: .random(using: &random), index: Bool.random(using: &random) ? false : nil))
    case .addAssociation:
      guard let type, let other = declaredClasses.randomElement(using: &random) else { return false }
      touched.insert("link \(associations.count)")
      associations.append(
        Association(classes: [type, other], ends: [newEnd("a"), Bool.random(using: &random) ? newEnd("z") : nil]))
    case .addInverse:
      guard let (index, side) = pickEnd(where: { $0.ends[$1] == nil && $0.isDeclared(1 - $1) }) else {
        return false
      }
      var end = newEnd(side == 0 ? "a" : "z")
      end.orderedFrom = associations[index].pairs.count
      associations[index].ends[side] = end
    case .renameClass:
      guard let type, touched.insert("class \(type)").inserted else { return false }
      classes[type]!.label = renamed(classes[type]!.label)
    case .renameField:
      guard let index = pickField() else { return false }
      fields[index].label = renamed(fields[index].label)
    case .renameEnd:
      guard let (index, side) = pickEnd() else { return false }
      let label = renamed(associations[index].ends[side]!.label)
      associations[index].ends[side]?.label = label
    case .removeClass:
      guard let type, touched.isEmpty, !(drops && hasRetiredParts) else { return false }
      remove(family(of: type), drops: drops)
    case .removeField:
      guard let index = pickField() else { return false }
      fields[index].label.isDeclared = false
      if drops { fields[index].values = [:] }
    case .removeEnd:
      guard
        let (index, side) = pickEnd(where: {
          $0.isDeclared($1) && (!drops || $0.isDeclared(1 - $1) || $0.ends[1 - $1] == nil)
        })
      else { return false }
      associations[index].ends[side]?.label.isDeclared = false
      if drops { associations[index].ends[side] = nil }
    case .reviveClass:
      let suitable = classes.keys.sorted().filter { lineage(of: $0).filter { !classes[$0]!.label.isDeclared } == [$0] }
      guard let type = suitable.randomElement(using: &random) else { return false }
      classes[type]!.label.isDeclared = true
    case .reviveField:
      guard let index = pickField(declared: false) else { return false }
      fields[index].label.isDeclared = true
    case .reviveEnds:
      guard let (index, _) = pickEnd(where: { $0.ends[$1]?.label.isDeclared == false }) else { return false }
      for side in 0...1 where associations[index].ends[side] != nil {
        associations[index].ends[side]!.label.isDeclared = true
        associations[index].ends[side]!.orderedFrom = min(
          associations[index].ends[side]!.orderedFrom, associations[index].pairs.count)
      }
    case .toggleOptional:
      guard let index = pickField() else { return false }
      fields[index].isOptional.toggle()
    case .toggleIndex:
      guard let index = pickField() else { return false }
      fields[index].index = fields[index].index == nil ? .random(using: &random) : nil
    case .toggleCardinality:
      guard let (index, side) = pickEnd() else { return false }
      associations[index].ends[side]?.isToMany.toggle()
      // The links move to other storage, which keeps no order for a retired end.
      if !associations[index].isDeclared(1 - side) { associations[index].ends[1 - side]?.orderedFrom = .max }
    case .pullUp:
      guard let index = pickField(), let parent = classes[fields[index].owner]!.parent else { return false }
      fields[index].owner = parent
    case .pushDown:
      guard let index = pickField(),
        let child = declaredClasses.first(where: { classes[$0]!.parent == fields[index].owner })
      else { return false }
      fields[index].owner = child
    }
    touched.insert("something")
    return true
  }

  private var hasRetiredParts: Bool {
    classes.values.contains { !$0.label.isDeclared }
      || associations.contains { $0.ends.contains { $0?.label.isDeclared == false } }
  }

  private mutating func remove(_ family: [Int], drops: Bool) {
    for type in family { classes[type]!.label.isDeclared = false }
    for index in associations.indices where associations[index].classes.contains(where: family.contains) {
      for side in 0...1 { associations[index].ends[side]?.label.isDeclared = false }
    }
    guard drops else { return }
    associations.removeAll { $0.classes.contains(where: family.contains) }
    fields.removeAll { family.contains($0.owner) }
    records = records.filter { !family.contains($1.type) }
    for type in family { classes[type] = nil }
    for index in associations.indices {
      let pairs = associations[index].pairs
      func survives(_ pair: [Int]) -> Bool { pair.allSatisfy { records[$0] != nil } }
      associations[index].pairs = pairs.filter(survives)
      for side in 0...1 {
        guard let from = associations[index].ends[side]?.orderedFrom else { continue }
        associations[index].ends[side]?.orderedFrom = pairs.prefix(from).count(where: survives)
      }
    }
  }
}
