#if Sync
  import Foundation
  import RoostSync
  import SwiftData
  import SwiftUI

  /// Syncs the library with the server that `LIBRARY_SERVER` names, if any, and says under a view how that stands.
  struct Syncing: ViewModifier {
    @Environment(\.modelContext) private var context: ModelContext
    @State private var sync: StoreSync?
    @State private var problem: String?

    func body(content: Content) -> some View {
      VStack(spacing: 0) {
        content
        if let text = problem ?? sync.map({ summary(of: $0.status) }) {
          Text(text).font(.caption).padding(6)
        }
      }
      .task { await run() }
    }

    private func run() async {
      let environment: [String: String] = ProcessInfo.processInfo.environment
      guard let server = environment["LIBRARY_SERVER"].flatMap(URL.init(string:)) else { return }
      do {
        let started = try StoreSync(context.container, server: server) { environment["LIBRARY_TOKEN"] ?? "" }
        sync = started
        try await started.run()
      } catch is CancellationError {
        // The window has closed.
      } catch {
        problem = error.localizedDescription
      }
    }

    private func summary(of status: SyncStatus) -> String {
      switch status.state {
      case .idle: "Up to date"
      case .syncing: "Syncing"
      case .offline: "Offline. Changes to send: \(status.unsentCount)"
      case .failed: status.error?.localizedDescription ?? "Not syncing"
      }
    }
  }
#endif
