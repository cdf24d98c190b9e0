import SwiftData
import SwiftUI

@main
struct LibraryApp: App {
  var body: some Scene {
    WindowGroup("Library") {
      #if Sync
        LibraryBrowser().modifier(Syncing())
      #else
        LibraryBrowser()
      #endif
    }
    .defaultSize(width: 860, height: 560)
    .modelContainer(for: Author.self, isUndoEnabled: true)
  }
}
