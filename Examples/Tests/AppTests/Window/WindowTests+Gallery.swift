#if GTK
  import Foundation
  import Testing

  extension WindowTests {
    private func gallery(_ variables: [String: String], _ body: (AppWindow, Desktop) async throws -> Void) async throws
    {
      try await Desktop.with { desktop in
        desktop.environment.merge(variables) { $1 }
        let window = try await AppWindow("Gallery", on: desktop)
        try await body(window, desktop)
        try await window.quit(by: SIGTERM)
      }
    }

    @Test func everyInputTakesAClickAndTypingInEveryContainer() async throws {
      try await gallery(["GALLERY": "inputs"]) { window, desktop in
        var number = 0
        while case let title = try await window.title(startingWith: "\(number) ", "Done"), title != "Done" {
          try await window.click(in: desktop.frame(ofMarker: number))
          try await window.type(title.contains("number in") ? "12" : "1 2")
          number += 1
        }
        #expect(number == 100)
      }
    }

    @Test(arguments: [false, true]) func anAppsOwnLooksAreDrawn(isDark: Bool) async throws {
      let variables = isDark ? ["GTK_THEME": "Adwaita:dark"] : [:]
      try await gallery(variables) { window, desktop in
        try await window.waitForTitle("\(isDark ? "dark" : "light") 1,234.5")
        var frames: [Int: CGRect] = [:]
        for number in Array(1...8) + [isDark ? 10 : 9, 11, 12] {
          frames[number] = try await desktop.frame(ofMarker: number)
        }
        #expect(frames[1]?.width == frames[2]?.width)
        #expect(frames[3]?.size == CGSize(width: 20, height: 20))
        let button = try #require(frames[4])
        #expect(try desktop.screen.color(at: CGPoint(x: button.minX + 4, y: button.midY)) == [255, 4, 255])
        #expect(try #require(frames[6]).height > 1.3 * #require(frames[5]).height)
        #expect(frames[7]?.size == CGSize(width: 10, height: 40) && frames[7]?.midX == 420)
        #expect(try (28...30).contains(#require(frames[12]).height))
        #expect(try (58...60).contains(#require(frames[11]).width))
        #expect(try (isDark ? 58...60 : 28...30).contains(#require(frames[11]).height))
        #expect(try #require(frames[8]).height < 30)
      }
    }

    @Test func foundationFollowsTheUsersLocale() async throws {
      try await Desktop.with { desktop in
        desktop.environment["LC_NUMERIC"] = "de_DE.UTF-8"
        // GTK warns if the locale is not installed, so the output is not checked.
        try await AppWindow("Gallery", on: desktop).waitForTitle("light 1.234,5")
      }
    }

    @Test func aNarrowWindowShowsOneColumnAtATime() async throws {
      try await gallery(["GALLERY": "columns"]) { window, desktop in
        _ = try await desktop.frame(ofMarker: 3)
        try await window.resize(width: 400, height: 500)
        try await wait(until: "the detail has gone") { try desktop.screen.frame(ofMarker: 3) == nil }
        try await window.click(in: desktop.frame(ofMarker: 1))
        #expect(try await desktop.frame(ofMarker: 2).width > 380)
        try await window.press("alt+Left")
        try await window.waitForTitle("Sidebar")
      }
    }

    @Test func aFileIsChosenInTheDesktopsDialog() async throws {
      try await Desktop.with { desktop in
        desktop.environment.merge(["GALLERY": "files", "GSETTINGS_BACKEND": "memory"]) { $1 }
        let file = desktop.home.appending(path: "chosen.json")
        try Data("Read".utf8).write(to: file)
        _ = try desktop.start(app: "Gallery")
        try await wait(until: "the file is read") {
          if let dialog = try await desktop.xdotool(["search", "--onlyvisible", "--name", "^Open$"]) {
            _ = try await desktop.xdotool([
              "windowfocus", "--sync", dialog, "key", "ctrl+l", "ctrl+a", "type", file.path,
            ])
            _ = try await desktop.xdotool(["sleep", "0.5", "key", "Return", "sleep", "0.5"])
          }
          return try await desktop.xdotool(["search", "--name", "^Read$"]) != nil
        }
      }
    }
  }
#endif
