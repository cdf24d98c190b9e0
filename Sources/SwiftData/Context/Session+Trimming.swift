import RoostStore

/// Letting go of models. Inverse pairs hold each other, so links turn back into keys first.
extension Session {
  var registeredCount: Int { tables.reduce(0) { $0 + ($1?.instances.count ?? 0) } }

  /// Trims each time that the number of instances has doubled, so that the work stays linear.
  @inline(__always) func trimIfNeeded() {
    if registeredCount - savedPendingCount > trimThreshold, journal == nil { trim() }
  }

  func trim() {
    unloadCleanLinks()
    postponingAnnouncements {
      for table in usedTables {
        table.instances.removeUnheld { object in
          // The next instance for this row will be another, so whoever observes this one has to read again.
          let instance: Instance = Instance(known: object, stateOffset: table.stateOffset)
          guard instance.isObserved else { return }
          for property in instance.type.properties { instance.announce(property) }
        }
      }
    }
    trimThreshold = max(Self.smallestTrimThreshold, 2 * registeredCount)
  }

  /// The identity maps still hold every instance, so nothing is freed here, and no chain is freed recursively.
  private func unloadCleanLinks() {
    for table in usedTables {
      for object in table.instances.objects {
        let instance: Instance = Instance(known: object, stateOffset: table.stateOffset)
        for relationship in instance.type.relationships where !instance.isEdited(relationship) {
          instance.unload(relationship)
        }
      }
    }
  }

  /// Called when the context goes. Models that are still held keep their values and can load their relationships.
  func orphan() {
    if hasChanges { errorHandler(unsavedChangesError) }
    undo = nil
    var unsaved: LooseModels = LooseModels(pending)
    defer { unsaved.release() }
    unloadCleanLinks()
    for instance in pending {
      (instance.state.pointee.isDeleted, instance.state.pointee.isPending) = (false, false)
      if instance.status == .inserted { instance.become(.unmanaged, in: nil) }
    }
    clearPending()
    isOrphaned = true
    for index in tables.indices {
      let table: SessionTable = table(index)
      table.instances.weaken { Instance(known: $0, stateOffset: table.stateOffset).key }
    }
  }
}
