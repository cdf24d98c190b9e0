import SwiftData
import SwiftUI

/// The users, each with a count of jobs.
struct UserList: View {
  @Environment(\.modelContext) private var context: ModelContext
  @Query(sort: \User.name) private var users: [User]
  @State private var path: [User] = []

  var body: some View {
    NavigationStack(path: $path) {
      List {
        ForEach(users) { user in
          NavigationLink(value: user) { UserRow(user: user) }
        }
        .onDelete { offsets in
          for user in offsets.map({ users[$0] }) { context.delete(user) }
        }
      }
      .overlay {
        if users.isEmpty {
          ContentUnavailableView {
            Label("No Users", systemImage: "person.2")
          } description: {
            Text("Add a user, then give them jobs.")
          } actions: {
            Button("Add Samples") { Samples.insert(into: context) }
          }
        }
      }
      .navigationTitle("Users")
      .navigationDestination(for: User.self) { UserEditor(user: $0) }
      .toolbar {
        Button("Add User", systemImage: "plus", action: add).keyboardShortcut("n")
      }
    }
  }

  private func add() {
    let user = User(name: "", city: "")
    context.insert(user)
    path = [user]
  }
}

struct UserRow: View {
  let user: User

  var body: some View {
    HStack {
      VStack(alignment: .leading, spacing: 2) {
        Text(user.name.isEmpty ? "Unnamed" : user.name).font(.headline)
        Text(user.city).font(.caption).foregroundStyle(.secondary)
      }
      Spacer()
      Text(String(user.jobs.count))
        .fontWeight(.bold)
        .padding(.horizontal, 10)
        .padding(.vertical, 3)
        .foregroundStyle(.white)
        .background(user.jobs.isEmpty ? Color.gray : Color.blue)
        .clipShape(.capsule)
        .accessibilityLabel("Jobs: \(user.jobs.count)")
    }
  }
}
