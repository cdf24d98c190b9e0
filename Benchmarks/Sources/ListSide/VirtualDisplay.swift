#if GTK
  import Foundation
  import Workloads

  /// An X server of the benchmark's own, for a machine that has no display.
  enum VirtualDisplay {
    /// Calls `body` with the environment in which a child process can open a window.
    static func ifNeeded(_ body: ([String: String]) throws -> Void) throws {
      let environment: [String: String] = ProcessInfo.processInfo.environment
      guard ["DISPLAY", "WAYLAND_DISPLAY"].allSatisfy({ environment[$0, default: ""].isEmpty }) else {
        return try body(environment)
      }
      let (server, pipe): (Process, Pipe) = (Process(), Pipe())
      server.executableURL = URL(filePath: "/usr/bin/env")
      server.arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
      server.standardOutput = pipe
      server.standardError = FileHandle.nullDevice
      try server.run()
      defer { server.terminate() }

      // The server prints the number of its display once it is ready.
      let reply = String(decoding: pipe.fileHandleForReading.availableData, as: UTF8.self)
      guard let number = Int(reply.trimmingCharacters(in: .newlines)) else {
        throw Failure(
          "There is no display, and Xvfb could not be started. Install it, or run this in a desktop session.")
      }
      // It has no graphics card, and no session bus for assistive technology.
      try body(environment.merging(["DISPLAY": ":\(number)", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"]) { $1 })
    }
  }
#endif
