import Foundation
import RoostStore
import Synchronization

/// The temporary identifier of one instance, made when it is first asked for. The instance owns it.
final class TemporaryIdentity: @unchecked Sendable {
  /// What a temporary identifier stands for now.
  struct Meaning: @unchecked Sendable {
    /// Only the context at `session` may use the instance.
    weak var object: AnyObject?
    var session: ObjectIdentifier?
    var permanent: PersistentIdentifier?
  }

  private static let meanings: Locked<[UUID: Meaning]> = Locked([:])
  /// A random start and a count, which is quicker than a random UUID each and keeps identifiers in order.
  private static let prefix: UInt64 = UInt64.random(in: 0...UInt64.max)
  private static let count: Atomic<UInt64> = Atomic(0)

  let uuid: UUID

  init(of instance: Instance) {
    let halves: (UInt64, UInt64) = (Self.prefix, Self.count.add(1, ordering: .relaxed).newValue.bigEndian)
    uuid = UUID(uuid: unsafeBitCast(halves, to: uuid_t.self))
    update(from: instance)
  }

  deinit {
    Self.meanings.withLock { $0[uuid] = nil }
  }

  /// Called when the instance enters or leaves a context, or gets its row.
  func update(from instance: Instance) {
    let meaning = Meaning(
      object: instance.object, session: instance.session.map(ObjectIdentifier.init), permanent: instance.permanentID)
    Self.meanings.withLock { $0[uuid] = meaning }
  }

  static func meaning(of uuid: UUID) -> Meaning? {
    meanings.withLock { $0[uuid] }
  }
}
