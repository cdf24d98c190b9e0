#if Sync || SyncServer
  import RoostStore

  /// What a server's program knows of its models, and the catalog does not.
  package struct ServerModels: @unchecked Sendable {
    private let program: Migration.Target
    private let declared: Layout
    /// Below this, a device's values may mean something else.
    private let minimumVersion: String?

    package init(_ program: Migration.Target, minimumVersion: String?) {
      (self.program, self.minimumVersion) = (program, minimumVersion)
      var numbered: Catalog = program.catalog
      for index in numbered.entities.indices { numbered.entities[index].id = index + 1 }
      declared = Layout(numbered)
    }

    /// Nil if a newer build has given the attribute to the store, or has changed its type.
    func type(of attribute: Catalog.Attribute, in layout: Layout) -> Migration.AttributeType? {
      let owner: String = layout.owner(ofProperty: attribute.id).definition.name
      let own: Catalog.Attribute? = declared.entity(named: owner)?.definition.attributes.first {
        $0.name == attribute.name
      }
      return !attribute.isRetired && own?.valueForm == attribute.valueForm
        ? program.attributeType(owner, attribute.name) : nil
    }

    /// Finds a device's models in a store, by the rules for builds of different ages.
    func vocabulary(for statement: [UInt8], in schema: SyncSchema) throws -> Vocabulary {
      try schema.vocabulary(for: statement) {
        let (shape, stored): (Shape, Layout) = (try Shape(json: statement), schema.layout)
        let (theirs, ours): (String, String) = (shape.version, stored.catalog.version)
        func refusal(isOlder: Bool, _ reasons: [String]) -> SyncError {
          let cause: String =
            "The device's models are \(isOlder ? "too old for" : "newer than") the server's."
            + (theirs == ours ? "" : " Their versions are \(theirs.shown()) and \(ours).")
            + reasons.prefix(10).map { " " + $0.shown(upTo: 200) }.joined()
          return SyncError(
            isOlder ? .deviceIsOlder : .serverIsOlder, cause,
            remedy: "Upgrade the \(isOlder ? "app" : "server"). The device keeps its changes until then.")
        }
        guard !ours.isVersion(before: theirs) else { throw refusal(isOlder: false, []) }
        if let minimumVersion, theirs.isVersion(before: minimumVersion) {
          throw refusal(isOlder: true, ["It takes versions from \(minimumVersion) on."])
        }
        let view: SchemaView = shape.view(in: stored)
        let numbers: [Int] = view.layout.catalog.entities.flatMap {
          [$0.id] + $0.attributes.map(\.id) + $0.relationships.map(\.id)
        }
        guard Set(numbers).count == numbers.count else {
          throw SyncError.malformed("the device has two names for one model")
        }
        let unwritable: [String] = view.obstacles(in: stored)
        guard unwritable.isEmpty else { throw refusal(isOlder: theirs != ours, unwritable) }
        let names = Vocabulary(shape, view: view.layout, in: schema)
        let (wider, narrower): ([String], [String]) = Self.misfits(of: names, in: stored)
        guard wider.isEmpty, narrower.isEmpty else {
          throw refusal(isOlder: theirs != ours || wider.isEmpty, wider + narrower)
        }
        return names
      }
    }

    /// What the device has and the server would drop, and what the server has and the device could not read.
    private static func misfits(of names: Vocabulary, in stored: Layout) -> (wider: [String], narrower: [String]) {
      var found: (wider: [String], narrower: [String]) = ([], [])
      for entity in names.view.catalog.entities {
        for own in entity.attributes {
          let (mine, theirs): (ValueForm, ValueForm) = (stored.attribute(own.id).valueForm, own.valueForm)
          guard mine != theirs else { continue }
          if mine.lacksMembers(of: theirs) {
            found.wider.append("\(entity.name).\(own.name) has a member that the server's type lacks.")
          } else if !theirs.takes(mine) {
            found.narrower.append("\(entity.name).\(own.name) may hold values that the device's type does not decode.")
          }
        }
      }
      for list in names.lists where list.carries && list.side.link.isColumn {
        found.narrower.append("\(list.model).\(list.name) has been given an inverse that is a to-one.")
      }
      return found
    }
  }
#endif
