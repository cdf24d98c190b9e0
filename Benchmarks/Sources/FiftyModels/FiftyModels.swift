import Foundation
import SwiftData
import Workloads

/// A model that needs no values to be made.
protocol Blank: PersistentModel {
  init()
}

extension Blank {
  static func count(in context: ModelContext) throws -> Int { try context.fetchCount(FetchDescriptor<Self>()) }
}

/// Roost's side of opening a store whose schema is large and up to date.
@main
struct FiftyModels: Program, Side {
  static var sides: [Subject: any Side.Type] { [.fiftyModels: Self.self] }

  let file: URL

  func fill(with data: Dataset) throws {
    let context: ModelContext = try open()
    for model in models { context.insert(model.init()) }
    try context.save()
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    try Sample.measureOpening(of: file, open) { context, checksum in
      for model in models { checksum.add(try model.count(in: context)) }
    }
  }

  private func open() throws -> ModelContext {
    ModelContext(try ModelContainer(for: Schema(models), configurations: ModelConfiguration(url: file)))
  }
}
