import Foundation
import SwiftData
import Workloads

@Model
final class Project {
  var name: String
  @Relationship(inverse: \Issue.project) var issues: [Issue] = []

  init(name: String) {
    self.name = name
  }
}

@Model
final class Person {
  var name: String
  @Relationship(inverse: \Issue.assignee) var issues: [Issue] = []

  init(name: String) {
    self.name = name
  }
}

@Model
final class IssueTag {
  var name: String
  @Relationship(inverse: \Issue.tags) var issues: [Issue] = []

  init(name: String) {
    self.name = name
  }
}

@Model
final class Issue {
  #Index<Issue>([\.updated], [\.status], [\.title], [\.project, \.status, \.updated])

  @Attribute(.unique) var number: Int
  var title: String
  var summary: String
  var status: Status
  var priority: Int
  var points: Int
  var created: Date
  var updated: Date
  var project: Project?
  var assignee: Person?
  var tags: [IssueTag] = []
  @Relationship(inverse: \Issue.blocks) var blockers: [Issue] = []
  var blocks: [Issue] = []

  init(_ values: IssueValues) {
    number = values.number
    title = values.title
    summary = values.summary
    status = values.status
    priority = values.priority
    points = values.points
    created = values.created
    updated = values.updated
  }
}

/// An issue tracker's everyday queries. Each runs in a new context, as a server's request does.
struct Tracker: Side {
  private let container: ModelContainer

  init(file: URL) throws { container = try ModelContext(file: file, models: [Issue.self]).container }

  func fill(with data: Dataset) throws {
    let context = ModelContext(container)
    let projects: [Project] = (0..<Dataset.projectCount).map { Project(name: Dataset.name("Project", $0)) }
    let people: [Person] = (0..<Dataset.personCount).map { Person(name: Dataset.name("Person", $0)) }
    let tags: [IssueTag] = (0..<Dataset.issueTagCount).map { IssueTag(name: Dataset.name("Tag", $0)) }
    for model in projects as [any PersistentModel] + people + tags { context.insert(model) }
    var issues: [Issue] = []
    for values in (0..<data.issueCount).map(data.issue) {
      let issue = Issue(values)
      context.insert(issue)
      (issue.project, issue.assignee) = (projects[values.project], values.assignee.map { people[$0] })
      (issue.tags, issue.blockers) = (values.tags.map { tags[$0] }, values.blocker.map { [issues[$0]] } ?? [])
      issues.append(issue)
      if issues.count.isMultiple(of: 4_000) { try context.save() }
    }
    try context.save()
  }

  func run(_ workload: Workload, on data: Dataset) throws -> Sample {
    let arguments: [Int] = data.arguments(for: workload)
    let dates: [Date] = workload == .before ? arguments.map { data.issue($0).updated } : []
    let projects: [PersistentIdentifier] = try ModelContext(container).fetchIdentifiers(FetchDescriptor<Project>())
    let people: [PersistentIdentifier] = try ModelContext(container).fetchIdentifiers(FetchDescriptor<Person>())
    let (open, newest): (Status, SortDescriptor<Issue>) = (.open, SortDescriptor(\.updated, order: .reverse))
    var cursor: FetchCursor?
    return try Sample.measure { checksum in
      for (turn, argument) in arguments.enumerated() {
        let context = ModelContext(container)
        func page(_ predicate: Predicate<Issue>?, _ sort: SortDescriptor<Issue>...) -> FetchDescriptor<Issue> {
          var descriptor = FetchDescriptor<Issue>(predicate: predicate, sortBy: sort)
          descriptor.fetchLimit = Dataset.issuePageSize
          return descriptor
        }
        func list(_ descriptor: FetchDescriptor<Issue>) throws { checksum.add(try context.fetch(descriptor)) }
        func count(_ predicate: Predicate<Issue>) throws {
          checksum.add(try context.fetchCount(FetchDescriptor(predicate: predicate)))
        }
        switch workload {
        case .latest:
          let project: PersistentIdentifier = projects[argument]
          try list(page(#Predicate { $0.project?.persistentModelID == project && $0.status == open }, newest))
        case .assigned:
          let person: PersistentIdentifier = people[argument]
          let isTheirs: Predicate<Issue> = #Predicate { $0.assignee?.persistentModelID == person && $0.status == open }
          try list(page(isTheirs, SortDescriptor(\.priority, order: .reverse), newest))
        case .tagged:
          let name: String = Dataset.name("Tag", argument)
          try list(page(#Predicate { $0.tags.contains { $0.name == name } }, newest))
        case .before:
          let date: Date = dates[turn]
          try list(page(#Predicate { $0.updated <= date }, newest))
        case .pages:
          let found: FetchPage<Issue> = try context.fetchPage(page(nil, SortDescriptor(\.title)), after: cursor)
          cursor = found.next
          checksum.add(found.models)
        case .blocked: try count(#Predicate { $0.blockers.contains { $0.status == open } })
        case .triage: try count(#Predicate { $0.assignee == nil && $0.status == open && $0.priority >= argument })
        default: try report(workload, in: context, to: &checksum)
        }
      }
    }
  }

  private func report(_ workload: Workload, in context: ModelContext, to checksum: inout Checksum) throws {
    switch workload {
    case .board:
      var lines: [String] = []
      for ((project, status), count) in try context.fetchAggregate(
        model: Issue.self, .count, groupedBy: .all(.value(\.project), .value(\.status)))
      {
        lines.append("\(project?.name ?? "") \(status.rawValue) \(count)")
      }
      for line in lines.sorted() { checksum.add(line) }
    case .monthly:
      var calendar = Calendar(identifier: .gregorian)
      calendar.timeZone = .gmt
      for (month, (count, points)) in try context.fetchAggregate(
        model: Issue.self, .all(.count, .sum(\.points)), groupedBy: .date(\.created, by: .month, in: calendar))
      {
        checksum.add(month)
        checksum.add(count)
        checksum.add(points)
      }
    case .tagCounts:
      let tags: [IssueTag] = try context.fetch(FetchDescriptor<IssueTag>())
      for (tag, count) in zip(tags, try context.fetchCounts(of: \.issues, in: tags)) {
        checksum.add(tag.name)
        checksum.add(count)
      }
    default: throw unknown(workload)
    }
  }
}

extension Checksum {
  fileprivate mutating func add(_ issues: [Issue]) {
    for issue in issues {
      add(issue.number)
      add(issue.title)
      add(issue.summary)
      add(issue.status.rawValue)
      add(issue.priority + issue.points)
      add(issue.created)
      add(issue.updated)
    }
  }
}
