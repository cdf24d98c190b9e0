#if GTK
  import CGTK
  import RoostViews

  final class ButtonPeer: ContainerPeer {
    private let button: NativeWidget = NativeWidget(gtk_button_new())
    private let label: Container = Container(role: GTK_ACCESSIBLE_ROLE_PRESENTATION)

    init() {
      super.init()
      button.yieldClicksToText()
      button.on("clicked") { [weak self] in
        guard let self else { return }
        Popover.closeAll(around: button)
        send(.activate)
      }
    }

    override var control: NativeWidget? { container.holds(button) ? button : label }

    override var name: String? { node?.plainText }

    override func update(_ data: Widget) {
      guard case .button(let data) = data else { return }
      let isBare: Bool = data.kind == .plain || data.kind == .bare
      let isFlush: Bool = data.place == .menu || isBare || data.isLink
      label.arrange(Pile(horizontal: isFlush ? .start : .center, vertical: .center))
      // In a row, a link is just its label: the row takes the click and the focus.
      show(asLabel: data.isLink && data.place == .row)

      let isFlat: Bool = data.kind == .borderless || data.kind == .automatic && [.toolbar, .row].contains(data.place)
      button.setClass("flat", isFlat || isBare || data.place == .menu)
      button.setClass("plain", isBare)
      button.setClass("automatic", data.kind == .automatic && data.place == .content)
      button.setClass("accented", isFlat && data.place != .toolbar || data.kind == .bare)
      button.setClass("menu-item", data.place == .menu)
      button.setClass("suggested-action", data.kind == .prominent && !data.isDestructive)
      button.setClass("destructive-action", data.kind == .prominent && data.isDestructive)
      button.setClass("destructive", data.kind != .prominent && data.isDestructive)
      container.expand(horizontally: [.menu, .alert].contains(data.place) ? true : nil, vertically: nil)
      button.style(tint: data.isDestructive || data.kind == .plain ? nil : node?.tint) { color in
        "&:not(:disabled) { \(data.kind == .prominent ? "background: \(color); border-color" : "color"): \(color); }"
      }
    }

    override func updateChildren(_ children: [Node]) {
      label.setChildren(adopt(children))
    }

    override func textDidChange() {
      updateName()
      updateHelp()
      super.textDidChange()
    }

    override func updateHelp() {
      control?.describe(label: node?.children.first, name: name, help: givenHelp)
    }

    private func show(asLabel: Bool) {
      guard !container.holds(asLabel ? label : button) else { return }
      if asLabel { gtk_button_set_child(button.cast(), nil) }
      container.setChildren([asLabel ? label : button])
      if !asLabel { gtk_button_set_child(button.cast(), label.pointer) }
    }
  }

  extension NativeWidget {
    /// Makes a button that shows only an icon square, with its name for a tooltip unless there is `help`.
    func describe(label: Node?, name: String?, help: String?) {
      let isIcon: Bool =
        switch label?.withoutEffects.widget {
        case .label(.icon), .image: true
        default: false
        }
      setClass("icon-only", isIcon)
      gtk_widget_set_tooltip_text(pointer, (help ?? (isIcon && name != "" ? name : nil))?.displayable)
    }
  }
#endif
