import Foundation

/// What a store says about itself.
package struct Metadata: Sendable {
  /// The newest format that this program reads, and the one of its new stores.
  package static let newestFormat: Int = 2

  package let identifier: String
  package let catalog: Catalog
  /// A checksum of the catalog, by which a program notices a migration.
  package let fingerprint: UInt64
  /// What format 2 would say of a store that is still of format 1. It stands beside the catalog, where the programs of
  /// that format neither see it nor are stopped by it.
  private var description: Catalog?
  /// Whether that is not in the store yet.
  private(set) var isDescriptionNew: Bool = false

  /// All that is known of the store's schema.
  package var described: Catalog { description ?? catalog }

  /// Nil in a database that has no store yet.
  package static func read(from channel: Channel, location: String) throws -> Metadata? {
    guard try channel.has(Names.metadata) else { return nil }
    var values: [String: String] = [:]
    try channel.select("SELECT \"name\", \"value\" FROM \(channel.table(Names.metadata))", as: [.text, .text]) {
      values[$0[0].text ?? ""] = $0[1].text
    }
    let format: Int? = values["format"].flatMap { Int($0) }
    if let format, format > newestFormat {
      throw StoreError.needsNewerRoost(
        "\(location) is in store format \(format), and this program reads formats up to \(newestFormat).")
    }
    let order: Int? = values["natural order"].flatMap { Int($0) }
    if let order, order > NaturalOrder.version {
      throw StoreError.needsNewerRoost(
        "\(location) has sort keys of version \(order), and this program writes \(NaturalOrder.version).")
    }
    guard order == NaturalOrder.version, let identifier = values["identifier"], let json = values["catalog"],
      let fingerprint = values["fingerprint"].flatMap({ UInt64($0, radix: 16) }),
      fingerprint == Names.checksum(of: json)
    else { throw damage(at: location) }
    let catalog = try Catalog(json: json, at: location)
    guard format == catalog.format else { throw damage(at: location) }
    return Metadata(
      identifier: identifier, catalog: catalog, fingerprint: fingerprint,
      description: values[descriptionName(for: fingerprint)].flatMap { try? Catalog(json: $0, at: location) })
  }

  /// Creates the store's own tables, with an empty catalog.
  static func create(on channel: Channel, location: String) throws -> Metadata {
    let dialect: any SQLDialect = channel.dialect
    guard try !channel.has(Names.counters) else {
      throw damage(at: location)
    }
    let (integer, text): (String, String) = (dialect.columnType(.integer), dialect.columnType(.text))
    try dialect.prepareForStore(on: channel)
    try channel.execute(
      "CREATE TABLE \(channel.table(Names.metadata)) (\"name\" \(text) PRIMARY KEY, \"value\" \(text) NOT NULL)")
    try channel.execute(
      "CREATE TABLE \(channel.table(Names.counters)) (\"counter\" \(integer) PRIMARY KEY, \"next\" \(integer) NOT NULL)"
    )
    try channel.execute(
      """
      CREATE TABLE \(channel.table(Names.history)) ("number" \(integer) PRIMARY KEY, "time" \(dialect.columnType(.date)), \
      "author" \(text), "program" \(text), "process" \(integer), "changes" \(dialect.columnType(.data)))
      """)
    try channel.prepareForSharing()
    let identifier: String = UUID().uuidString
    try write(["identifier": identifier, "natural order": "\(NaturalOrder.version)"], channel)
    try KeyFloor(channel: channel).set(1)
    return Metadata(identifier: identifier, catalog: Catalog(version: "", entities: []), fingerprint: 0)
  }

  /// Stores a new catalog, and with it the format that it needs.
  func replacing(_ catalog: Catalog, on channel: Channel) throws -> Metadata {
    let json: String = try catalog.json
    let fingerprint: UInt64 = Names.checksum(of: json)
    try Self.write(
      ["catalog": json, "fingerprint": String(fingerprint, radix: 16), "format": String(catalog.format)], channel)
    if description != nil {
      try channel.execute("DELETE FROM \(channel.table(Names.metadata)) WHERE \"name\" LIKE 'description %'")
    }
    return Metadata(identifier: identifier, catalog: catalog, fingerprint: fingerprint)
  }

  func adding(description: Catalog) -> Metadata {
    Metadata(
      identifier: identifier, catalog: catalog, fingerprint: fingerprint, description: description,
      isDescriptionNew: true)
  }

  func writeDescription(on channel: Channel) throws {
    try Self.write([Self.descriptionName(for: fingerprint): try described.json], channel)
  }

  /// Gives a store another identifier and catalog.
  static func write(identifier: String, catalog: Catalog, on channel: Channel) throws -> Metadata {
    try write(["identifier": identifier], channel)
    return try Metadata(identifier: identifier, catalog: catalog, fingerprint: 0).replacing(catalog, on: channel)
  }

  /// Writes the rows anew, so that a reader whose snapshot is older than this transaction finds none of them.
  ///
  /// On a server such a reader would find the old catalog, and then read tables whose names have changed since.
  static func hideFromEarlierReaders(on channel: Channel) throws {
    guard let emptying = channel.dialect.emptyingForAllReaders(Names.metadata) else { return }
    var rows: [(String, String)] = []
    try channel.select("SELECT \"name\", \"value\" FROM \(channel.table(Names.metadata))", as: [.text, .text]) {
      rows.append(($0[0].text ?? "", $0[1].text ?? ""))
    }
    try channel.execute(emptying)
    for (name, value) in rows { try write([name: value], channel) }
  }

  private static func descriptionName(for fingerprint: UInt64) -> String {
    "description " + String(fingerprint, radix: 16)
  }

  private static func damage(at location: String) -> StoreError {
    StoreError(.damaged, "\(location) has lost its description of itself.", remedy: "Restore it from a backup.")
  }

  private static func write(_ values: KeyValuePairs<String, String>, _ channel: Channel) throws {
    let sql: String = """
      INSERT INTO \(channel.table(Names.metadata)) ("name", "value") \
      VALUES (\(channel.dialect.placeholder(0)), \(channel.dialect.placeholder(1))) \
      ON CONFLICT ("name") DO UPDATE SET "value" = excluded."value"
      """
    for (name, value) in values { try channel.enqueueUnlogged(sql, [.text(name), .text(value)]) }
    try channel.connection.flush()
  }
}

extension Database {
  /// Nil in a database that has no store yet.
  package func metadata() throws -> Metadata? {
    try outlastingMigrations { try withChannel { try Metadata.read(from: $0, location: driver.location) } }
  }

  /// A read that has waited for a migration may find no metadata. See ``Metadata/hideFromEarlierReaders(on:)``.
  func outlastingMigrations<Result>(_ read: () throws -> Result) throws -> Result {
    for _ in 0..<(dialect.emptyingForAllReaders(Names.metadata) == nil ? 0 : 3) {
      do { return try read() } catch let error as StoreError where error.kind == .damaged {}
    }
    return try read()
  }
}
