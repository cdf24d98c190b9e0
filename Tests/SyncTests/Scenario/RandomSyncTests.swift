#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @testable import RoostStore
  @testable import RoostSyncEngine

  /// Three devices and the server's own code edit one account, over a network that loses and repeats messages.
  @Suite(.except(on: .custom, "A custom store cannot sync.")) struct RandomSyncTests {
    /// `make sync-test` raises the number, and `ROOST_SYNC_SEED` is the first.
    static let seeds: Range<Int> = {
      let environment = ProcessInfo.processInfo.environment
      let first = environment["ROOST_SYNC_SEED"].flatMap { Int($0) } ?? 0
      return first..<(first + (environment["ROOST_SYNC_SEEDS"].flatMap { Int($0) } ?? 8))
    }()

    @Test func allStoresConvergeAndNothingVanishesUnreported() throws {
      var totals: [String: Int] = [:]
      // Seed 16 has a loss arrive for a row whose unique key is held back.
      for seed in Set(Self.seeds).union([16]).sorted() {
        do {
          totals.merge(try SyncScenario(seed: seed).run(), uniquingKeysWith: +)
        } catch {
          Issue.record("seed \(seed): \(error)")
        }
      }
      if Self.seeds.count > 8 { print(totals.sorted(by: <).map { "\($0): \($1)" }.joined(separator: ", ")) }
      #expect(
        Self.seeds.count < 8
          || ["saves", "lost answers", "put off", "losses"].allSatisfy { totals[$0, default: 0] > 0 })
    }
  }

  private final class SyncScenario {
    struct Failure: Error, CustomStringConvertible {
      let description: String
    }

    private typealias Note = Notebook.Note

    private var random: SeededRandom
    private let (hasWrongClocks, hasRestores): (Bool, Bool)
    private let savesInBulk: Bool
    private let account: TestAccount
    private var devices: [(device: TestDevice, skew: Int64)] = []
    private var backup: URL?
    private var counts: [String: Int] = [:]
    private var number = 0
    private var (born, deleted, reported): (Set<Int>, Set<Int>, Set<Int>) = ([], [], [])
    private var lastTitles: [Int: Int] = [:]
    private let isTraced = ProcessInfo.processInfo.environment["ROOST_SYNC_TRACE"] != nil

    init(seed: Int) throws {
      (random, hasWrongClocks, hasRestores) = (SeededRandom(seed: seed), seed % 2 == 1, seed % 4 == 0)
      savesInBulk = seed % 7 != 2
      var limits = SyncLimits()
      if seed % 3 == 0 { limits.pageEntries = 3 }
      let places = [TestStore(), TestStore(), TestStore(kind: .sqlite), TestStore(kind: .sqlite)]
      if seed % 5 < 2 { _ = try places[seed % 5].container(Notebook.Earlier.Note.self) }
      account = try TestAccount(at: places[0], limits: limits)
      for place in places.dropFirst() {
        devices.append((try TestDevice(at: place), hasWrongClocks ? pick([0, -5, 5])! : 0))
      }
      let tables = try [account.store.store, devices[0].device.device.store].map { store in
        try store.begin().schema.links.filter(\.isOneToOne).map(\.storage.table).sorted()
      }
      try require((tables[0] != tables[1]) == (seed % 5 < 2), "The one-to-ones are in \(tables).")
    }

    deinit {
      for place in [account.place] + devices.map(\.device.place) {
        try? FileManager.default.removeItem(at: place.folder)
      }
    }

    private func chance(_ share: Double) -> Bool { Double.random(in: 0..<1, using: &random) < share }
    private func pick<Element>(_ elements: [Element]) -> Element? { elements.randomElement(using: &random) }

    private func require(_ holds: Bool, _ problem: @autoclosure () -> String) throws {
      if !holds { throw Failure(description: problem()) }
    }

    func run() throws -> [String: Int] {
      for _ in 0..<120 {
        let index = Int.random(in: devices.indices, using: &random)
        switch Int.random(in: 0..<100, using: &random) {
        case ..<62: try save(in: devices[index].device.context, named: "device \(index)")
        case ..<67: try save(in: account.context, named: "server")
        case ..<69 where devices.count < 6:
          devices.append((try devices[index].device.copy(), devices[index].skew))
          note("copies", "device \(index)")
        case 69..<72 where hasRestores: try backUpOrRestore()
        default: try exchange(index, isCalm: false)
        }
      }
      for _ in 0..<4 {
        for index in devices.indices { try exchange(index, isCalm: true) }
      }
      try judge()
      return counts
    }

    private func note(_ event: String, _ detail: @autoclosure () throws -> String = "") {
      counts[event, default: 0] += 1
      if isTraced { print("== \(event) \((try? detail()) ?? "")") }
    }

    private func backUpOrRestore() throws {
      guard let url = backup.take() else {
        backup = account.place.folder.appending(path: "\(UUID()).store")
        note("backups")
        return try account.container.backUp(to: backup!)
      }
      try noteLosses(account.losses())
      try account.container.restore(from: url)
      account.context.rollback()
      note("server restores")
    }

    private func exchange(_ index: Int, isCalm: Bool) throws {
      let (device, skew) = devices[index]
      let relay = Relay(account: account) { [self] request, deliver in
        if !isCalm, chance(0.1) { throw Relay.lost }
        // An old request, held up in the network, may arrive at any time.
        if !isCalm, chance(0.05), let old = pick(account.requests) {
          note("repeats", String(decoding: old.body, as: UTF8.self))
          _ = try account.send(old, into: nil)
        }
        let response = try deliver()
        note(
          "requests",
          "device \(index)\n"
            + (request.body.split(separator: 10) + response.body.split(separator: 10)).map {
              String(decoding: $0, as: UTF8.self)
            }.filter { !$0.hasPrefix("{\"models") }.joined(separator: "\n"))
        if !isCalm, chance(0.15) {
          note("lost answers")
          throw Relay.lost
        }
        if !isCalm, chance(0.4) { try save(in: device.context, named: "device \(index)") }
        if !isCalm, chance(0.1) { try save(in: account.context, named: "server") }
        return try response.shiftingTime(by: skew)
      }
      do {
        if isCalm {
          try device.sync(with: relay)
        } else if case .putOff = try device.exchanger.exchange(over: relay) {
          note("put off")
        }
      } catch let error as SyncError where error == Relay.lost {}
      note("exchanges")
      guard chance(0.2) else { return }
      for faults in [try device.container.faults(), try account.container.faults()] {
        try require(faults.isEmpty, "\(faults)")
      }
    }

    // MARK: - Edits

    /// The models whose birth is followed, and the title of each note.
    private func census(of context: ModelContext) throws -> (models: [Int], titles: [Int: Int]) {
      let notes = try context.all(Note.self)
      let others =
        try context.all(Notebook.Shelf.self).map(\.born) + context.all(Notebook.Cover.self).map(\.born)
        + context.all(Notebook.Binder.self).map(\.born)
      return (notes.map(\.born) + others, Dictionary(notes.map { ($0.born, $0.title) }) { $1 })
    }

    private func save(in context: ModelContext, named name: String) throws {
      let before = try census(of: context)
      for _ in 0..<Int.random(in: 1...3, using: &random) { try edit(in: context) }
      do {
        try context.save()
      } catch SwiftDataError.modelValidationFailure {
        return context.rollback()
      }
      let after = try census(of: context)
      note("saves", try name + "\n  " + Notebook.content(of: context).joined(separator: "\n  "))
      // What the server's own code has saved goes with a restore, unless a device has it.
      if !hasRestores || name != "server" { born.formUnion(Set(after.models).subtracting(before.models)) }
      deleted.formUnion(Set(before.models).subtracting(after.models))
      lastTitles.merge(after.titles.filter { before.titles[$0] != $1 }) { $1 }
    }

    private func edit(in context: ModelContext) throws {
      number += 1
      let (folders, notes) = (
        try context.all(Notebook.Folder.self, by: SortDescriptor(\.name)),
        try context.all(Note.self, by: SortDescriptor(\.born))
      )
      let (folder, note, other) = (pick(folders), pick(notes), pick(notes))
      let tag = try pick(context.all(Notebook.Tag.self, by: SortDescriptor(\.name)))
      let shelf = try pick(context.all(Notebook.Shelf.self, by: SortDescriptor(\.born)))
      let cover = try pick(context.all(Notebook.Cover.self, by: SortDescriptor(\.born)))
      let binder = try pick(context.all(Notebook.Binder.self, by: SortDescriptor(\.born)))
      let (name, bookmark) = ("n\(Int.random(in: 0..<6, using: &random))", pick(folder?.bookmarks ?? []))
      func toggle<Member: PersistentModel>(_ member: Member?, in list: inout [Member]) {
        guard let member else { return }
        if list.contains(member), chance(0.5) { return list.removeAll { $0 === member } }
        list.removeAll { $0 === member }
        list.insert(member, at: chance(0.5) ? list.count : .random(in: 0...list.count, using: &random))
      }
      switch Int.random(in: 0..<100, using: &random) {
      case ..<7: context.insert(Notebook.Folder(name, title: number))
      case ..<11: context.insert(Notebook.Tag(name, title: number))
      case ..<14: context.insert(Notebook.Shelf(number))
      case ..<17: note?.cover = Notebook.Cover(number)
      case ..<19:
        guard let tag else { return }
        let made = Notebook.Binder(number)
        context.insert(made)
        made.tags = [tag]
      case ..<23: folder?.bookmarks.append(Notebook.Bookmark(slot: number % 3, title: number))
      case ..<26 where savesInBulk:
        // Their entries form a run, and a new folder keeps their positions.
        let owner = chance(0.5) ? folder ?? Notebook.Folder(name) : Notebook.Folder(name, title: number)
        for _ in 0..<3 {
          context.insert(Note(number, in: owner))
          number += 1
        }
      case ..<39:
        if let folder { context.insert(chance(0.3) ? Notebook.Sketch(number, in: folder) : Note(number, in: folder)) }
      case ..<47: note?.title = number
      case ..<49: folder?.title = number
      case ..<54:
        guard let folder, let second = pick(folders) else { return }
        (folder.name, second.name) = folder === second ? (name, name) : (second.name, folder.name)
      case ..<56: if chance(0.5) { bookmark?.slot = number % 3 } else { bookmark?.folder = pick(folders) }
      case ..<65:
        guard let folder, let note else { return }
        var list = folder.notes.filter { $0 !== note }
        list.insert(note, at: .random(in: 0...list.count, using: &random))
        folder.notes = list
      case ..<72: note?.shelf = chance(0.8) ? shelf : nil
      case ..<77: if let note { toggle(tag, in: &note.tags) }
      case ..<80: if let tag { toggle(note, in: &tag.notes) }
      case ..<83: if let binder { toggle(tag, in: &binder.tags) }
      case ..<86: note?.cover = chance(0.8) ? cover : nil
      case ..<88: if let note { toggle(other, in: &note.kin) }
      case ..<91: note?.twin = chance(0.8) ? other : nil
      default:
        let models: [(any PersistentModel)?] = [folder, note, note, tag, shelf, cover, binder, bookmark]
        if let model = pick(models.compactMap { $0 }) { context.delete(model) }
      }
    }

    // MARK: - The end

    private func noteLosses(_ losses: [Loss]) {
      reported.formUnion(losses.compactMap { $0.values["born"].flatMap(Int.init(coded:)) })
    }

    private func judge() throws {
      let expected = try Notebook.content(of: ModelContext(account.container))
      for (index, (container, context))
        in (devices.map { ($0.device.container, $0.device.context) } + [(account.container, account.context)])
        .enumerated()
      {
        for (view, kind) in [(ModelContext(container), "store"), (context, "open context")] {
          let found = try Notebook.content(of: view)
          try require(
            found == expected,
            "The \(kind) \(index) has \(Set(found).subtracting(expected)), and the server \(Set(expected).subtracting(found))."
          )
        }
        let faults = try container.faults()
        try require(faults.isEmpty, "\(faults)")
      }
      let losses = try account.losses()
      noteLosses(losses)
      for loss in losses { counts["lost: \(loss.reason)", default: 0] += 1 }
      counts["losses"] = losses.count
      for (device, _) in devices {
        try require(device.unsentCount == 0, "A device has unsent changes.")
        try require(Set(device.losses().map(\.id)).isSuperset(of: losses.map(\.id)), "A device lacks a loss.")
      }
      let (alive, titles) = try census(of: account.context)
      try require(Set(alive).count == alive.count, "A model is doubled.")
      let vanished = born.subtracting(alive).subtracting(deleted).subtracting(reported)
      try require(vanished.isEmpty, "\(vanished) have vanished unreported.")
      guard !hasRestores, !hasWrongClocks else { return }
      for (note, title) in titles where !deleted.contains(note) {
        try require(title == lastTitles[note], "Note \(note) has lost its latest edit.")
      }
    }
  }
#endif
