/// A source of values over time. Each goes to its subscribers at once: there is no demand, and no buffer.
public protocol Publisher<Output, Failure> {
  associatedtype Output
  associatedtype Failure: Error

  func eraseToAnyPublisher() -> AnyPublisher<Output, Failure>
}

/// Names what subscribers are told.
public enum Subscribers {
  /// How a publisher has ended.
  public enum Completion<Failure: Error> {
    case finished
    case failure(Failure)
  }
}

extension Subscribers.Completion: Equatable where Failure: Equatable {}

/// A publisher of any type.
public struct AnyPublisher<Output, Failure: Error>: Publisher {
  enum Event {
    case value(Output)
    case end(Subscribers.Completion<Failure>)
  }

  let subscribe: (@escaping (Event) -> Void) -> AnyCancellable

  init(subscribe: @escaping (@escaping (Event) -> Void) -> AnyCancellable) {
    self.subscribe = subscribe
  }

  public init(_ publisher: some Publisher<Output, Failure>) {
    self = publisher.eraseToAnyPublisher()
  }

  public func eraseToAnyPublisher() -> Self { self }
}

/// Publishes one value, and finishes.
public struct Just<Output>: Publisher {
  public let output: Output

  public init(_ output: Output) {
    self.output = output
  }

  public func eraseToAnyPublisher() -> AnyPublisher<Output, Never> {
    AnyPublisher { send in
      send(.value(output))
      send(.end(.finished))
      return AnyCancellable {}
    }
  }
}

extension Publisher {
  /// Calls the closures until the publisher ends, or the result is cancelled or released.
  public func sink(
    receiveCompletion: @escaping (Subscribers.Completion<Failure>) -> Void, receiveValue: @escaping (Output) -> Void
  ) -> AnyCancellable {
    let isOpen = Guarded<Bool>(true)
    let upstream: AnyCancellable = eraseToAnyPublisher().subscribe { event in
      switch event {
      case .value(let value): if isOpen.value { receiveValue(value) }
      case .end(let completion): if isOpen.exchange(false) { receiveCompletion(completion) }
      }
    }
    // A value may be waiting in some queue.
    return AnyCancellable {
      isOpen.value = false
      upstream.cancel()
    }
  }
}

extension Publisher where Failure == Never {
  /// Calls the closure with each value, until the result is cancelled or released.
  public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
    sink(receiveCompletion: { _ in }, receiveValue: receiveValue)
  }

  /// Sets a property to each value.
  public func assign<Root>(to keyPath: ReferenceWritableKeyPath<Root, Output>, on object: Root) -> AnyCancellable {
    sink { object[keyPath: keyPath] = $0 }
  }
}
