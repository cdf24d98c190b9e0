import RoostStore

/// A context's unsaved changes at one moment.
struct Checkpoint {
  struct Snapshot {
    enum Content {
      case value(Any?)
      case target(Instance?)
      case members(Members?)
    }

    let instance: Instance
    let isInserted: Bool
    let isDeleted: Bool
    let edits: Edits
    /// Every property of an inserted model, and the edited ones of another.
    let contents: [(property: Property, content: Content)]

    init(_ instance: Instance) {
      self.instance = instance
      isInserted = instance.status == .inserted
      isDeleted = instance.isDeleted
      edits = instance.state.pointee.extras?.edits ?? []
      let properties: [Property] = instance.type.properties
      contents = (isInserted ? properties : edits.map { properties[$0.property] }).map { property in
        guard let relationship = property as? RelationshipProperty else {
          return (property, .value(property.value(in: instance)))
        }
        if property.kind == .toOne {
          return (property, .target(relationship.object(in: instance).map(relationship.instance)))
        }
        return (property, .members(instance.existingMembers(of: relationship)?.copy()))
      }
    }

    func restoreContents() {
      for (property, content) in contents {
        instance.announce(property)
        switch (content, property) {
        case (.value(let value), let attribute as AttributeProperty):
          attribute.setValue(value, in: instance)
        case (.target(let target), let relationship as RelationshipProperty):
          instance.putTarget(target, of: relationship)
        case (.members(let members), let relationship as RelationshipProperty):
          // The stored members may have changed meanwhile, so only the changes are put back.
          if !isInserted { members?.unload() }
          instance.putMembers(members, of: relationship)
        default: break
        }
      }
    }
  }

  let snapshots: [Snapshot]
  let journalLength: Int
  let heads: [Head]
  let failure: (any Error)?
}

/// The instances that have gained or lost a row since a transaction began.
final class Journal {
  struct Entry {
    let instance: Instance
    /// The row that it had before, if any.
    let formerKey: Key?
    /// What a newcomer held before it was merged.
    var snapshot: Checkpoint.Snapshot?
  }

  var entries: [Entry] = []
  /// Otherwise it serves one save, whose checkpoint has every newcomer.
  private let outlastsSave: Bool

  init(outlastsSave: Bool) {
    self.outlastsSave = outlastsSave
  }

  func noteMerge(of newcomer: Instance) {
    entries.append(Entry(instance: newcomer, formerKey: nil, snapshot: outlastsSave ? .init(newcomer) : nil))
  }

  /// Call it before the instance's status changes.
  func noteRemoval(of instance: Instance) {
    entries.append(Entry(instance: instance, formerKey: instance.status == .saved ? instance.key : nil))
  }

  func noteArrival(of instance: Instance) {
    entries.append(Entry(instance: instance, formerKey: nil))
  }
}
