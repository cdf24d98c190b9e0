#if GTK
  import CGTK
  import RoostViews

  /// A popover that shows menu items, one above another.
  @MainActor
  struct Popover {
    let widget: NativeWidget = NativeWidget(gtk_popover_new(), classes: "items")
    let items: Container = Container(Line(axis: .vertical, anchor: .fill), role: GTK_ACCESSIBLE_ROLE_MENU)

    init() {
      let scroller = NativeWidget(gtk_scrolled_window_new())
      gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_NEVER, GTK_POLICY_EXTERNAL)
      gtk_scrolled_window_set_propagate_natural_width(scroller.opaque, true.gboolean)
      gtk_scrolled_window_set_propagate_natural_height(scroller.opaque, true.gboolean)
      gtk_scrolled_window_set_child(scroller.opaque, items.pointer)
      // Items expand to the menu's width, which is no reason for the widget that it hangs from to expand.
      scroller.expand(horizontally: false, vertically: false)
      gtk_popover_set_child(widget.cast(), scroller.pointer)
      gtk_popover_set_has_arrow(widget.cast(), false.gboolean)
    }

    /// Closes the menu that a widget is in, and those that it was opened from.
    static func closeAll(around widget: NativeWidget) {
      var inner: WidgetPointer? = widget.pointer
      while let popover = inner.flatMap({ gtk_widget_get_ancestor($0, gtk_popover_get_type()) }) {
        inner = gtk_widget_get_parent(popover)
        gtk_popover_popdown(popover.address.assumingMemoryBound(to: GtkPopover.self))
      }
    }
  }

  /// The menu that a secondary click opens. It has no widgets until then.
  @MainActor
  final class ContextMenu {
    private let anchor: Container
    private let items: () -> [NativeWidget]
    private var popover: Popover?

    init(over anchor: Container, items: @escaping () -> [NativeWidget]) {
      self.anchor = anchor
      self.items = items
      anchor.onClick(button: GDK_BUTTON_SECONDARY) { [weak self] in self?.open(at: $0) ?? false }
    }

    /// Fails if the menu has no items. Without a click, it opens below its widget.
    func open(at click: NativeWidget.Click? = nil) -> Bool {
      let items: [NativeWidget] = items()
      guard !items.isEmpty else { return false }
      let popover: Popover = self.popover ?? Popover()
      if self.popover == nil { gtk_widget_set_parent(popover.widget.pointer, anchor.pointer) }
      self.popover = popover
      popover.items.setChildren(items)
      if let click {
        var point = GdkRectangle(x: Int32(click.x), y: Int32(click.y), width: 1, height: 1)
        gtk_popover_set_pointing_to(popover.widget.cast(), &point)
      } else {
        gtk_popover_set_pointing_to(popover.widget.cast(), nil)
      }
      gtk_widget_set_halign(popover.widget.pointer, click == nil ? GTK_ALIGN_CENTER : GTK_ALIGN_START)
      gtk_popover_popup(popover.widget.cast())
      return true
    }

    func update() {
      popover?.items.setChildren(items())
    }
  }

  final class MenuPeer: Peer {
    private let label: Container = Container(Pile(horizontal: .start, vertical: .center))
    private let popover: Popover = Popover()

    init() {
      super.init(NativeWidget(gtk_menu_button_new()))
      gtk_menu_button_set_child(widget.opaque, label.pointer)
      gtk_menu_button_set_popover(widget.opaque, popover.widget.pointer)
    }

    override var control: NativeWidget? { widget }

    override var name: String? { node?.children.first?.plainText }

    override func update(_ data: Widget) {
      guard case .menu(let place) = data else { return }
      gtk_menu_button_set_has_frame(widget.opaque, (place == .content).gboolean)
      gtk_menu_button_set_always_show_arrow(widget.opaque, (place != .toolbar).gboolean)
      gtk_menu_button_set_direction(widget.opaque, place == .menu ? GTK_ARROW_RIGHT : GTK_ARROW_DOWN)
      label.expand(horizontally: place == .menu ? true : nil, vertically: nil)
      widget.setClass("menu-item", place == .menu)
      label.style(tint: place == .menu ? nil : node?.tint) { "& { color: \($0); }" }
    }

    override func updateChildren(_ children: [Node]) {
      label.setChildren(adopt(children.prefix(1)))
      popover.items.setChildren(adopt(children.dropFirst()))
    }

    override func textDidChange() {
      updateName()
      updateHelp()
    }

    override func updateHelp() {
      widget.describe(label: node?.children.first, name: name, help: givenHelp)
    }
  }
#endif
