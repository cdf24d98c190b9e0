#if GTK
  import CGTK
  import Foundation

  /// The connection to the window system.
  @MainActor
  enum Display {
    /// There is no window system to connect to.
    struct Unavailable: Error, CustomStringConvertible {
      let environment: [String: String]

      var description: String {
        let tried: [String] = ["WAYLAND_DISPLAY", "DISPLAY"].compactMap { name in
          environment[name].flatMap { $0.isEmpty ? nil : "\(name)=\($0)" }
        }
        let cause: String =
          tried.isEmpty
          ? "There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set."
          : "The display cannot be opened (\(tried.joined(separator: ", ")))."
        return cause + " Run the program in a desktop session, over `ssh -X`, or under `xvfb-run`."
      }
    }

    static func open() throws(Unavailable) {
      let environment: [String: String] = ProcessInfo.processInfo.environment
      g_set_prgname(ProcessInfo.processInfo.processName)
      guard gtk_init_check() != 0 else { throw Unavailable(environment: environment) }
      StyleSheet.install()
      Clipboard.connect()
    }
  }
#endif
