import Foundation
import SwiftData
import Workloads

enum Before {
  @Model
  final class Entry {
    var name: String
    var year: Int

    init(name: String, year: Int) {
      self.name = name
      self.year = year
    }
  }
}

enum After {
  @Model
  final class Entry {
    #Index<Entry>([\.year])

    @Attribute(originalName: "name") var title: String
    var year: Int
    var token: UUID = UUID()

    init(title: String, year: Int) {
      self.title = title
      self.year = year
    }
  }
}

/// Opening a store with a schema that renames a property, adds one with a default for each row, and adds an index.
struct Migration: Side {
  let file: URL

  func fill(with data: Dataset) throws {
    let context = try ModelContext(file: file, models: [Before.Entry.self])
    for number in 0..<data.migratedRowCount {
      let book: BookValues = Dataset.book(number)
      context.insert(Before.Entry(name: book.title, year: book.year))
    }
    try context.save()
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    try Sample.measure { _ in try ModelContext(file: file, models: [After.Entry.self]) }
  }

  func audit() throws -> Checksum {
    let context = try ModelContext(file: file, models: [After.Entry.self])
    let entries: [After.Entry] = try context.fetch(FetchDescriptor<After.Entry>())
    var checksum = Checksum()
    for entry in entries {
      checksum.add(entry.title)
      checksum.add(entry.year)
    }
    checksum.add(Set(entries.map(\.token)).count)
    return checksum
  }
}
