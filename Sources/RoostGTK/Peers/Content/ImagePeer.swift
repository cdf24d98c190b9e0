#if GTK
  import CGTK
  import Foundation
  import RoostViews

  final class ImagePeer: ContainerPeer {
    private var picture: (url: URL, widget: NativeWidget)?

    init() {
      super.init(Container(role: GTK_ACCESSIBLE_ROLE_IMG))
    }

    override func update(_ data: Widget) {
      guard case .image(let image) = data else { return }
      container.expand(horizontally: image.isResizable, vertically: image.isResizable)
      switch image.source {
      case .symbol(let name):
        let side: Int = CGFloat(16 * image.scale).pixels
        let extent = Extent(minimum: image.isResizable ? 0 : side, natural: side)
        let symbol = Symbol(name: name)
        container.setChildren([])
        container.arrange(Leaf(width: extent, height: extent))
        container.draw { symbol.draw(on: $0, color: image.paint?.color(for: $0.widget) ?? $0.foreground) }
      case .file(let url):
        let widget: NativeWidget =
          picture.flatMap { $0.url == url ? $0.widget : nil } ?? NativeWidget(gtk_picture_new_for_filename(url.path))
        picture = (url, widget)
        gtk_picture_set_can_shrink(widget.opaque, image.isResizable.gboolean)
        container.setChildren([widget])
        container.arrange(Pile())
        container.draw(nil)
      }
    }

    override func updateChildren(_ children: [Node]) {}
  }
#endif
