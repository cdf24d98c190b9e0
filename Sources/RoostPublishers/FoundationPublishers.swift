import Foundation

extension NotificationCenter {
  /// Publishes the notifications of one name.
  public struct Publisher: RoostPublishers.Publisher {
    public let center: NotificationCenter
    public let name: Notification.Name
    public let object: AnyObject?

    public func eraseToAnyPublisher() -> AnyPublisher<Notification, Never> {
      AnyPublisher { send in
        let receiver = Guarded<(Notification) -> Void> { send(.value($0)) }
        let observer: any NSObjectProtocol = center.addObserver(forName: name, object: object, queue: nil) {
          receiver.value($0)
        }
        return AnyCancellable { center.removeObserver(observer) }
      }
    }
  }

  public func publisher(for name: Notification.Name, object: AnyObject? = nil) -> Publisher {
    Publisher(center: self, name: name, object: object)
  }
}

extension Timer {
  /// Publishes the date at intervals, while it is connected.
  public final class TimerPublisher: Publisher {
    private let interval: TimeInterval
    private let runLoop: RunLoop
    private let ticks: PassthroughSubject<Date, Never> = PassthroughSubject()
    private let connection: Guarded<AnyCancellable?> = Guarded(nil)

    fileprivate init(interval: TimeInterval, runLoop: RunLoop) {
      (self.interval, self.runLoop) = (max(interval, 0.001), runLoop)
    }

    public func eraseToAnyPublisher() -> AnyPublisher<Date, Never> { ticks.eraseToAnyPublisher() }

    /// Starts the timer, unless it is running. Cancelling the result stops it.
    public func connect() -> any Cancellable {
      if let running = connection.value { return Connection(stop: running.cancel) }
      let source: any DispatchSourceTimer = DispatchSource.makeTimerSource()
      let tick = Guarded<() -> Void> { [ticks] in ticks.send(Date()) }
      source.schedule(deadline: .now() + interval, repeating: interval)
      source.setEventHandler { [runLoop] in runLoop._schedule(after: 0) { tick.value() } }
      source.resume()
      connection.value = AnyCancellable { [weak connection] in
        source.cancel()
        tick.value = {}
        connection?.value = nil
      }
      return connect()
    }

    public func autoconnect() -> Publishers.Autoconnect<TimerPublisher> {
      Publishers.Autoconnect(self, connect: connect)
    }
  }

  private struct Connection: Cancellable {
    let stop: () -> Void

    func cancel() { stop() }
  }

  public static func publish(
    every interval: TimeInterval, tolerance: TimeInterval? = nil, on runLoop: RunLoop, in mode: RunLoop.Mode
  ) -> TimerPublisher {
    TimerPublisher(interval: interval, runLoop: runLoop)
  }
}

extension Publishers {
  /// Keeps a publisher connected for as long as it has subscribers.
  public final class Autoconnect<Upstream: Publisher>: Publisher {
    public let upstream: Upstream
    private let connect: () -> any Cancellable
    private let subscriberCount: Guarded<Int> = Guarded(0)

    fileprivate init(_ upstream: Upstream, connect: @escaping () -> any Cancellable) {
      (self.upstream, self.connect) = (upstream, connect)
    }

    public func eraseToAnyPublisher() -> AnyPublisher<Upstream.Output, Upstream.Failure> {
      AnyPublisher { [self] send in
        subscriberCount.change { $0 += 1 }
        let (values, connection): (AnyCancellable, any Cancellable) = (
          upstream.eraseToAnyPublisher().subscribe(send), connect()
        )
        return AnyCancellable { [subscriberCount] in
          values.cancel()
          if subscriberCount.change({ exchange(&$0, with: $0 - 1) }) == 1 { connection.cancel() }
        }
      }
    }
  }
}
