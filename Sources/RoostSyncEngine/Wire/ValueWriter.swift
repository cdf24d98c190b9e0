#if Sync || SyncServer
  import RoostStore

  /// Writes values as the elements of items, and hands on those that are too large for a line.
  final class ValueWriter {
    /// Takes a large value: its JSON, and where it comes from.
    typealias BlobHandler = (BlobReference, [UInt8], Origin) throws -> Void

    enum Origin {
      case attribute(GlobalID, Vocabulary.Field)
      case loss(GlobalID)
    }

    private let takeBlob: BlobHandler
    /// Of all that it has handed on.
    private(set) var blobBytes: Int = 0

    init(takeBlob: @escaping BlobHandler) {
      self.takeBlob = takeBlob
    }

    /// Appends a comma and the value, or a reference to it.
    ///
    /// - Parameter itemStart: Where the item's elements begin in `bytes`.
    func write(_ value: CodedValue?, from origin: @autoclosure () -> Origin, to bytes: inout [UInt8], itemStart: Int)
      throws
    {
      bytes.append(UInt8(ascii: ","))
      switch value {
      case nil, .bool?, .integer?, .real?, .date?, .uuid?: return (value ?? .null).appendJSON(to: &bytes)
      case .string(let text)? where text.utf8.count < 256: return CodedValue.string(text).appendJSON(to: &bytes)
      default: break
      }
      let json: [UInt8] = WireValue.wrapping(value).jsonBytes
      guard let value,
        json.count > WireLimits.inlineValueBytes || bytes.count - itemStart > WireLimits.partBytes
          || value.isNested(deeperThan: WireLimits.inlineNesting)
      else {
        bytes += json
        return
      }
      let bare: [UInt8] = json.starts(with: "{\"$\":".utf8) ? value.jsonBytes : json
      let reference = BlobReference(of: bare)
      try takeBlob(reference, bare, origin())
      blobBytes += bare.count
      reference.coded.appendJSON(to: &bytes)
    }
  }
#endif
