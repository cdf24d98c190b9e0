import Foundation

/// What the runtime needs to know about the calling thread. Initialisers and accessors have no other way to be told.
@usableFromInline
struct ThreadState {
  var isLoading: Bool = false
  /// Set by an initialiser just before it assigns to a property that has observers.
  var isInitialAssignment: Bool = false
  /// The properties whose `willSet` or `didSet` is running.
  var runningObservers: [(object: ObjectIdentifier, property: Int)] = []
  /// A program mostly makes many models of one class in a row, and the registry takes a lock.
  private var recent: (swiftClass: ObjectIdentifier, type: Unmanaged<ModelType>)?

  @inline(__always) mutating func modelType(of swiftClass: AnyClass) -> ModelType {
    if let recent, recent.swiftClass == ObjectIdentifier(swiftClass) { return recent.type.takeUnretainedValue() }
    let type: ModelType = ModelType.of(class: swiftClass)
    recent = (ObjectIdentifier(swiftClass), .passUnretained(type))
    return type
  }

  private static let key: pthread_key_t = {
    var key: pthread_key_t = pthread_key_t()
    pthread_key_create(&key) { pointer in
      pointer?.assumingMemoryBound(to: ThreadState.self).deinitialize(count: 1).deallocate()
    }
    return key
  }()

  static var current: UnsafeMutablePointer<ThreadState> {
    if let pointer = pthread_getspecific(key) { return pointer.assumingMemoryBound(to: ThreadState.self) }
    let pointer: UnsafeMutablePointer<ThreadState> = .allocate(capacity: 1)
    pointer.initialize(to: ThreadState())
    pthread_setspecific(key, pointer)
    return pointer
  }

  @usableFromInline static var isLoading: Bool { current.pointee.isLoading }
}
