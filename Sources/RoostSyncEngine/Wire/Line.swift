#if Sync || SyncServer
  import RoostStore

  /// One line of changes, checked against a vocabulary.
  enum Line {
    case rows(RowsLine)
    case deletions(Vocabulary.Model, [DeletionItem])
    case pairs(Vocabulary.List, [PairItem])
    case places(Vocabulary.List, [PlaceItem])
    case losses([(id: GlobalID, value: CodedValue)])

    static let mostItems: Int = 1_000

    init(_ bytes: ArraySlice<UInt8>, in names: Vocabulary) throws {
      guard let json = try? bytes.withUnsafeBufferPointer(CodedValue.init(json:)), case .object(let members) = json
      else {
        throw SyncError.malformed("a line is no JSON object, or is nested more than \(Limits.nesting) deep")
      }
      func items(_ name: String, width: Int) throws -> [[CodedValue]]? {
        guard let items = try members[name]?.elements() else { return nil }
        guard items.count <= Self.mostItems else {
          throw SyncError.pastLimit("the items of a line", of: Self.mostItems)
        }
        return try items.map { item in
          guard case .array(let parts) = item, parts.count >= width else {
            throw SyncError.malformed("an item among \(name) has too few elements")
          }
          return parts
        }
      }
      if let losses = try items("losses", width: 2) {
        self = .losses(try losses.map { (try $0[0].id(), $0[1]) })
        return
      }
      let name: String = try (members["model"] ?? .null).text()
      guard let model = names.model(named: name) else {
        throw SyncError.malformed("\(name.shown()) is not one of the device's models")
      }
      func list() throws -> Vocabulary.List {
        let relationship: String = try (members["relationship"] ?? .null).text()
        guard let list = names.lists.first(where: { $0.model == name && $0.name == relationship }) else {
          throw SyncError.malformed("\(name).\(relationship.shown()) is no to-many of the device's")
        }
        return list
      }
      if let deletions = try items("deletions", width: 2) {
        self = .deletions(model, try deletions.map { try DeletionItem($0, of: model) })
      } else if let pairs = try items("pairs", width: 4), case let list = try list(), list.carries {
        self = .pairs(list, try pairs.map(PairItem.init))
      } else if let places = try items("places", width: 4) {
        self = .places(try list(), try places.map(PlaceItem.init))
      } else {
        let fields: [Vocabulary.Field] = try model.fields(named: members["properties"] ?? .array([]))
        guard let rows = try items("rows", width: 2 + fields.count) else {
          throw SyncError.malformed("a line has no rows, deletions, pairs or places")
        }
        self = .rows(try RowsLine(rows, of: model, fields: fields, isWhole: members["whole"] == .bool(true)))
      }
    }

    var count: Int {
      switch self {
      case .rows(let line): line.items.count
      case .deletions(_, let items): items.count
      case .pairs(_, let items): items.count
      case .places(_, let items): items.count
      case .losses(let items): items.count
      }
    }
  }

  /// One stamp for all fields, or one for each.
  struct Stamps {
    let first: Stamp
    private let all: [Stamp]

    init(_ value: CodedValue) throws {
      if case .array(let elements) = value { all = try elements.map { try $0.stamp() } } else { all = [] }
      first = try all.first ?? value.stamp()
    }

    subscript(index: Int) -> Stamp { index < all.count ? all[index] : first }
    var isUniform: Bool { all.isEmpty }
    var highest: Stamp { all.max() ?? first }
  }

  struct DeletionItem {
    let id: GlobalID
    /// The highest stamp that the row had.
    let seen: Stamp
    /// The rows whose deletion took it along.
    let owners: [GlobalID]
    /// The to-ones that were unlinked before the deletion, where a delete rule would follow them.
    let released: [Vocabulary.Field]

    fileprivate init(_ parts: [CodedValue], of model: Vocabulary.Model) throws {
      (id, seen) = (try parts[0].id(), try parts[1].stamp())
      owners = try parts.count > 2 ? parts[2].elements().map { try $0.id() } : []
      released = try parts.count > 3 ? model.fields(named: parts[3]).filter { $0.side != nil } : []
    }
  }

  struct PairItem {
    let (owner, member): (GlobalID, GlobalID)
    /// Of the link, of the member's position and of the owner's.
    let stamps: Stamps
    let isPresent: Bool
    let positions: (own: Int64?, inverse: Int64?)

    fileprivate init(_ parts: [CodedValue]) throws {
      guard case .bool(let isPresent) = parts[3] else { throw SyncError.malformed("a pair is neither true nor false") }
      (owner, member, stamps, self.isPresent) = (try parts[0].id(), try parts[1].id(), try Stamps(parts[2]), isPresent)
      positions = parts.count > 5 ? (try parts[4].position(), try parts[5].position()) : (nil, nil)
    }
  }

  struct PlaceItem {
    let (owner, member): (GlobalID, GlobalID)
    let stamp: Stamp
    let anchor: Anchor<GlobalID>

    fileprivate init(_ parts: [CodedValue]) throws {
      (owner, member, stamp) = (try parts[0].id(), try parts[1].id(), try parts[2].stamp())
      anchor = parts[3] == .string("first") ? .first : parts[3] == .string("last") ? .last : .after(try parts[3].id())
    }
  }

  extension Vocabulary.Model {
    fileprivate func fields(named names: CodedValue) throws -> [Vocabulary.Field] {
      var rest: [Vocabulary.Field] = fields
      return try names.elements().map { try $0.text() }.map { name in
        guard let index = rest.firstIndex(where: { $0.name == name }) else {
          throw SyncError.malformed(
            "\(self.name).\(name.shown()) is not a property that travels in rows, or comes twice")
        }
        return rest.remove(at: index)
      }
    }
  }

  extension CodedValue {
    fileprivate func elements() throws -> [CodedValue] {
      guard case .array(let elements) = self else {
        throw SyncError.malformed("something else stands where an array should")
      }
      return elements
    }

    fileprivate func text() throws -> String {
      guard let text = String(coded: self) else { throw SyncError.malformed("a name is missing, or is no string") }
      return text
    }

    fileprivate func stamp() throws -> Stamp {
      guard let stamp = integer, (0..<1 << 53).contains(stamp) else {
        throw SyncError.malformed("a stamp is no whole number from 0 to 2^53")
      }
      return stamp
    }

    var integer: Int64? { value(as: .integer)?.integer }

    func id() throws -> GlobalID {
      guard case .string(let text) = self, let id = GlobalID(text) else {
        throw SyncError.malformed("an id is no UUID")
      }
      return id
    }

    func position() throws -> Int64? {
      if case .null = self { return nil }
      guard let position = integer, position.magnitude < 1 << 61 else {
        throw SyncError.malformed("a position is no whole number below 2^61")
      }
      return position
    }
  }
#endif
