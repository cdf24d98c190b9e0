import Foundation
import SwiftData
import Testing

/// Saves numbered steps, each in another way that is hard on SQLite's log. A store's content follows from the numbers.
struct RoughWriter {
  @Model final class Step {
    var writer: Int
    var number: Int
    var load: Data
    var isSeen = false

    init(writer: Int, number: Int, load: Data) {
      self.writer = writer
      self.number = number
      self.load = load
    }
  }

  static let ways = 5
  /// How many steps of a writer stay in the store.
  private static let depth = 4

  private let writer: Int
  private let store: TestStore
  private let context: ModelContext

  init(_ writer: Int, store: TestStore) throws {
    (self.writer, self.store, context) = (writer, store, try store.open(Step.self))
  }

  /// The large one fills the log past the length at which it is checkpointed.
  private static func load(of number: Int) -> Data {
    Data(repeating: UInt8(truncatingIfNeeded: number), count: number % ways == 1 ? 4_500_000 : 100)
  }

  /// Returns the number of the step that it has saved.
  func save() throws -> Int {
    let writer = writer
    let number = try (context.all(Step.self, #Predicate { $0.writer == writer }).map(\.number).max() ?? 0) + 1
    let oldest = number - Self.depth
    if number % Self.ways == 2 { try readOwnFiles() }
    try context.transaction {
      if number % Self.ways == 3 { Self.failInside(context) }
      context.insert(Step(writer: writer, number: number, load: Self.load(of: number)))
      try context.save()
      if number % Self.ways == 4 { try readOwnFiles() }
      try context.update(model: Step.self, where: #Predicate { $0.writer == writer }, .set(\.isSeen, to: true))
      try context.delete(model: Step.self, where: #Predicate { $0.writer == writer && $0.number <= oldest })
    }
    return number
  }

  /// Writes more than SQLite's cache holds, writes it again, and takes it back.
  static func failInside(_ context: ModelContext) {
    try? context.transaction {
      let steps = (0..<2_000).map { Step(writer: -1, number: $0, load: Data(repeating: 1, count: 3_000)) }
      steps.forEach(context.insert)
      try context.save()
      for step in steps { step.load = Data(repeating: 2, count: 3_000) }
      try context.save()
      throw CancellationError()
    }
  }

  private func readOwnFiles() throws {
    for suffix in ["", "-wal", "-shm"] {
      try FileHandle(forReadingFrom: URL(filePath: store.url.path + suffix)).close()
    }
  }

  /// The number of each of the two writers' last step, once it is sure that no step is stored in part.
  static func saves(in context: ModelContext) throws -> [Int] {
    let steps = try context.all(Step.self)
    try #require(steps.allSatisfy { $0.writer >= 0 && $0.isSeen && $0.load == load(of: $0.number) })
    return try (0..<2).map { writer in
      let numbers = steps.filter { $0.writer == writer }.map(\.number)
      let last = numbers.last ?? 0
      try #require(numbers == Array((0..<last).map { $0 + 1 }.suffix(depth)))
      return last
    }
  }
}
