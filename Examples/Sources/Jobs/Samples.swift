import SwiftData

enum Samples {
  static func insert(into context: ModelContext) {
    let users: [(name: String, city: String, jobs: [String])] = [
      ("Baker", "Lyon", ["Feed the starter", "Order flour", "Clean the oven"]),
      ("Gardener", "Kyoto", ["Rake the gravel", "Prune the maples"]),
      ("Printer", "Mainz", []),
    ]
    for (name, city, jobs) in users {
      let user = User(name: name, city: city)
      context.insert(user)
      user.jobs = jobs.enumerated().map { Job(name: $1, priority: jobs.count - $0) }
    }
  }
}
