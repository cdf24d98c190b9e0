import RoostStore

/// Finds out, without writing through any offset, whether this toolchain lays objects out as Roost reads them.
///
/// Roost loads a model by writing to its fields at the offsets that the runtime reports, and reads the field of any
/// to-one as that of an `AnyObject`. Neither is promised, and a difference would corrupt memory.
enum LayoutCheck {
  private class Base {
    var flag: _Field<Bool> = _Field(true)
  }

  /// One field of each kind that a model has.
  private final class Probe: Base {
    var text: _Field<String> = _Field("text")
    let constant: Int = 0x526F_6F73
    var toOne: _Field<Base?> = _Field()
    var toMany: _Field<[Base]> = _Field()
    var state: _ModelState = _ModelState()
  }

  static let passes: Bool = passes(reading: StoredField.all)

  static func passes(reading fields: (Any.Type) -> [StoredField]) -> Bool {
    hasTrueOffsets(fields(Probe.self)) && linksAreLaidOutAlike
  }

  /// Why no container can open with a class whose fields are not as expected.
  static func fault(in name: String) -> String {
    """
    The fields of \(name) are not laid out as Roost expects of \(toolchain), so it cannot be loaded safely: build it \
    with reflection metadata, and with a toolchain that this version of Roost supports.
    """
  }

  private static var toolchain: String {
    #if compiler(>=6.4)
      "this toolchain, which is newer than Swift 6.3"
    #else
      "Swift 6.3"
    #endif
  }

  private static func hasTrueOffsets(_ fields: [StoredField]) -> Bool {
    let probe = Probe()
    let start: UnsafeMutableRawPointer = Unmanaged.passUnretained(probe).toOpaque()
    func isTrue<V>(_ name: String, _ field: inout V) -> Bool {
      let offset: Int = withUnsafeMutablePointer(to: &field) { UnsafeMutableRawPointer($0) - start }
      return fields.contains { $0.name == name && $0.type == V.self && $0.offset == offset }
    }
    guard fields.map(\.name) == ["flag", "text", "constant", "toOne", "toMany", "state"], isTrue("flag", &probe.flag),
      isTrue("text", &probe.text), isTrue("toOne", &probe.toOne), isTrue("toMany", &probe.toMany),
      isTrue("state", &probe.state)
    else { return false }
    // A `let` has no address to ask for. Between two fields that are known, it is safe to look.
    let offset: Int = fields[2].offset
    guard offset > fields[1].offset, offset < fields[3].offset else { return false }
    return withExtendedLifetime(probe) { start.loadUnaligned(fromByteOffset: offset, as: Int.self) == probe.constant }
  }

  private static var linksAreLaidOutAlike: Bool {
    func bytes<V>(_ value: V) -> [UInt8] { withUnsafeBytes(of: value, Array.init) }
    let target = Base()
    let members: [Base] = Array(unchecked: [target as AnyObject])
    return bytes(_Field<Base?>()) == bytes(_Field<AnyObject?>())
      && bytes(_Field<Base?>(nil)) == bytes(_Field<AnyObject?>(nil))
      && bytes(_Field<Base?>(target)) == bytes(_Field<AnyObject?>(target))
      && bytes(_Field<Base>()) == bytes(_Field<AnyObject>())
      && bytes(_Field<Base>(target)) == bytes(_Field<AnyObject>(target))
      && members.count == 1 && members[0] === target
  }
}
