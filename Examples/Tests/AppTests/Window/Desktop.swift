#if GTK
  import Foundation
  import Testing

  /// The tests that drive real windows. They take turns, since each needs a display and the keyboard.
  @Suite(.serialized) struct WindowTests {}

  struct WindowFailure: Error, CustomStringConvertible {
    let description: String
  }

  /// Waits for `condition`, for long enough that only a fault makes it give up, however busy the machine is.
  func wait(
    until what: @autoclosure () -> String, _ condition: () async throws -> Bool
  ) async throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while try await !condition() {
      guard ContinuousClock.now < deadline else { throw WindowFailure(description: "Gave up waiting until \(what()).") }
      try await Task.sleep(for: .milliseconds(30))
    }
  }

  /// A child process, whose output goes to a file.
  final class Child {
    private let process = Process()
    private let log: URL

    init(_ command: [String], environment: [String: String], in folder: URL) throws {
      log = folder.appending(path: "\(UUID()).log")
      try Data().write(to: log)
      let handle = try FileHandle(forWritingTo: log)
      process.executableURL = URL(filePath: "/usr/bin/env")
      // A child inherits the signals that are blocked on the thread that starts it.
      process.arguments = ["--default-signal"] + command
      process.environment = environment
      process.standardOutput = handle
      process.standardError = handle
      try process.run()
    }

    var isRunning: Bool { process.isRunning }

    var output: String { (try? String(contentsOf: log, encoding: .utf8)) ?? "" }

    /// Waits for the process to end, and returns its status.
    @discardableResult
    func finish() async throws -> Int32 {
      try await wait(until: "\(process.arguments ?? []) ends") { !process.isRunning }
      return process.terminationStatus
    }

    func send(_ signal: Int32) {
      if process.isRunning { kill(process.processIdentifier, signal) }
    }
  }

  /// A home folder and an X server of a test's own.
  final class Desktop {
    let home = FileManager.default.temporaryDirectory.appending(path: "roost-window-\(UUID())")
    var environment: [String: String]
    private var children: [Child] = []

    private init() throws {
      try FileManager.default.createDirectory(at: home, withIntermediateDirectories: true)
      environment = ProcessInfo.processInfo.environment.filter { ["PATH", "LD_LIBRARY_PATH"].contains($0.key) }
      environment.merge(["HOME": home.path, "XDG_DATA_HOME": home.path, "LANG": "C.UTF-8"]) { $1 }
      // There is no graphics card, and no session bus for assistive technology.
      environment.merge(["GDK_BACKEND": "x11", "GSK_RENDERER": "cairo", "GTK_A11Y": "none"]) { $1 }
    }

    /// Calls `body` with a new desktop, and then ends whatever was started on it.
    static func with(display: Bool = true, _ body: (Desktop) async throws -> Void) async throws {
      let desktop = try Desktop()
      var failure: (any Error)?
      do {
        if display { try await desktop.startServer() }
        try await body(desktop)
      } catch {
        failure = error
        print(desktop.children.map(\.output).joined())
      }
      for child in desktop.children.reversed() {
        child.send(SIGTERM)
        do { try await child.finish() } catch { child.send(SIGKILL) }
      }
      try FileManager.default.removeItem(at: desktop.home)
      if let failure { throw failure }
    }

    func start(_ command: [String]) throws -> Child {
      let child = try Child(command, environment: environment, in: home)
      children.append(child)
      return child
    }

    /// Starts one of the package's executables, which are built beside the tests.
    func start(app name: String) throws -> Child {
      let tests = try FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")
      return try start([URL(filePath: tests).deletingLastPathComponent().appending(path: name).path])
    }

    /// Where an app keeps its default store.
    func store(of app: String) -> URL {
      home.appending(path: "\(app)/default.store")
    }

    var screen: Screen {
      get throws { try Screen(home.appending(path: "Xvfb_screen0")) }
    }

    /// Waits until a marker colour is drawn, and stays in one place.
    func frame(ofMarker number: Int) async throws -> CGRect {
      var last: CGRect?
      try await wait(until: "marker \(number) is drawn") {
        let now = try screen.frame(ofMarker: number)
        return exchange(&last, with: now) == now && now != nil
      }
      return try #require(last)
    }

    /// The output of xdotool, or nil if it fails.
    func xdotool(_ arguments: [String]) async throws -> String? {
      let child = try Child(["xdotool"] + arguments, environment: environment, in: home)
      let status = try await child.finish()
      if status == 127 { throw WindowFailure(description: "xdotool is not installed.") }
      return status == 0 ? child.output.trimmingCharacters(in: .newlines) : nil
    }

    /// The server picks a display that is free, and prints its number once it is ready.
    private func startServer() async throws {
      let server = try start([
        "Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset", "-fbdir", home.path,
      ])
      try await wait(until: "Xvfb is ready") {
        guard server.isRunning else { throw WindowFailure(description: "Xvfb did not start.") }
        let number = server.output.split(separator: "\n").first { Int($0) != nil }
        environment["DISPLAY"] = number.map { ":\($0)" }
        return number != nil
      }
    }
  }
#endif
