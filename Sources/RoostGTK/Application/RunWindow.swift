#if GTK
  import Foundation
  import RoostViews

  /// Shows a window until the user closes it. With no display, says so and ends the process.
  @MainActor
  package func runWindow(_ makeWindow: (_ desktop: ColorScheme) -> Node) {
    do {
      try Display.open()
    } catch {
      FileHandle.standardError.write(Data("\(ProcessInfo.processInfo.processName): \(error)\n".utf8))
      exit(EXIT_FAILURE)
    }
    let node: Node = makeWindow(Appearance.shared.desktop)
    guard let window = Peer.of(node) as? WindowPeer else {
      preconditionFailure("The root of a scene must be a window.")
    }
    MainLoop.run(after: window.open)
    window.close()
    node.send(.dismiss)
  }
#endif
