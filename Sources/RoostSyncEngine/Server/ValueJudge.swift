#if Sync || SyncServer
  import RoostStore

  /// Reads a device's values through the server's own types, so that no device can store what the server would not decode.
  final class ValueJudge {
    struct Accepted {
      let cells: [Value]
      /// Whether the value is just what the device has.
      let isAsSent: Bool
    }

    private let layout: Layout
    private let models: ServerModels
    private let uploads: Uploads
    private var types: [Int: Migration.AttributeType?] = [:]
    /// The blobs that the request has used, which are not needed afterwards.
    private(set) var usedBlobs: Set<String> = []
    /// How many more bytes of large values it may write. Many rows can refer to one blob.
    private var room: Int
    private let limits: SyncLimits

    init(layout: Layout, models: ServerModels, uploads: Uploads, limits: SyncLimits) {
      (self.layout, self.models, self.uploads, self.limits, room) = (
        layout, models, uploads, limits, limits.accountBytes
      )
    }

    /// Nil for nil.
    func read(_ wire: CodedValue, as attribute: Catalog.Attribute? = nil) throws -> CodedValue? {
      try WireValue.unwrapping(wire) { reference in
        guard reference.size <= limits.valueBytes else {
          throw SyncError.pastLimit(
            "the bytes of a value" + (attribute.map { ", in \(layout.label(ofProperty: $0.id))" } ?? ""),
            of: limits.valueBytes)
        }
        room -= reference.size / 2
        guard room >= 0 else { throw SyncError.accountFull(limits) }
        var bytes: [UInt8] = []
        try uploads.read(reference.hash, upTo: reference.size) { bytes += $0 }
        usedBlobs.insert(reference.hash)
        return bytes
      }
    }

    /// Nil if the store's type does not take the value.
    ///
    /// - Parameter old: Gives the stored value, whose members an older device may lack.
    func accept(
      _ wire: CodedValue, in slot: RowModel.Slot, from adapter: AttributeAdapter?, over old: () throws -> CodedValue?
    ) throws -> Accepted? {
      guard let attribute = slot.attribute else { return nil }
      guard let sent = try read(wire, as: attribute) else {
        return attribute.isOptional || attribute.isRetired
          ? Accepted(cells: slot.values(for: nil) ?? [], isAsSent: true) : nil
      }
      if adapter == nil, isScalar(attribute) {
        let fits: Bool = attribute.columns.count == 1 || String(coded: sent) != nil
        return slot.values(for: sent).flatMap { fits ? Accepted(cells: $0, isAsSent: true) : nil }
      }
      var value: CodedValue? = sent
      if let adapter {
        let former: CodedValue? = try old()
        let template: CodedValue? = try defaultValue(of: attribute) ?? nil
        value = try? adapter.completing(sent, over: former, template: template)
        // The newer build could make this edit, so it waits on the device for that one.
        guard value != nil else { throw Self.unmergeable(layout.label(ofProperty: attribute.id)) }
      }
      if let type = type(of: attribute) { value = value.flatMap { try? type.recode($0) } }
      guard let value, let cells = slot.values(for: value), (try? cells.map { try $0.checkSize() }) != nil
      else {
        return nil
      }
      return Accepted(cells: cells, isAsSent: value.jsonBytes == sent.jsonBytes)
    }

    private static func unmergeable(_ label: String) -> SyncError {
      .needsNewerApp("\(label) has members that this device lacks, and its edit cannot be joined with them.")
    }

    /// Whether the server's type takes every value of its column's.
    func isScalar(_ attribute: Catalog.Attribute) -> Bool {
      attribute.form == nil && type(of: attribute)?.isScalar == true
    }

    /// What a new row gets for an attribute that the device has not given. Nil if there is no default.
    func defaultValue(of attribute: Catalog.Attribute) throws -> CodedValue?? {
      if let make = type(of: attribute)?.makeDefault { return .some(try make()) }
      if let initial = attribute.initialValue, !attribute.isRetired || !attribute.isOptional {
        return .some(try initial.maker(for: attribute.columns)())
      }
      return attribute.isOptional || attribute.isRetired ? .some(nil) : nil
    }

    private func type(of attribute: Catalog.Attribute) -> Migration.AttributeType? {
      if let known = types[attribute.id] { return known }
      types[attribute.id] = .some(models.type(of: attribute, in: layout))
      return types[attribute.id] ?? nil
    }
  }

  extension SyncError {
    static func accountFull(_ limits: SyncLimits) -> SyncError {
      SyncError(
        .accountFull, "The account would be past the server's limit on its bytes, which is \(limits.accountBytes).",
        remedy: "Delete some models, or raise the limit.")
    }
  }
#endif
