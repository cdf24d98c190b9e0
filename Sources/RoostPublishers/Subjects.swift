/// A publisher that is told what to publish.
public protocol Subject<Output, Failure>: AnyObject, Publisher {
  func send(_ value: Output)
  func send(completion: Subscribers.Completion<Failure>)
}

extension Subject where Output == Void {
  public func send() {
    send(())
  }
}

/// Hands each value to those who are subscribed at the time.
public final class PassthroughSubject<Output, Failure: Error>: Subject {
  private typealias Event = AnyPublisher<Output, Failure>.Event

  private struct State {
    var receivers: [Int: (Event) -> Void] = [:]
    var nextNumber: Int = 0
    var end: Subscribers.Completion<Failure>?
  }

  private let state: Guarded<State> = Guarded(State())

  public init() {}

  var hasEnded: Bool { state.change { $0.end != nil } }

  public func send(_ value: Output) {
    deliver(.value(value), to: state.change { $0.receivers })
  }

  public func send(completion: Subscribers.Completion<Failure>) {
    let receivers: [Int: (Event) -> Void] = state.change { state in
      state.end = state.end ?? completion
      return exchange(&state.receivers, with: [:])
    }
    deliver(.end(completion), to: receivers)
  }

  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> {
    AnyPublisher { [state] receive in
      let (number, end): (Int, Subscribers.Completion<Failure>?) = state.change { state in
        state.nextNumber += 1
        if state.end == nil { state.receivers[state.nextNumber] = receive }
        return (state.nextNumber, state.end)
      }
      if let end { receive(.end(end)) }
      return AnyCancellable { _ = state.change { $0.receivers.removeValue(forKey: number) } }
    }
  }

  private func deliver(_ event: Event, to receivers: [Int: (Event) -> Void]) {
    for (_, receive) in receivers.sorted(by: { $0.key < $1.key }) { receive(event) }
  }
}

/// Keeps its latest value, and gives that to each new subscriber first.
public final class CurrentValueSubject<Output, Failure: Error>: Subject {
  private let latest: Guarded<Output>
  private let changes: PassthroughSubject<Output, Failure> = PassthroughSubject()

  public init(_ value: Output) {
    latest = Guarded(value)
  }

  public var value: Output {
    get { latest.value }
    set { send(newValue) }
  }

  public func send(_ value: Output) {
    guard !changes.hasEnded else { return }
    latest.value = value
    changes.send(value)
  }

  public func send(completion: Subscribers.Completion<Failure>) {
    changes.send(completion: completion)
  }

  public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> {
    AnyPublisher { [self] receive in
      let subscription: AnyCancellable = changes.eraseToAnyPublisher().subscribe(receive)
      if !changes.hasEnded { receive(.value(value)) }
      return subscription
    }
  }
}
