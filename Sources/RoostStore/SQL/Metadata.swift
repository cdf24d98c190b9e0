import Foundation

/// What a store says about itself.
package struct Metadata: Sendable {
  /// The format that this program writes, and the newest that it reads.
  package static let format: Int = 1

  package let identifier: String
  package let catalog: Catalog
  /// A checksum of the catalog, by which a writer notices a migration.
  let fingerprint: UInt64

  /// Nil in a database that has no store yet.
  package static func read(from channel: Channel, location: String) throws -> Metadata? {
    guard try channel.has(Names.metadata) else { return nil }
    var values: [String: String] = [:]
    try channel.select("SELECT \"name\", \"value\" FROM \(channel.table(Names.metadata))", as: [.text, .text]) {
      values[$0[0].text ?? ""] = $0[1].text
    }
    let stored: Int? = values["format"].flatMap { Int($0) }
    if let stored, stored > format {
      throw StoreError(
        .newerFormat, "\(location) is in store format \(stored), and this program reads formats up to \(format).",
        remedy: "Open it with a program built on a newer Roost.")
    }
    let order: Int? = values["natural order"].flatMap { Int($0) }
    if let order, order > NaturalOrder.version {
      throw StoreError(
        .newerFormat, "\(location) has sort keys of version \(order), and this program writes \(NaturalOrder.version).",
        remedy: "Open it with a program built on a newer Roost.")
    }
    guard stored == format, order == NaturalOrder.version, let identifier = values["identifier"],
      let json = values["catalog"], let fingerprint = values["fingerprint"].flatMap({ UInt64($0, radix: 16) }),
      fingerprint == Names.checksum(of: json)
    else { throw damage(at: location) }
    return Metadata(identifier: identifier, catalog: try Catalog(json: json), fingerprint: fingerprint)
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
    let identifier: String = UUID().uuidString
    try write(
      ["format": String(format), "identifier": identifier, "natural order": "\(NaturalOrder.version)"], channel)
    try KeyFloor(channel: channel).set(1)
    return Metadata(identifier: identifier, catalog: Catalog(version: "", entities: []), fingerprint: 0)
  }

  /// The store as a program sees it that only reads, and declares no more than `catalog`.
  package func narrowed(to declared: Catalog) -> Metadata? {
    catalog.narrowed(to: declared).map { Metadata(identifier: identifier, catalog: $0, fingerprint: fingerprint) }
  }

  /// Stores a new catalog.
  func replacing(_ catalog: Catalog, on channel: Channel) throws -> Metadata {
    let json: String = try catalog.json
    let fingerprint: UInt64 = Names.checksum(of: json)
    try Self.write(["catalog": json, "fingerprint": String(fingerprint, radix: 16)], channel)
    return Metadata(identifier: identifier, catalog: catalog, fingerprint: fingerprint)
  }

  /// Gives a store another identifier and catalog.
  static func write(identifier: String, catalog: Catalog, on channel: Channel) throws -> Metadata {
    try write(["identifier": identifier], channel)
    return try Metadata(identifier: identifier, catalog: catalog, fingerprint: 0).replacing(catalog, on: channel)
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
    for (name, value) in values { try channel.execute(sql, [.text(name), .text(value)]) }
  }
}
