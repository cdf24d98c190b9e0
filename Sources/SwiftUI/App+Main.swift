import Foundation
@_exported import RoostViews

#if GTK
  import RoostGTK
#endif

extension App {
  /// Opens the app's window, and returns when the user has closed it.
  @MainActor public static func main() {
    #if GTK
      var graph: Graph?
      UserLocale.current.numbers.becomeCurrent()
      runWindow { scheme in
        let made = Graph(Self().rootView, scheme: scheme)
        graph = made
        return made.window
      }
      // Nodes do not keep their graph alive. Dismissing the window has closed it.
      withExtendedLifetime(graph) {}
      // Foundation on Linux writes what the app has set only when it is told to.
      _ = UserDefaults.standard.synchronize()
    #else
      log(
        """
        \(Self.self) cannot open a window, because Roost was built without GTK. Install GTK 4 (libgtk-4-dev), and add \
        traits: ["GTK"] to the dependency on Roost in Package.swift.
        """)
      exit(EXIT_FAILURE)
    #endif
  }
}
