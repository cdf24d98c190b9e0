#if GTK
  import CGTK
  import RoostViews

  final class RowPeer: ContainerPeer {
    /// The kind of list that the row is in.
    var kind: Widget.ListKind = .plain {
      didSet { if kind != oldValue { followKind() } }
    }

    private let cell: Container = Container(Natural(axes: .vertical), classes: "cell")
    private let line: Container = Container(Line(axis: .horizontal, spacing: 8), classes: "cell-content")
    private let content: Container = Container(Pile(horizontal: .start, vertical: .center))
    private var menu: ContextMenu?

    private lazy var chevron: NativeWidget = NativeWidget(
      gtk_image_new_from_icon_name("go-next-symbolic"), classes: "dim-label")
    private lazy var deleteButton: NativeWidget = editButton("user-trash", "Delete", .delete)
    private lazy var moveButtons: [NativeWidget] = [
      editButton("go-up", "Move Up", .move(by: -1)), editButton("go-down", "Move Down", .move(by: 1)),
    ]
    private lazy var moveItems: [NativeWidget] = [
      menuItem("Move Up", .move(by: -1)), menuItem("Move Down", .move(by: 1)),
    ]

    init() {
      super.init()
      content.expand(horizontally: true, vertically: false)
      cell.setChildren([line])
      container.setChildren([cell])
      menu = ContextMenu(over: cell) { [weak self] in self?.menuItems ?? [] }
      cell.onClick { [weak self] click in
        // Postponed twice, to come after the selection that this click is about to make.
        if self?.node?.row?.isActivatable == true, click.count == 1, !click.isModified, !click.isInText {
          MainLoop.afterEvent { self?.send(.activate) }
        }
        return false
      }
    }

    override func update(_ data: Widget) {
      guard case .row(let row) = data else { return }
      cell.setClass("item", row.role == .content)
      cell.setClass("header", row.role == .header)
      cell.setClass("footer", row.role == .footer)
      cell.setClass("first", row.isFirst)
      cell.setClass("last", row.isLast)
      cell.setClass("clickable", row.isActivatable || row.isSelectable)
      cell.setClass("seamless", !row.hasSeparator)
      line.style(
        row.insets.map { insets in
          let sides: [CGFloat] = [insets.top, insets.trailing, insets.bottom, insets.leading]
          return "& { padding: \(sides.map { "\(max($0.pixels, 0))px" }.joined(separator: " ")); }"
        })
      cell.setClass("painted", row.background != nil)
      gtk_widget_set_overflow(cell.pointer, row.background == nil ? GTK_OVERFLOW_VISIBLE : GTK_OVERFLOW_HIDDEN)
      cell.draw(
        row.background.map { paint in
          {
            $0.fill(.rectangle(cornerRadius: 0), with: paint)
            $0.drawChildren()
          }
        })

      var parts: [NativeWidget] = [content]
      if row.isEditing && row.canMove { parts += moveButtons }
      if row.isEditing && row.canDelete { parts.append(deleteButton) }
      if row.isLink && !row.isEditing { parts.append(chevron) }
      line.setChildren(parts)
    }

    override func updateChildren(_ children: [Node]) {
      content.setChildren(adopt(children.prefix(1)))
      cell.setClass("empty", children.isEmpty)
      menu?.update()
    }

    override func textDidChange() {}

    func openMenu() -> Bool {
      menu?.open() ?? false
    }

    private func followKind() {
      container.arrange(kind == .form || kind == .grouped ? Column(maximumWidth: 680) : Pile())
    }

    private var menuItems: [NativeWidget] {
      (node?.row?.canMove == true ? moveItems : []) + adopt(node?.children.dropFirst() ?? [])
    }

    private func editButton(_ icon: String, _ name: String, _ event: Node.Event) -> NativeWidget {
      let button: NativeWidget = .button(icon: icon, name: name) { [weak self] in self?.send(event) }
      button.setClass("flat")
      button.setClass("destructive", event == .delete)
      return button
    }

    private func menuItem(_ title: String, _ event: Node.Event) -> NativeWidget {
      let item = NativeWidget(gtk_button_new_with_label(title), classes: "flat", "menu-item")
      gtk_widget_set_halign(gtk_button_get_child(item.cast()), GTK_ALIGN_START)
      item.on("clicked") { [weak self, unowned item] in
        Popover.closeAll(around: item)
        self?.send(event)
      }
      return item
    }
  }
#endif
