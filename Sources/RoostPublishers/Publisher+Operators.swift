extension Publisher {
  /// - Parameter makeStep: Called for each subscription, which so has its own state. Its result drops a value with nil.
  private func transforming<New>(_ makeStep: @escaping () -> (Output) -> New?) -> AnyPublisher<New, Failure> {
    AnyPublisher { [upstream = eraseToAnyPublisher()] send in
      let step: (Output) -> New? = makeStep()
      return upstream.subscribe { event in
        switch event {
        case .value(let value): if let new = step(value) { send(.value(new)) }
        case .end(let completion): send(.end(completion))
        }
      }
    }
  }

  public func compactMap<New>(_ transform: @escaping (Output) -> New?) -> AnyPublisher<New, Failure> {
    transforming { transform }
  }

  public func map<New>(_ transform: @escaping (Output) -> New) -> AnyPublisher<New, Failure> {
    compactMap { .some(transform($0)) }
  }

  public func filter(_ isIncluded: @escaping (Output) -> Bool) -> AnyPublisher<Output, Failure> {
    compactMap { isIncluded($0) ? .some($0) : .none }
  }

  public func dropFirst(_ count: Int = 1) -> AnyPublisher<Output, Failure> {
    transforming {
      let seen = Guarded<Int>(0)
      return { value in seen.change { exchange(&$0, with: $0 + 1) } >= count ? .some(value) : .none }
    }
  }

  public func removeDuplicates(by predicate: @escaping (Output, Output) -> Bool) -> AnyPublisher<Output, Failure> {
    transforming {
      let last = Guarded<Output?>(nil)
      return { value in
        guard last.value.map({ predicate($0, value) }) != true else { return .none }
        last.value = .some(value)
        return .some(value)
      }
    }
  }

  public func removeDuplicates() -> AnyPublisher<Output, Failure> where Output: Equatable {
    removeDuplicates(by: ==)
  }

  /// The values of both. It finishes when both have, and fails when either does.
  public func merge(with other: some Publisher<Output, Failure>) -> AnyPublisher<Output, Failure> {
    AnyPublisher { [sources = [eraseToAnyPublisher(), other.eraseToAnyPublisher()]] send in
      let hasOneFinished = Guarded<Bool>(false)
      let subscriptions: [AnyCancellable] = sources.map { source in
        source.subscribe { event in
          if case .end(.finished) = event, !hasOneFinished.exchange(true) { return }
          send(event)
        }
      }
      return AnyCancellable { for subscription in subscriptions { subscription.cancel() } }
    }
  }

  /// The latest values of both, whenever either has a new one.
  public func combineLatest<Other>(_ other: some Publisher<Other, Failure>) -> AnyPublisher<(Output, Other), Failure> {
    typealias Pair = (first: Output?, second: Other?)
    return map { Pair(.some($0), nil) }.merge(with: other.map { Pair(nil, .some($0)) }).transforming {
      let latest = Guarded<Pair>((nil, nil))
      return { new in
        latest.change { pair in
          pair = (new.first ?? pair.first, new.second ?? pair.second)
          guard let first = pair.first, let second = pair.second else { return nil }
          return (first, second)
        }
      }
    }
  }

  public func combineLatest<Second, Third>(
    _ second: some Publisher<Second, Failure>, _ third: some Publisher<Third, Failure>
  ) -> AnyPublisher<(Output, Second, Third), Failure> {
    combineLatest(second).combineLatest(third).map { ($0.0, $0.1, $1) }
  }
}

/// Names the publishers that operators make.
public enum Publishers {
  /// The latest values of two publishers.
  public struct CombineLatest<A: Publisher, B: Publisher>: Publisher where A.Failure == B.Failure {
    public let a: A
    public let b: B

    public init(_ a: A, _ b: B) {
      (self.a, self.b) = (a, b)
    }

    public func eraseToAnyPublisher() -> AnyPublisher<(A.Output, B.Output), A.Failure> { a.combineLatest(b) }
  }

  /// The latest values of three publishers.
  public struct CombineLatest3<A: Publisher, B: Publisher, C: Publisher>: Publisher
  where A.Failure == B.Failure, B.Failure == C.Failure {
    public let a: A
    public let b: B
    public let c: C

    public init(_ a: A, _ b: B, _ c: C) {
      (self.a, self.b, self.c) = (a, b, c)
    }

    public func eraseToAnyPublisher() -> AnyPublisher<(A.Output, B.Output, C.Output), A.Failure> {
      a.combineLatest(b, c)
    }
  }
}
