#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// Keeps `UIPasteboard` and the desktop's clipboard alike.
  @MainActor
  enum Clipboard {
    private static let clipboard: Object = Object(sharing: gdk_display_get_clipboard(gdk_display_get_default()))

    static func connect() {
      UIPasteboard.general.connect { text in
        DispatchQueue.main.async { gdk_clipboard_set_text(clipboard.opaque, text?.displayable ?? "") }
      }
      // GTK reads only asynchronously, and a pasteboard has to answer at once.
      clipboard.on("changed") {
        gdk_clipboard_read_text_async(
          clipboard.opaque, nil,
          { source, result, _ in
            let text: UnsafeMutablePointer<CChar>? = gdk_clipboard_read_text_finish(OpaquePointer(source), result, nil)
            defer { g_free(text) }
            UIPasteboard.general.receive(text.map { String(cString: $0) })
          }, nil)
      }
    }
  }
#endif
