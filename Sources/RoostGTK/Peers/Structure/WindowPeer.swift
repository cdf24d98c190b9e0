#if GTK
  import CGTK
  import Foundation
  import RoostViews

  final class WindowPeer: Peer {
    /// A program has one window.
    private(set) static weak var current: WindowPeer?

    private let content: Container = Container()
    private var layers: Layers = Layers()
    private var pagesOnDuty: [PagePeer] = []
    private var areDutiesStale: Bool = false

    init() {
      // GTK keeps a reference of its own to a window, until it is destroyed.
      super.init(NativeWidget(sharing: gtk_window_new()))
      Self.current = self
      widget.setClass("roost")
      gtk_widget_set_size_request(content.pointer, 320, 240)
      gtk_window_set_child(widget.cast(), content.pointer)
      // The pages' bars take the place of a title bar. One that is hidden tells GTK and the window manager to add none.
      let titleBar = Container()
      titleBar.isVisible = false
      gtk_window_set_titlebar(widget.cast(), titleBar.pointer)
      widget.onRequest("close-request") {
        MainLoop.stop()
        return true
      }
      listenToKeys()
      content.onResize { [weak self] size in self?.send(.resize(CGSize(width: size.width, height: size.height))) }
      Appearance.shared.onChange { [weak self] scheme in self?.send(.setScheme(scheme)) }
    }

    /// The page, sheet or alert that takes input.
    var uppermost: Node? { node?.children.last }

    func open() {
      guard let node, case .window(let window) = node.widget else { return }
      let usualWidth: Int = node.first { $0.peer is SplitViewPeer } == nil ? 600 : 960
      gtk_window_set_default_size(
        widget.cast(), Int32(max(window.defaultSize?.width.pixels ?? usualWidth, 1)),
        Int32(max(window.defaultSize?.height.pixels ?? 640, 1)))
      assignDuties()
      gtk_window_present(widget.cast())
      _ = uppermost?.first { ($0.peer as? ListPeer)?.takeFocus() == true }
    }

    func close() {
      gtk_window_destroy(widget.cast())
    }

    override func update(_ data: Widget) {
      if case .window(let window) = data { Appearance.shared.preferred = window.scheme }
    }

    override func updateChildren(_ children: [Node]) {
      layers.follow(children)
      let widgets: [NativeWidget] = adopt(children)
      for layer in widgets {
        gtk_widget_set_can_focus(layer.pointer, (layer === widgets.last).gboolean)
        gtk_widget_set_can_target(layer.pointer, (layer === widgets.last).gboolean)
      }
      content.setChildren(widgets)
      // A covered widget would go on taking keys, if the dialog had nothing to take the focus from it.
      if widgets.last?.focusedWidget == nil { gtk_window_set_focus(widget.cast(), nil) }
    }

    /// Lays out what has changed since the last frame, without waiting for the next.
    func layOutNow() {
      var (width, height): (Int32, Int32) = (0, 0)
      gtk_window_get_default_size(widget.cast(), &width, &height)
      var allocation = GtkAllocation()
      gtk_widget_get_allocation(content.pointer, &allocation)
      if allocation.width > 0 { (width, height) = (allocation.width, allocation.height) }
      let room = Rectangle(size: Size(width: Int(width), height: Int(height)))
      let size: Size = Child(pointer: content.pointer).frame(in: room, .fill, .fill).size
      (allocation.width, allocation.height) = (Int32(size.width), Int32(size.height))
      gtk_widget_size_allocate(content.pointer, &allocation, -1)
    }

    /// Whether a peer is in the layer that takes input.
    func isUppermost(_ peer: Peer) -> Bool {
      peer.lineage.contains { $0 === uppermost?.peer }
    }

    func contentDidChange() {
      guard !areDutiesStale else { return }
      areDutiesStale = true
      MainLoop.afterEvent { [weak self] in self?.assignDuties() }
    }

    /// Names the window, gives its buttons to the bars in its corners, and a close button to a sheet that needs one.
    private func assignDuties() {
      guard let node, case .window(let window) = node.widget else { return }
      // As on a Mac, the window is known by the title of what it shows.
      let title: String? = node.children.first?.topPages.map(\.title).last { !$0.isEmpty }
      gtk_window_set_title(widget.cast(), (title ?? window.title).displayable)
      var duties: [(page: PagePeer, duty: HeaderBar.Duty)] = []
      for layer in node.children {
        let pages: [PagePeer] = (layer.peer is SheetPeer ? layer.children.first : layer)?.topPages ?? []
        for page in pages {
          var duty = HeaderBar.Duty()
          if let sheet = layer.peer as? SheetPeer {
            duty.hasCloseButton = sheet.needsCloseButton && page === pages.last
            guard duty.hasCloseButton else { continue }
          } else {
            duty.hasLeadingControls = page === pages.first
            duty.hasTrailingControls = page === pages.last
            duty.title = pages.count == 1 ? window.title : ""
          }
          duties.append((page, duty))
        }
      }
      for page in pagesOnDuty where !duties.contains(where: { $0.page === page }) { page.duty = nil }
      for (page, duty) in duties { page.duty = duty }
      pagesOnDuty = duties.map(\.page)
      areDutiesStale = false
    }
  }
#endif
