#if Sync
  import Foundation
  import Observation
  import RoostStore
  @_exported import RoostSyncClient
  @_exported import RoostSyncEngine
  import SwiftData

  /// Keeps a container's store in step with an account on a `SyncServer`.
  ///
  /// ```swift
  /// let sync = try StoreSync(container, server: URL(string: "https://sync.example.com")!) { token }
  /// Task { try await sync.run() }
  /// ```
  ///
  /// Contexts save as before, online or not, and see what arrives as they see another context's save. Any thread may use it.
  public final class StoreSync: Observable, Sendable {
    private let source: ContainerStore
    private let device: Device
    private let runner: SyncRunner
    private let registrar: ObservationRegistrar = ObservationRegistrar()

    /// Prepares a store for syncing. It makes no request, and takes time by what was saved since the store last synced.
    ///
    /// - Parameters:
    ///   - server: An `https` address, or an `http` one on this machine.
    ///   - authority: A PEM file of the certificates to trust, in place of the system's.
    ///   - name: The configuration whose store syncs. It is needed only if there are several.
    ///   - token: Gives the bearer token, before each exchange and each wait for news.
    /// - Throws: `SyncError` for an address that is not safe, and `SwiftDataError` for a store that allows no saves.
    public init(
      _ container: ModelContainer, server: URL, authority: URL? = nil, configurationNamed name: String? = nil,
      token: @escaping @Sendable () async throws -> String
    ) throws {
      let address = try ServerAddress(server, authority: authority)
      let source = try ContainerStore(of: container, named: name, for: "StoreSync")
      let owner = Locked<Weak>(Weak())
      self.source = source
      do {
        device = Device(try SyncedStore(source.store.database, openedAs: source.store, role: .device))
        // The value has changed already, so an observer that looks at once sees the new one.
        runner = try SyncRunner(device, server: address, token: token) {
          if let sync = owner.withLock({ $0.sync }) { sync.registrar.withMutation(of: sync, keyPath: \.status) {} }
        }
      } catch {
        throw source.translate(error)
      }
      owner.withLock { $0.sync = self }
    }

    private struct Weak {
      weak var sync: StoreSync?
    }

    /// How syncing stands. A view that reads it is updated.
    public var status: SyncStatus {
      registrar.access(self, keyPath: \.status)
      var status: SyncStatus = runner.status
      status.error = status.error.map(source.translate)
      return status
    }

    /// Syncs until its task is cancelled: after each save, and whenever the server has news.
    ///
    /// A failure does not end it. It shows in ``status``, and is tried again after a pause that grows to a minute.
    ///
    /// - Throws: `CancellationError`.
    public func run() async throws {
      do { try await runner.run() } catch { throw source.translate(error) }
    }

    /// Sends all that has been saved, and takes all that the server has.
    ///
    /// It costs by what has changed, and by the length of each to-many that has.
    ///
    /// - Throws: `SyncError`, `SwiftDataError`, or what the token's closure threw. Unsent changes are kept.
    public func once() async throws {
      do { try await runner.once() } catch { throw source.translate(error) }
    }

    /// The changes, on any of the account's devices, that gave way in the last 90 days. The oldest comes first.
    ///
    /// ```swift
    /// for loss in try sync.losses() where loss.entityName == "Note" {
    ///   print(try loss.value(forKey: "text", as: String.self) ?? "")
    /// }
    /// ```
    public func losses() throws -> [SyncLoss] {
      do {
        return try device.store.database.losses().map { SyncLoss($0, models: $1.compactMapValues(source.identifier)) }
      } catch {
        throw source.translate(error)
      }
    }

    /// Forgets the account. The models stay, and the next exchange brings all of them to the account that its token opens.
    public func detach() throws {
      do { try device.detach() } catch { throw source.translate(error) }
    }
  }
#endif
