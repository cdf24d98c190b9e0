#if SyncServer
  import Foundation

  /// Threads for work that blocks. Jobs of one account run one at a time and in order, and accounts take turns.
  final class Workers: @unchecked Sendable {
    typealias Job = @Sendable () -> Void

    private let condition: NSCondition = NSCondition()
    private let ended: DispatchGroup = DispatchGroup()
    /// An account is here for as long as it has a job, waiting or running.
    private var jobs: [String: ArraySlice<Job>] = [:]
    private var ready: ArraySlice<String> = []
    private var isStopping: Bool = false

    init(count: Int) {
      for _ in 0..<count {
        ended.enter()
        let thread = Thread { [self] in
          while let (account, job) = next() {
            job()
            finishJob(of: account)
          }
          ended.leave()
        }
        // Decoding the deepest value that a store takes needs about as much as a main thread has.
        thread.stackSize = 8 << 20
        thread.start()
      }
    }

    /// - Parameter isUrgent: Whether the account goes before the others that wait.
    func add(for account: String, isUrgent: Bool = false, _ job: @escaping Job) {
      condition.withLock {
        guard !isStopping else { return }
        if jobs[account] == nil { ready.insert(account, at: isUrgent ? ready.startIndex : ready.endIndex) }
        jobs[account, default: []].append(job)
        condition.signal()
      }
    }

    /// Drops the jobs that have not begun, and waits for the others.
    func stop() {
      let dropped: [String: ArraySlice<Job>] = condition.withLock {
        isStopping = true
        condition.broadcast()
        return exchange(&jobs, with: [:])
      }
      ended.wait()
      withExtendedLifetime(dropped) {}
    }

    private func next() -> (String, Job)? {
      condition.withLock {
        while ready.isEmpty, !isStopping { condition.wait() }
        guard !isStopping, let account = ready.popFirst(), let job = jobs[account]?.popFirst() else { return nil }
        return (account, job)
      }
    }

    private func finishJob(of account: String) {
      condition.withLock {
        if jobs[account]?.isEmpty == false { ready.append(account) } else { jobs[account] = nil }
      }
    }
  }
#endif
