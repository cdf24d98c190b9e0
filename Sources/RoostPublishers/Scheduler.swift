import Foundation

/// Runs work later, in order.
public protocol Scheduler {
  func _schedule(after delay: TimeInterval, _ work: @escaping @Sendable () -> Void)
}

/// A length of time for a scheduler.
public struct SchedulerStride: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral, Sendable {
  fileprivate let interval: TimeInterval

  public init(floatLiteral value: Double) {
    interval = value
  }

  public init(integerLiteral value: Int) {
    interval = Double(value)
  }

  public static func seconds(_ seconds: Double) -> Self { Self(floatLiteral: seconds) }
  public static func seconds(_ seconds: Int) -> Self { Self(integerLiteral: seconds) }
  public static func milliseconds(_ milliseconds: Int) -> Self { .seconds(Double(milliseconds) / 1000) }
}

extension DispatchQueue: Scheduler {
  public func _schedule(after delay: TimeInterval, _ work: @escaping @Sendable () -> Void) {
    if delay > 0 { asyncAfter(deadline: .now() + delay, execute: work) } else { async(execute: work) }
  }
}

extension RunLoop: Scheduler {
  /// The main one stands for the main queue, which is served in tests and tools too.
  public func _schedule(after delay: TimeInterval, _ work: @escaping @Sendable () -> Void) {
    guard self !== RunLoop.main else { return DispatchQueue.main._schedule(after: delay, work) }
    add(Timer(timeInterval: delay, repeats: false) { _ in work() }, forMode: .default)
  }
}

extension Publisher {
  /// Hands on each value, and the end, on the scheduler.
  public func receive(on scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    delay(for: 0, scheduler: scheduler)
  }

  /// The same, some time later.
  public func delay(for interval: SchedulerStride, scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    AnyPublisher { [upstream = eraseToAnyPublisher()] send in
      upstream.subscribe { event in
        let work = Guarded<() -> Void> { send(event) }
        scheduler._schedule(after: interval.interval) { work.value() }
      }
    }
  }

  /// Hands on a value once no other has followed it for some time.
  public func debounce(for dueTime: SchedulerStride, scheduler: some Scheduler) -> AnyPublisher<Output, Failure> {
    AnyPublisher { [upstream = eraseToAnyPublisher()] send in
      let newest = Guarded<Int>(0)
      return upstream.map { value in (value, newest.change { exchange(&$0, with: $0 + 1) } + 1) }
        .delay(for: dueTime, scheduler: scheduler).filter { $0.1 == newest.value }.map { $0.0 }.subscribe(send)
    }
  }
}
