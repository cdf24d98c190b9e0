import SwiftUI

/// Shows what the window tests look at. `GALLERY` names the page.
@main struct GalleryApp: App {
  var body: some Scene {
    WindowGroup {
      switch ProcessInfo.processInfo.environment["GALLERY"] {
      case "inputs": Inputs()
      case "columns": Columns()
      case "files": Files()
      default: Looks()
      }
    }
    .defaultSize(width: 640, height: 640)
  }
}

extension Color {
  /// A colour that no theme has, by which a test finds a view on the screen.
  static func marker(_ number: Int) -> Color { Color(red: 1, green: Double(number) / 255, blue: 1) }
}
