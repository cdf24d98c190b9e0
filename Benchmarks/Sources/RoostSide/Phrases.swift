import Foundation
import SwiftData
import Workloads

@Model
final class Phrase {
  var text: String

  init(text: String) {
    self.text = text
  }
}

/// Sorting and searching text. No model is loaded while the clock runs, which would hide the cost of comparing.
struct Phrases: Side {
  private let context: ModelContext

  init(file: URL) throws { context = try ModelContext(file: file, models: [Phrase.self]) }

  func fill(with data: Dataset) throws {
    for text in data.phrases() { context.insert(Phrase(text: text)) }
    try context.save()
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    switch workload {
    case .sort: try sort(by: .localizedStandard, limit: nil, expecting: data.phrasesInNaturalOrder)
    case .sortBinary: try sort(by: .lexical, limit: nil, expecting: data.phrasesInBinaryOrder)
    case .sortLimit: try sort(by: .localizedStandard, limit: Dataset.pageSize, expecting: data.phrasesInNaturalOrder)
    case .sortLimitBinary: try sort(by: .lexical, limit: Dataset.pageSize, expecting: data.phrasesInBinaryOrder)
    case .search: try search()
    default: throw unknown(workload)
    }
  }

  private func sort(by comparator: String.StandardComparator, limit: Int?, expecting expected: () -> [String]) throws
    -> Sample
  {
    var descriptor = FetchDescriptor<Phrase>(
      sortBy: [SortDescriptor(\.text, comparator: comparator)])
    descriptor.fetchLimit = limit
    return try Sample.measure { _ in
      try (0..<(limit == nil ? 1 : Dataset.limitedSortCount)).map { _ in try context.fetchIdentifiers(descriptor) }
    } check: { results, checksum in
      let texts: [PersistentIdentifier: String] = Dictionary(
        uniqueKeysWithValues: try context.fetch(FetchDescriptor<Phrase>()).map { ($0.persistentModelID, $0.text) })
      let wanted: ArraySlice<String> = expected().prefix(limit ?? .max)
      for identifiers in results {
        guard identifiers.elementsEqual(wanted, by: { texts[$0] == $1 }) else {
          throw Failure("The phrases came in the wrong order.")
        }
        checksum.add(identifiers.count)
      }
    }
  }

  private func search() throws -> Sample {
    try Sample.measure { checksum in
      for term in Dataset.searchTerms {
        let predicate: Predicate<Phrase> = #Predicate<Phrase> { $0.text.localizedStandardContains(term) }
        checksum.add(try context.fetchCount(FetchDescriptor<Phrase>(predicate: predicate)))
      }
    }
  }
}
