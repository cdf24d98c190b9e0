#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// Shows its last page. The others are hidden, and so keep their scroll positions.
  final class NavigationStackPeer: ContainerPeer {
    private var layers: Layers = Layers()

    override func updateChildren(_ children: [Node]) {
      layers.follow(children)
      let pages: [NativeWidget] = adopt(children)
      for page in pages.dropLast() { page.suspendFocus() }
      for page in pages { page.isVisible = page === pages.last }
      container.setChildren(pages)
    }
  }

  final class SplitViewPeer: ContainerPeer {
    private let outer: NativeWidget = NativeWidget(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
    private let inner: NativeWidget = NativeWidget(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
    private let columns: [Container] = [
      Container(classes: "column", "sidebar-column"), Container(classes: "column"), Container(classes: "column"),
    ]
    private var widths: [Int] = [0, 0]

    init() {
      // The columns must not keep the window from becoming so narrow that only one is shown.
      super.init(Container(Yielding()))
      container.setChildren([outer])
      gtk_widget_set_overflow(container.pointer, GTK_OVERFLOW_HIDDEN)
      for (paned, start, end) in [(outer, columns[0], inner), (inner, columns[1], columns[2])] {
        gtk_paned_set_start_child(paned.opaque, start.pointer)
        gtk_paned_set_end_child(paned.opaque, end.pointer)
        gtk_paned_set_resize_start_child(paned.opaque, false.gboolean)
        gtk_paned_set_shrink_start_child(paned.opaque, false.gboolean)
        gtk_paned_set_shrink_end_child(paned.opaque, false.gboolean)
      }
      widget.expand(horizontally: true, vertically: true)
    }

    override func update(_ data: Widget) {
      updateChildren(node?.children ?? [])
    }

    override func updateChildren(_ children: [Node]) {
      guard case .splitView(let split) = node?.widget else { return }
      let slots: [Container] = children.count > 2 ? columns : [columns[0], columns[2]]
      if children.count <= 2 { columns[1].isVisible = false }
      for (index, (slot, child)) in zip(slots, adopt(children)).enumerated() {
        slot.setChildren([child])
        slot.isVisible = split.shown.contains(index)
      }
      inner.isVisible = split.shown.upperBound > 0
      // GTK forgets where a divider was while one of its sides is hidden.
      guard split.shown.count > 1 else {
        widths = [0, 0]
        return
      }
      // A divider that the user has dragged stays until the app asks for another width.
      for (index, (paned, usual)) in [(outer, 240), (inner, 280)].enumerated() where index < children.count - 1 {
        let width: Int = split.widths.dropFirst(index).first??.pixels ?? usual
        if width != widths[index] { gtk_paned_set_position(paned.opaque, Int32(width)) }
        widths[index] = width
      }
    }
  }

  /// The chosen page, above a row of buttons for choosing.
  final class TabsPeer: ContainerPeer {
    private let pages: Container = Container()
    private let bar: Container = Container(Column(maximumWidth: 760), classes: "bottom-bar")
    private lazy var buttons: OptionButtons = OptionButtons(isSegmented: true) { [weak self] in self?.send(.choose($0))
    }

    init() {
      super.init(Container(Line(axis: .vertical, anchor: .fill)))
      pages.expand(horizontally: true, vertically: true)
      bar.setChildren([buttons.widget])
      container.setChildren([pages, bar])
    }

    override func update(_ data: Widget) {
      guard case .tabs(let choice) = data else { return }
      buttons.show(choice)
      bar.style(tint: node?.tint) { "button:checked { color: \($0); }" }
      updateChildren(node?.children ?? [])
    }

    override func updateChildren(_ children: [Node]) {
      let (widgets, shown): ([NativeWidget], Node?) = (adopt(children), node?.childrenInView.first)
      for (child, widget) in zip(children, widgets) {
        if child !== shown { widget.suspendFocus() }
        widget.isVisible = child === shown
      }
      pages.setChildren(widgets)
    }
  }
#endif
