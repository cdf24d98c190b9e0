import Foundation
import RoostSQLite
import RoostStore

extension Command {
  func export() throws {
    guard let format = Exporter.Format(rawValue: invocation[.format]?.lowercased() ?? "jsonl") else {
      throw UsageError("--format takes jsonl or csv.", in: .export)
    }
    guard format == .jsonl || invocation.has(.model) else {
      throw UsageError("A CSV file holds one model: name it with --model.", in: .export)
    }
    // A bar would be torn apart by the lines.
    let progress: ProgressHandler = console.progress.handler("Exporting", isShown: !console.output.isTerminal)
    try place().withSnapshot { snapshot in
      let exporter = Exporter(snapshot: snapshot, output: console.output)
      guard let model = invocation[.model] else { return try exporter.writeStore(progress: progress) }
      try exporter.writeRows(of: model, as: format, progress: progress)
    }
  }

  func runImport() throws {
    let destination: any StorePlace = try place()
    let path: String? = invocation.operands.dropFirst().first.flatMap { $0 == "-" ? nil : $0 }
    guard path != nil || invocation.operands.count > 1 || isatty(console.input) == 0 else {
      throw UsageError("Name the export after the store, or pipe it in.", in: .import)
    }
    if let path {
      guard !StorePlaces.mayHoldPassword(path) else { throw UsageError("The store goes before the file.", in: .import) }
      try requireDistinct(SQLitePlace(path: path), destination)
    }
    try destination.requireRoom(replacing: invocation.has(.force))
    let importer = Importer(
      reader: try path.map(LineReader.init(path:)) ?? LineReader(descriptor: console.input), progress: console.progress)
    let header: ExportHeader = try importer.readHeader()
    try destination.create(replacing: invocation.has(.force)) {
      try importer.restore(header, into: $0, replacing: invocation.has(.force), checking: !invocation.has(.noCheck))
    }
  }

  func copy() throws {
    let (source, destination): (any StorePlace, any StorePlace) = try places()
    let replacing: Bool = invocation.has(.force)
    guard invocation.subcommand == .copy || destination is SQLitePlace else {
      throw UsageError("A backup goes to a file. To write to PostgreSQL, use roost copy.", in: .backup)
    }
    try requireDistinct(source, destination)
    try destination.requireRoom(replacing: replacing)
    if invocation.subcommand == .backup, let source = source as? SQLitePlace, let file = destination as? SQLitePlace {
      return try source.backUp(to: file, replacing: replacing)
    }
    try source.read { database in
      // A missing store must not leave a folder for its copy.
      try database.withSnapshot { _ in }
      try destination.create(replacing: replacing) {
        try database.copy(to: $0, replacing: replacing, progress: console.progress.handler("Copying"))
      }
    }
  }

  func restore() throws {
    let store: any StorePlace = try place()
    let isOnServer: Bool = StorePlaces.isPostgres(invocation.operands[1])
    guard isOnServer == (invocation[.fromNamespace] != nil) else {
      throw UsageError(
        "A backup goes after the store. It is a file, or a server's URL with --from-namespace.", in: .restore)
    }
    let backup: any StorePlace = try StorePlaces.place(invocation.operands[1], namespace: invocation[.fromNamespace])
    try requireDistinct(backup, store)
    func restore(from database: Database) throws {
      try database.withSnapshot { _ in }
      try store.restore(from: database, progress: console.progress.handler("Restoring"))
    }
    guard let file = backup as? SQLitePlace else { return try backup.read(restore) }
    try SQLiteDriver.withBackup(atPath: file.path, restore)
  }

  /// `--namespace` is for whichever of the two is on PostgreSQL.
  private func places() throws -> (any StorePlace, any StorePlace) {
    let hasURL: Bool = invocation.operands.contains(where: StorePlaces.isPostgres)
    func place(_ operand: String, _ option: Option) throws -> any StorePlace {
      let shared: String? = hasURL && !StorePlaces.isPostgres(operand) ? nil : invocation[.namespace]
      return try StorePlaces.place(operand, namespace: invocation[option] ?? shared)
    }
    return (try place(invocation.operands[0], .fromNamespace), try place(invocation.operands[1], .toNamespace))
  }

  private func requireDistinct(_ source: any StorePlace, _ destination: any StorePlace) throws {
    guard source.databaseName == destination.databaseName,
      try !source.identities().isDisjoint(with: destination.identities())
    else { return }
    throw CommandError("\(destination.name) is both what is read and what is written.", remedy: "Choose another place.")
  }
}
