#if GTK
  import CGTK
  import Foundation
  import RoostViews

  final class ScrollPeer: Peer {
    private let content: Container = Container()

    init() {
      super.init(NativeWidget(gtk_scrolled_window_new()))
      let viewport = NativeWidget(gtk_viewport_new(nil, nil))
      gtk_viewport_set_child(viewport.opaque, content.pointer)
      gtk_viewport_set_scroll_to_focus(viewport.opaque, true.gboolean)
      gtk_scrollable_set_vscroll_policy(viewport.opaque, GTK_SCROLL_NATURAL)
      gtk_scrolled_window_set_child(widget.opaque, viewport.pointer)
      gtk_scrolled_window_set_propagate_natural_height(widget.opaque, true.gboolean)
    }

    override func update(_ data: Widget) {
      guard case .scroll(let axes) = data else { return }
      let (across, down): (Bool, Bool) = (axes.contains(.horizontal), axes.contains(.vertical))
      gtk_scrolled_window_set_policy(
        widget.opaque, across ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER, down ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER)
      // Text that can scroll sideways should not wrap instead.
      gtk_scrollable_set_hscroll_policy(
        OpaquePointer(gtk_scrolled_window_get_child(widget.opaque)), across ? GTK_SCROLL_NATURAL : GTK_SCROLL_MINIMUM)
      content.arrange(Pile(horizontal: across ? .start : .center, vertical: .start))
      widget.expand(horizontally: true, vertically: down)
    }

    override func updateChildren(_ children: [Node]) {
      content.setChildren(adopt(children))
    }
  }

  /// Tells its node how much room it has.
  final class GeometryPeer: ContainerPeer {
    private var size: Size?

    init() {
      super.init(Container(Leaf(width: Extent(natural: 10), height: Extent(natural: 10))))
      container.expand(horizontally: true, vertically: true)
      container.isSolid = false
      container.onResize { [weak self] size in
        guard let self, size != self.size else { return }
        self.size = size
        send(.resize(CGSize(width: size.width, height: size.height)))
      }
    }
  }
#endif
