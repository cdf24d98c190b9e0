#if Sync && SyncServer
  import Foundation
  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine
  @testable import SwiftData

  /// An account's store, which answers in this process, without HTTP.
  final class TestAccount: SyncTransport {
    let place: TestStore
    let container: ModelContainer
    let context: ModelContext
    let store: AccountStore
    var isReadOnly = false
    private(set) var requests: [SyncRequest] = []
    private(set) var answeredBytes = 0

    init(
      _ schema: Schema = Notebook.schema, plan: (any SchemaMigrationPlan.Type)? = nil,
      at place: TestStore = TestStore(),
      limits: SyncLimits = SyncLimits()
    ) throws {
      self.place = place
      container = try place.container(schema, plan: plan)
      context = container.quietContext()
      let own = try ContainerStore(of: container, named: nil, for: "")
      store = AccountStore(
        try SyncedStore(own.store.database, openedAs: own.store, role: .server),
        models: ServerModels(own.program, minimumVersion: own.versionOfLastHook?.description), limits: limits)
    }

    func send(_ request: SyncRequest, into spool: Spool?) throws -> SyncResponse {
      requests.append(request)
      do {
        let body = try store.respond(to: request, isReadOnly: isReadOnly)
        answeredBytes += body.count
        try spool?.append(body)
        return SyncResponse(body: spool == nil ? body : [])
      } catch let error as SyncError {
        return SyncResponse(refusing: error)
      }
    }

    func forgetRequests() {
      (requests, answeredBytes) = ([], 0)
    }

    func losses() throws -> [Loss] { try store.store.database.losses().map(\.loss) }
  }

  /// A device's store, with one context that lives through all exchanges.
  final class TestDevice {
    let place: TestStore
    let container: ModelContainer
    let context: ModelContext
    let device: Device
    let exchanger: Exchanger

    init(
      _ schema: Schema = Notebook.schema, plan: (any SchemaMigrationPlan.Type)? = nil,
      at place: TestStore = TestStore(kind: .sqlite)
    ) throws {
      self.place = place
      container = try place.container(schema, plan: plan)
      context = container.quietContext()
      let own = try ContainerStore(of: container, named: nil, for: "")
      device = Device(try SyncedStore(own.store.database, openedAs: own.store, role: .device))
      exchanger = Exchanger(device)
    }

    func sync(with transport: some SyncTransport) throws { try exchanger.sync(over: transport) }

    func save(_ change: (ModelContext) throws -> Void) throws {
      try change(context)
      try context.save()
    }

    func copy() throws -> TestDevice {
      let copy = TestStore(kind: .sqlite)
      try container.backUp(to: copy.url)
      return try TestDevice(container.schema, at: copy)
    }

    func losses() throws -> [Loss] { try device.store.database.losses().map(\.loss) }
    var unsentCount: Int { get throws { try device.report().unsentCount } }
  }

  /// Passes requests on through a closure, which can lose, repeat or change them.
  struct Relay: SyncTransport {
    static let lost = SyncError(.unreachable, description: "Lost.")

    let account: TestAccount
    let pass: (SyncRequest, _ deliver: () throws -> SyncResponse) throws -> SyncResponse

    func send(_ request: SyncRequest, into spool: Spool?) throws -> SyncResponse {
      let response = try pass(request) { try account.send(request, into: nil) }
      guard response.status == 200, let spool else { return response }
      try spool.append(response.body)
      return SyncResponse(body: [])
    }
  }

  extension SyncResponse {
    /// As a device sees it whose clock is behind by some seconds, and which cannot find that out.
    func shiftingTime(by seconds: Int64) throws -> SyncResponse {
      guard seconds != 0, status == 200, let end = body.lineEnd(from: 0) else { return self }
      var header = try Array(body[..<end]).withUnsafeBufferPointer(CodedValue.init(json:))
      guard let time = header[path: ["time"]].flatMap(Int64.init(coded:)) else { return self }
      header[path: ["time"]] = .integer(time + seconds * 1_000_000)
      return SyncResponse(body: header.jsonBytes + body[end...])
    }
  }
#endif
