import Observation

/// A class that says when it is about to change, which redraws the views that observe it.
public protocol ObservableObject: AnyObject, Observable {
  associatedtype ObjectWillChangePublisher: Publisher = ObservableObjectPublisher
  where ObjectWillChangePublisher.Failure == Never

  /// By default, it publishes before each change to a ``Published`` property.
  var objectWillChange: ObjectWillChangePublisher { get }
}

extension ObservableObject where ObjectWillChangePublisher == ObservableObjectPublisher {
  public var objectWillChange: ObservableObjectPublisher { .of(self) }
}

/// Says that an object is about to change.
public final class ObservableObjectPublisher: Publisher {
  /// A protocol cannot add storage to its classes, so their publishers are kept beside them.
  private struct Table {
    struct Entry {
      weak var object: AnyObject?
      let publisher: ObservableObjectPublisher
    }

    var entries: [ObjectIdentifier: Entry] = [:]
    var sweepingCount: Int = 64
  }

  private static let table: Guarded<Table> = Guarded(Table())

  private let subject: PassthroughSubject<Void, Never> = PassthroughSubject()

  public init() {}

  public func send() {
    subject.send()
  }

  public func eraseToAnyPublisher() -> AnyPublisher<Void, Never> { subject.eraseToAnyPublisher() }

  fileprivate static func of(_ object: AnyObject) -> ObservableObjectPublisher {
    // What is let go may hold closures that hold anything, so it is released outside the lock.
    var released: [Table.Entry?] = []
    defer { withExtendedLifetime(released) {} }
    return table.change { table in
      if let entry = table.entries[ObjectIdentifier(object)], entry.object != nil { return entry.publisher }
      if table.entries.count >= table.sweepingCount {
        released = Array(table.entries.values)
        table.entries = table.entries.filter { $0.value.object != nil }
        table.sweepingCount = table.entries.count * 2 + 64
      }
      let entry = Table.Entry(object: object, publisher: ObservableObjectPublisher())
      released.append(table.entries.updateValue(entry, forKey: ObjectIdentifier(object)))
      return entry.publisher
    }
  }
}

extension ObservableObject {
  func announceChange() {
    (objectWillChange as? ObservableObjectPublisher)?.send()
  }
}
