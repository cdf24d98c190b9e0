#if SyncServer
  import Foundation
  import RoostStore
  @_exported import RoostSyncEngine
  import SwiftData

  /// Serves the devices that sync with a `StoreSync`. It keeps one ordinary store for each account.
  ///
  /// ```swift
  /// let server = SyncServer(for: Schema([Note.self]), accounts: .folder(URL(filePath: "/var/lib/notes")))
  /// try await server.run(host: "::", port: 8443, certificate: chain, key: key)
  /// ```
  public struct SyncServer: Sendable {
    /// What it takes from an account.
    public var limits: SyncLimits = SyncLimits()
    /// Devices whose models have a lower version are told to upgrade. Those from before a migration's hook always are.
    public var minimumVersion: Schema.Version?
    /// Hears of the server's own failures, such as a full disk. By default it writes to standard error.
    public var errorHandler: @Sendable (any Error) -> Void = SwiftDataError.log

    let schema: Schema
    let plan: (any SchemaMigrationPlan.Type)?
    let accounts: SyncAccounts

    /// A server for the same models, and the same plan, as its devices have.
    public init(for schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil, accounts: SyncAccounts) {
      Checker.noteAddition("SyncServer")
      (self.schema, plan, self.accounts) = (schema, migrationPlan, accounts)
    }

    /// A server whose tokens are your own.
    ///
    /// - Parameter accounts: Gives the store that a token opens, or nil to refuse it. With `allowsSave` false, the token may
    ///   only read. It is called for each request.
    public init(
      for schema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
      accounts: @escaping @Sendable (_ token: String) async throws -> (any SyncAccountConfiguration)?
    ) {
      self.init(for: schema, migrationPlan: migrationPlan, accounts: SyncAccounts(find: accounts, configuration: nil))
    }

    /// Opens an account's store for the server's own code. What that saves reaches the devices.
    ///
    /// With tokens of your own, open a `ModelContainer` on the account's configuration instead.
    public func container(forAccount name: String) throws -> ModelContainer {
      guard let configuration = accounts.configuration else {
        preconditionFailure(
          "A server with tokens of its own knows no account by name: open the account's configuration.")
      }
      return try ModelContainer(schema, plan: plan, sources: [configuration(name, false).source])
    }

    /// Serves until its task is cancelled.
    ///
    /// - Parameters:
    ///   - host: The address to listen on. Without a certificate it has to be a loopback address.
    ///   - port: Zero takes any that is free.
    ///   - certificate: A PEM file with the server's certificate, followed by any intermediate ones.
    ///   - key: A PEM file with its private key.
    ///   - onListening: Hears the port, once devices can connect.
    /// - Throws: `SyncError` if it cannot listen, and `CancellationError` once the requests under way have ended.
    public func run(
      host: String = "127.0.0.1", port: Int, certificate: URL? = nil, key: URL? = nil,
      onListening: @Sendable (Int) -> Void = { _ in }
    ) async throws {
      let identity: TLSIdentity? = try TLSIdentity(certificate: certificate, key: key)
      let socket = try ListeningSocket(host: host, port: port, isEncrypted: identity != nil)
      let pool = AccountPool(for: self)
      let daemon = try HTTPDaemon(on: socket, as: identity, connectionLimit: limits.connections, admit: pool.admit)
      onListening(socket.port)
      while !Task.isCancelled { try? await Task.sleep(for: .seconds(86_400)) }
      await withCheckedContinuation { (continuation: CheckedContinuation<Void, Never>) in
        Thread.detachNewThread {
          daemon.stop()
          pool.stop()
          continuation.resume()
        }
      }
      throw CancellationError()
    }
  }
#endif
