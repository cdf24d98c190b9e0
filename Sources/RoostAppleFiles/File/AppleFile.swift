import Foundation
import RoostSQLite
import RoostStore

/// A store that Apple's SwiftData or Core Data wrote, open for reading. Neither it nor its folder is ever changed.
package final class AppleFile {
  struct Column {
    private static let declaredTypes: [(name: String, type: ScalarType)] = [
      ("INTEGER", .integer), ("INTEGER", .bool), ("FLOAT", .real), ("DECIMAL", .decimal), ("TIMESTAMP", .date),
      ("VARCHAR", .text), ("VARCHAR", .url),
    ]

    /// In capitals, as is its type.
    let name: String
    let type: String

    static func declaredType(of type: ScalarType) -> String { declaredTypes.first { $0.type == type }?.name ?? "BLOB" }

    var scalarType: ScalarType { Self.declaredTypes.first { $0.name == type }?.type ?? .data }

    /// Whether it is a row's key, class or version, the order of a link, or the class of a link's target (`Z1_BOOK`).
    var isBookkeeping: Bool {
      let number: Substring.UTF8View = name.utf8.dropFirst().prefix(while: \.isDigit)
      return [AppleModel.key, AppleModel.discriminator, "Z_OPT"].contains(name) || name.hasPrefix("Z_FOK")
        || (!number.isEmpty && name.utf8.dropFirst(1 + number.count).first == UInt8(ascii: "_"))
    }
  }

  /// Core Data numbers its own entities, for history and CloudKit, from here.
  static let firstOwnEntity: Int64 = 16000

  /// Absolute, without symbolic links.
  package let path: String
  /// The store's UUID.
  package private(set) var identifier: UUID?
  /// The identifier of the schema that wrote it, such as "1.0.0".
  package private(set) var version: String?
  /// The build of Core Data that wrote it.
  package private(set) var frameworkVersion: Int?
  /// By name, in capitals.
  private(set) var tables: [String: [Column]] = [:]
  /// A copy with the log folded in, which is read in the file's place. Nil if there is no log.
  let foldedPath: String?

  private let handle: DatabaseHandle
  private let scratch: ScratchFolder?
  private var described: AppleModel?

  /// Nil if there is no such file at `path`. One that has a log is read from a temporary copy.
  package static func open(_ path: String, lockTimeout: Duration = .seconds(30)) throws -> AppleFile? {
    guard let file = try StoreFile(path: path).resolvedIfPossiblyApples() else { return nil }
    return try FolderLock.holding(file, exclusively: false, timeout: lockTimeout) {
      try AppleFile(locked: file) { try ScratchFolder.temporary() }
    }
  }

  /// The caller holds the lock on the file's folder, so that the file is not converted meanwhile.
  init?(locked file: StoreFile, scratch makeScratch: () throws -> ScratchFolder) throws {
    guard file.resolvedIfPossiblyApples() != nil else { return nil }
    path = file.path
    scratch = file.isSelfContained ? nil : try makeScratch()
    foldedPath = try scratch.map(file.foldLog)
    handle = try DatabaseHandle(.unchanging(foldedPath ?? path, location: path), creating: false)
    try select(
      """
      SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c \
      WHERE t.type = 'table' AND t.sql LIKE 'CREATE TABLE%' ORDER BY t.name, c.cid
      """
    ) { row in
      let texts: [String] = row.map { $0.text?.uppercased() ?? "" }
      tables[texts[0], default: []].append(Column(name: texts[1], type: texts[2]))
    }
    guard tables["Z_METADATA"] != nil, tables["Z_PRIMARYKEY"] != nil else { return nil }
    try readMetadata()
  }

  /// Whether the file describes its own model. One that does not is read by the names of its columns.
  package var describesItself: Bool {
    get throws { try tables["Z_MODELCACHE"] != nil && exists("SELECT 1 FROM Z_MODELCACHE WHERE Z_CONTENT NOT NULL") }
  }

  /// - Parameter target: The models that a file which does not describe itself is taken to have.
  package func model(expecting target: Migration.Target? = nil, codingPaths: AppleImport.CodingPaths = { _, _ in [:] })
    throws -> AppleModel
  {
    if let described { return described }
    var model: AppleModel = try listedEntities()
    guard try describesItself else {
      try findTables(of: &model)
      if let target { try model.guess(from: target, codingPaths: codingPaths, in: self) }
      return try ColumnMatcher.match(model, to: self, isGuess: true)
    }
    try select("SELECT Z_CONTENT FROM Z_MODELCACHE WHERE Z_CONTENT NOT NULL LIMIT 1") { row in
      try StoreError.blaming("The column Z_MODELCACHE.Z_CONTENT", of: path) {
        guard case .blob(let cache) = row[0] else { throw StoreError.malformed("It is not a blob.") }
        try model.describe(byCache: Array(cache))
      }
    }
    try findTables(of: &model)
    model = try ColumnMatcher.match(model, to: self, isGuess: false)
    described = model
    return model
  }

  func select(_ sql: String, body: (Row) throws -> Void) throws {
    try SQLiteStatement(sql, results: [], on: handle).run([], forEachRow: body)
  }

  func integer(_ sql: String) throws -> Int64? {
    if case .integer(let value)? = try handle.value(of: sql) { value } else { nil }
  }

  func exists(_ query: String) throws -> Bool {
    try handle.value(of: query + " LIMIT 1") != nil
  }

  /// Throws unless every row of the table meets a condition on one column.
  func require(_ test: String, of column: String, in table: String, else fault: String) throws {
    guard try exists("SELECT 1 FROM \(table.quoted) WHERE (\(test)) IS NOT TRUE") else { return }
    throw StoreError.unconvertible("The column \(table).\(column)", of: path, fault)
  }

  func requireKnownClasses(under root: AppleModel.Entity, of model: AppleModel) throws {
    try require(
      model.membership(of: root.name), of: AppleModel.discriminator, in: root.table, else: "A row is of no known class."
    )
  }

  private func readMetadata() throws {
    try select("SELECT Z_UUID, Z_PLIST FROM Z_METADATA LIMIT 1") { row in
      identifier = row[0].text.flatMap(UUID.init(uuidString:))
      guard case .blob(let bytes) = row[1], PropertyList.begins(bytes) else { return }
      let list: CodedValue = try StoreError.blaming("The column Z_METADATA.Z_PLIST", of: path) {
        try PropertyList(Array(bytes)).value()
      }
      version = (try? list[path: ["NSStoreModelVersionIdentifiers"]]?.decode([String].self))?.first { !$0.isEmpty }
      frameworkVersion = try? list[path: ["NSPersistenceFrameworkVersion"]]?.decode(Int.self)
    }
  }

  /// A hierarchy shares the table of its root.
  private func findTables(of model: inout AppleModel) throws {
    for (index, entity) in model.entities.enumerated() {
      let table: String = "Z" + model.lineage(of: entity.name)[0].name.uppercased()
      guard tables[table] != nil else {
        throw StoreError.unconvertible("The table \(table)", of: path, "It is missing.")
      }
      model.entities[index].table = table
    }
  }

  /// The program's entities, as yet without properties.
  private func listedEntities() throws -> AppleModel {
    let damage: StoreError = .unconvertible("The table Z_PRIMARYKEY", of: path, "Its entities do not fit together.")
    var pending: [(entity: AppleModel.Entity, parent: Int64)] = []
    try select("SELECT Z_ENT, Z_NAME, Z_SUPER, Z_MAX FROM Z_PRIMARYKEY WHERE Z_ENT < \(Self.firstOwnEntity) ORDER BY 1")
    { row in
      guard let number = row[0].integer, number > 0, let name = row[1].text, !name.utf8.contains(0),
        !pending.contains(where: { $0.entity.name == name || $0.entity.number == number })
      else { throw damage }
      pending.append((AppleModel.Entity(name: name, number: number, lastKey: row[3].integer ?? 0), row[2].integer ?? 0))
    }
    var entities: [AppleModel.Entity] = []
    while let index = pending.firstIndex(where: { next in
      next.parent == 0 || entities.contains { $0.number == next.parent }
    }) {
      var (entity, parentNumber): (AppleModel.Entity, Int64) = pending.remove(at: index)
      entity.parent = entities.first { $0.number == parentNumber }?.name
      entities.append(entity)
    }
    guard pending.isEmpty else { throw damage }
    return AppleModel(entities: entities)
  }
}
