import Foundation
import SwiftData
import Workloads

@Model
final class Paragraph {
  #SearchIndex<Paragraph>([\.text])

  var text: String

  init(text: String) {
    self.text = text
  }
}

/// Ranked search.
struct Paragraphs: Side {
  private let container: ModelContainer

  init(file: URL) throws { container = try ModelContext(file: file, models: [Paragraph.self]).container }

  func fill(with data: Dataset) throws {
    let context = ModelContext(container)
    for text in data.paragraphs() { context.insert(Paragraph(text: text)) }
    try context.save()
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    guard workload == .rankedSearch else { throw unknown(workload) }
    func count(_ text: String, limit: Int?) throws -> Int {
      var descriptor = FetchDescriptor<Paragraph>()
      descriptor.fetchLimit = limit
      return try ModelContext(container).search(descriptor, for: SearchQuery(text)).count { !$0.model.text.isEmpty }
    }
    return try Sample.measure(
      searches: data.searches(), page: { try count($0, limit: Dataset.hitPageSize) },
      total: { try count($0, limit: nil) })
  }
}
