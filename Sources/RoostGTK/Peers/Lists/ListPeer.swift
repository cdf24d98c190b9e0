#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// A `GtkListView`, which asks for the rows around those in sight and gives the others back.
  final class ListPeer: Peer {
    /// A row that is bound to one of the list view's items.
    @MainActor
    struct BoundRow {
      let item: Object
      let node: Node
      let slot: Container

      var position: Int { Int(gtk_list_item_get_position(item.opaque)) }

      /// The list view's own widget for the row, which takes the focus unless something within it does.
      var frame: NativeWidget? { gtk_widget_get_parent(slot.pointer).map { NativeWidget(sharing: $0) } }
    }

    let view: NativeWidget = NativeWidget(gtk_list_view_new(nil, nil))
    private(set) var list: Widget.List?
    private(set) var bound: [OpaquePointer: BoundRow] = [:]
    private var dragger: RowDragger?
    private let model: RowModel = RowModel()
    private let factory: Object = Object(taking: gtk_signal_list_item_factory_new())

    init() {
      super.init(NativeWidget(gtk_scrolled_window_new()))
      widget.expand(horizontally: true, vertically: true)
      gtk_scrolled_window_set_policy(widget.opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
      gtk_scrolled_window_set_propagate_natural_height(widget.opaque, true.gboolean)
      gtk_scrolled_window_set_child(widget.opaque, view.pointer)
      factory.on("bind", pointer: { [weak self] in self?.bind($0!) })
      factory.on("unbind", pointer: { [weak self] in self?.unbind($0!) })
      gtk_list_view_set_factory(view.opaque, factory.opaque)
      gtk_list_view_set_model(view.opaque, model.object.opaque)
      model.onSelect { [weak self] in self?.select($0) }
      view.setClass("rows")
      listenToKeys()
      dragger = RowDragger(self)
    }

    var builtRows: [Node] { bound.values.sorted { $0.position < $1.position }.map(\.node) }

    override func update(_ data: Widget) {
      guard case .list(let list) = data else { return }
      let old: Widget.List? = self.list
      self.list = list
      if old == nil { model.replace(at: 0, removing: 0, adding: node?.rows?.count ?? 0) }
      model.selection = list.selection
      view.setClass("see-through", !list.hasBackground)
      guard list.kind != old?.kind else { return }
      view.setClass("cards", list.kind == .form || list.kind == .grouped)
      view.setClass("side", list.kind == .sidebar)
      view.setClass("lines", list.kind == .plain)
      for row in bound.values { (row.node.peer as? RowPeer)?.kind = list.kind }
    }

    override func updateRows(_ splice: Splice) {
      let adjustment: UnsafeMutablePointer<GtkAdjustment> = gtk_scrolled_window_get_vadjustment(widget.opaque)
      let wasAtTop: Bool = gtk_adjustment_get_value(adjustment) == 0 && model.count > 0
      keepFocus(through: splice)
      model.replace(at: splice.position, removing: splice.removed, adding: splice.added)
      // GTK holds on to the row that was first, which would leave new rows above it out of sight.
      if wasAtTop && splice.position == 0 { MainLoop.afterEvent { [weak self] in self?.scrollToTop() } }
      // The rows that stay keep the selected state that they had at their old positions.
      if model.count > 0 { gtk_selection_model_selection_changed(model.object.opaque, 0, guint(model.count)) }
    }

    override func scroll(as request: ScrollRequest) {
      guard let position = request.row, position < model.count else { return super.scroll(as: request) }
      WindowPeer.current?.layOutNow()
      gtk_widget_activate_action_variant(view.pointer, "list.scroll-to-item", g_variant_new_uint32(guint(position)))
      WindowPeer.current?.layOutNow()
      bound.values.first { $0.position == position }?.slot.scrollIntoSight(at: request.anchor)
    }

    override func updateName() {
      view.setAccessibleName(givenName)
    }

    override func textDidChange() {}

    private func scrollToTop() {
      WindowPeer.current?.layOutNow()
      gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(widget.opaque), 0)
    }

    private func bind(_ item: OpaquePointer) {
      let position = Int(gtk_list_item_get_position(item))
      guard let rows = node?.rows, position < rows.count else { return }
      let row = BoundRow(item: Object(sharing: item), node: rows.row(at: position), slot: Container())
      row.slot.setChildren(adopt([row.node]))
      (row.node.peer as? RowPeer)?.kind = list?.kind ?? .plain
      // The row sees to activation, since GTK would wait for a second click.
      gtk_list_item_set_activatable(item, false.gboolean)
      gtk_list_item_set_child(item, row.slot.pointer)
      row.frame?.setClass("list-heading", row.node.row?.role != .content)
      // GTK would give the row the focus after any click, and so take it from the input that was clicked.
      if let frame = row.frame { gtk_widget_set_focus_on_click(frame.pointer, false.gboolean) }
      row.slot.onClick { [unowned slot = row.slot] _ in
        if slot.focusedWidget == nil, let frame = gtk_widget_get_parent(slot.pointer) { gtk_widget_grab_focus(frame) }
        return false
      }
      bound[item] = row
    }

    private func unbind(_ item: OpaquePointer) {
      guard let row = bound.removeValue(forKey: item) else { return }
      row.slot.setChildren([])
      gtk_list_item_set_child(item, nil)
      node?.rows?.release(row.node)
    }

    func select(_ wanted: IndexSet) {
      guard let list, list.selectionMode != .none else { return }
      let added: IndexSet = wanted.subtracting(list.selection)
      // A click on a header, or an arrow key that passes over one, leaves the selection as it is.
      if added.count == 1, let row = bound.values.first(where: { added.contains($0.position) }),
        row.node.row?.isSelectable == false
      {
        return
      }
      if list.selectionMode == .multiple || wanted.count <= 1 {
        send(.select(wanted))
      } else if let last = added.last, let first = added.first {
        send(.select([last > list.selection.last ?? -1 ? last : first]))
      }
    }
  }

  extension Node {
    var row: Widget.Row? {
      if case .row(let row) = widget { row } else { nil }
    }
  }
#endif
