#if Sync || SyncServer
  import Foundation
  import RoostStore

  /// A change that did not survive an exchange, with the values that went.
  package struct Loss: Sendable {
    /// Why something was lost. The raw values are those of the protocol.
    package enum Reason: String, Sendable {
      case deleted, targetDeleted, deletionRefused, notUnique, ruleBroken, invalidValue, merged
    }

    package let reason: Reason
    package internal(set) var model: String
    package let row: GlobalID
    package private(set) var time: Stamp
    /// By property. A link is the id of its target.
    package internal(set) var values: [String: CodedValue]
    /// What else the row had on this device when it was deleted. The server no longer knew that.
    package var rest: [String: CodedValue] = [:]
    /// By their present names.
    var formerNames: [String: String] = [:]

    init(reason: Reason, model: String, row: GlobalID, time: Stamp, values: [String: CodedValue]) {
      (self.reason, self.model, self.row, self.time, self.values) = (reason, model, row, time, values)
    }

    package var id: GlobalID {
      var timeless: Loss = self
      (timeless.time, timeless.rest, timeless.formerNames) = (0, [:], [:])
      return GlobalID(Digest(of: timeless.coded.jsonBytes))
    }

    var coded: CodedValue {
      var members: [String: CodedValue] = [
        "reason": .string(reason.rawValue), "model": .string(model), "row": .string(row.text), "time": .integer(time),
        "values": Self.wrapping(values),
      ]
      if !rest.isEmpty { members["rest"] = Self.wrapping(rest) }
      if !formerNames.isEmpty { members["formerNames"] = .object(formerNames.mapValues(\.coded)) }
      return .object(members)
    }

    /// Each is JSON in a string, so that the deepest value that a store takes still fits.
    private static func wrapping(_ values: [String: CodedValue]) -> CodedValue {
      .object(values.mapValues { .string($0.json) })
    }

    private static func unwrapping(_ texts: [String: CodedValue]) -> [String: CodedValue] {
      texts.compactMapValues { text in
        var json: String = String(coded: text) ?? ""
        return try? json.withUTF8(CodedValue.init(json:))
      }
    }
  }

  extension Loss {
    init?(_ coded: CodedValue) {
      guard case .object(let members) = coded,
        let reason = members["reason"].flatMap(String.init(coded:)).flatMap(Reason.init),
        let model = members["model"].flatMap(String.init(coded:)), let row = try? members["row"]?.id(),
        let time = members["time"].flatMap(Stamp.init(coded:)), case .object(let texts)? = members["values"]
      else { return nil }
      self.init(reason: reason, model: model, row: row, time: time, values: Self.unwrapping(texts))
      if case .object(let others)? = members["rest"] { rest = Self.unwrapping(others) }
      formerNames = members["formerNames"].flatMap([String: String].init(coded:)) ?? [:]
    }
  }

  extension CodedValue {
    /// For a value of a loss that is a link, its target. A pair of a to-many is an object with one member.
    package var linkedID: GlobalID? {
      if case .object(let members) = self { try? (members["added"] ?? members["removed"])?.id() } else { try? id() }
    }
  }

  /// A store's losses. The server finds them, and devices get them as they get any other change.
  struct LossLog {
    typealias Item = (id: GlobalID, version: Version)

    private static let lifetime: TimeInterval = 90 * 86_400

    private let channel: Channel

    init(_ channel: Channel) {
      self.channel = channel
    }

    private var table: String { channel.table(SyncTables.losses.name) }
    private var oldest: Value { .integer(Stamp(Date() - Self.lifetime)) }

    /// The same loss is found again when a request is repeated, and is kept once.
    func put(_ loss: Loss, id: GlobalID, version: Version) throws {
      try channel.put(1, into: SyncTables.losses) {
        $1 += [id.value, .integer(version), .integer(loss.time), .text(loss.coded.json)]
      }
    }

    func items(after version: Version, limit: Int) throws -> [Item] {
      var items: [Item] = []
      try channel.select(
        "SELECT \"id\", \"version\" FROM \(table) WHERE \"version\" > \(channel.number(at: 0)) ORDER BY 2 NULLS FIRST LIMIT \(channel.number(at: 1))",
        [.integer(version), .integer(Int64(limit))], as: [.uuid, .integer]
      ) { if let id = GlobalID($0[0]), let version = $0[1].integer { items.append((id, version)) } }
      return items
    }

    func content(of id: GlobalID) throws -> CodedValue? {
      var content: CodedValue?
      try channel.select(
        from: SyncTables.losses, where: "\"id\" = \(channel.dialect.placeholder(0, type: .uuid))", [id.value]
      ) {
        content = try CodedValue($0[3], as: .json)
      }
      return content
    }

    /// Oldest first.
    func all() throws -> [Loss] {
      var losses: [Loss] = []
      try channel.select(
        from: SyncTables.losses, where: "\"time\" >= \(channel.number(at: 0)) ORDER BY \"time\", \"version\"", [oldest]
      ) {
        guard let loss = Loss(try CodedValue($0[3], as: .json)) else { throw StoreError.damagedSyncTables }
        losses.append(loss)
      }
      return losses
    }

    func prune() throws {
      try channel.enqueue("DELETE FROM \(table) WHERE \"time\" < \(channel.number(at: 0))", [oldest])
    }
  }
#endif
