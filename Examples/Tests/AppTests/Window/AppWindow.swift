#if GTK
  import Foundation
  import SwiftData
  import Testing

  /// A running app, as its user sees it.
  ///
  /// X delivers input in order and the app finishes with each event before it takes the next, so keys need no pauses.
  struct AppWindow {
    let app: Child
    private let desktop: Desktop
    private let name: String
    private let id: String

    init(_ name: String, on desktop: Desktop) async throws {
      let app = try desktop.start(app: name)
      var id: String?
      try await wait(until: "\(name) opens its window") {
        guard app.isRunning else { throw WindowFailure(description: "\(name) ended before it opened a window.") }
        id = try await desktop.xdotool(["search", "--onlyvisible", "--limit", "1", "--classname", name])
        return id != nil
      }
      (self.app, self.desktop, self.name, self.id) = (app, desktop, name, try #require(id))
      // There is no window manager to do this.
      try await run("windowfocus", "--sync", self.id)
    }

    /// Presses keys, named as xdotool names them and separated by spaces.
    func press(_ keys: String) async throws {
      try await run(["key"] + keys.split(separator: " ").map(String.init))
    }

    func type(_ text: String) async throws {
      try await run("type", "--", text.replacing("\n", with: "\r"))
    }

    /// Opens the focused picker and chooses the next option. Keys that cross a popup's coming or going would be lost.
    func chooseNextOption() async throws {
      for (keys, windows) in [("space", 2), ("Down Return", 1)] {
        try await press(keys)
        try await wait(until: "\(name) shows \(windows) windows") {
          try await desktop.xdotool(["search", "--onlyvisible", "--classname", name])?.split(separator: "\n").count
            == windows
        }
      }
    }

    /// Clicks until the title shows that it had an effect, since a click before the first frame hits nothing.
    func click(x: Int, y: Int, forTitle title: String) async throws {
      try await wait(until: "a click leads to “\(title)”") {
        try await run("mousemove", "--window", id, String(x), String(y), "click", "1")
        return try await desktop.xdotool(["getwindowname", id]) == title
      }
    }

    func click(in frame: CGRect) async throws {
      try await run("mousemove", String(Int(frame.midX)), String(Int(frame.midY)), "click", "1")
    }

    func resize(width: Int, height: Int) async throws {
      try await run("windowsize", "--sync", id, String(width), String(height))
    }

    /// Waits for a title that starts in one of some ways.
    func title(startingWith starts: String...) async throws -> String {
      var seen = ""
      try await wait(until: "the title starts with one of \(starts), and is not “\(seen)”") {
        seen = try await desktop.xdotool(["getwindowname", id]) ?? ""
        return starts.contains(where: seen.hasPrefix)
      }
      return seen
    }

    func waitForTitle(_ title: String) async throws {
      var seen: String?
      try await wait(until: "the title is “\(title)” and not “\(seen ?? "")”") {
        seen = try await desktop.xdotool(["getwindowname", id])
        return seen == title
      }
    }

    /// Quits by the keyboard, or else by a signal, and checks that neither GTK nor Roost had anything to complain of.
    func quit(by signal: Int32? = nil, sourceLocation: SourceLocation = #_sourceLocation) async throws {
      if let signal { app.send(signal) } else { try await press("ctrl+q") }
      let status = try await app.finish()
      #expect(status == 0, sourceLocation: sourceLocation)
      #expect(app.output == "", sourceLocation: sourceLocation)
    }

    private func run(_ arguments: String...) async throws {
      try await run(arguments)
    }

    private func run(_ arguments: [String]) async throws {
      guard try await desktop.xdotool(arguments) != nil else {
        throw WindowFailure(description: "xdotool failed: \(arguments)")
      }
    }
  }

  extension ModelContext {
    /// A context on an app's store, which the app may have open too.
    convenience init(_ types: any PersistentModel.Type..., at url: URL) throws {
      self.init(try ModelContainer(for: Schema(types), configurations: ModelConfiguration(url: url)))
    }

    func all<Model: PersistentModel>(_ type: Model.Type) throws -> [Model] {
      try fetch(FetchDescriptor<Model>())
    }

    func waitFor<Model: PersistentModel>(count: Int, of type: Model.Type) async throws {
      try await wait(until: "the store has \(count) of \(type)") { try fetchCount(FetchDescriptor<Model>()) == count }
    }
  }
#endif
