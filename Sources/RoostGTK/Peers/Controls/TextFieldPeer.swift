#if GTK
  import CGTK
  import RoostViews

  final class TextFieldPeer: ContainerPeer {
    /// Whether the field has a row of a form to itself, where its name stays in sight beside it.
    var hasCaption: Bool = false {
      didSet { if hasCaption != oldValue { layOut() } }
    }

    private var field: Widget.TextField?
    private var input: TextInput?
    private lazy var caption: NativeWidget = {
      let caption = NativeWidget(gtk_label_new(nil), classes: "field-name")
      gtk_label_set_xalign(caption.opaque, 0)
      gtk_label_set_ellipsize(caption.opaque, PANGO_ELLIPSIZE_END)
      return caption
    }()

    init() {
      super.init()
      let focus: Object = container.add(controller: gtk_event_controller_focus_new())
      // Asked afterwards, since the focus may come straight back, and stays when the window is merely in the background.
      for signal in ["enter", "leave"] {
        focus.on(signal) { [weak self] in
          guard let self else { return }
          send(.setFocus(self.hasFocus))
        }
      }
    }

    override var control: NativeWidget? { input?.editor }

    override var name: String? { field?.name }

    private var hasFocus: Bool { container.focusedWidget != nil }

    override func update(_ data: Widget) {
      guard case .textField(let field) = data else { return }
      let old: Widget.TextField? = self.field
      self.field = field
      if field.kind != old?.kind { input = makeInput(field.kind) }
      input?.show(field.text)
      layOut()
      if field.isFocused != old?.isFocused { MainLoop.afterEvent { [weak self] in self?.followFocus() } }
    }

    override func updateChildren(_ children: [Node]) {}

    func takeFocus() -> Bool {
      guard let input, gtk_widget_grab_focus(input.editor.pointer) != 0 else { return false }
      // GTK selects the text. Outside a dialog, where there is no Cancel, one stray key would replace it.
      if input.isLine, !lineage.contains(where: { $0 is DialogPeer }) {
        gtk_editable_set_position(input.editor.opaque, -1)
      }
      return true
    }

    private func followFocus() {
      guard let wanted = field?.isFocused, wanted != hasFocus, let root = gtk_widget_get_root(container.pointer)
      else { return }
      if wanted { _ = takeFocus() } else { gtk_root_set_focus(root, nil) }
    }

    private func makeInput(_ kind: Widget.TextField.Kind) -> TextInput {
      let input = TextInput(kind)
      input.onEdit { [weak self] in
        guard let self else { return }
        send(self.input.map { .setText($0.text) })
      }
      guard input.isLine else { return input }
      input.editor.on("activate") { [weak self] in
        guard let self else { return }
        send(.submit)
        if field?.hasSubmitAction == false { WindowPeer.current?.pressDefaultButton() }
      }
      return input
    }

    private func layOut() {
      guard let field, let input else { return }
      // An editor of several lines has no placeholder to show its name in.
      let isCaptioned: Bool = (hasCaption || !input.isLine) && !field.name.isEmpty
      if isCaptioned { gtk_label_set_text(caption.opaque, field.name.displayable) }
      if input.isLine {
        let prompt: String = isCaptioned && field.prompt == field.name ? "" : field.prompt
        gtk_entry_set_placeholder_text(input.editor.cast(), prompt.displayable)
      }
      container.arrange(
        Line(axis: input.isLine ? .horizontal : .vertical, spacing: 8, anchor: input.isLine ? .center : .fill))
      container.setChildren(isCaptioned ? [caption, input.frame] : [input.frame])
    }
  }

  final class SearchPeer: Peer {
    private let input: TextInput = TextInput(line: NativeWidget(gtk_search_entry_new()))
    private var prompt: String = ""

    init() {
      super.init(input.frame)
      input.onEdit { [weak self] in
        guard let self else { return }
        send(.setText(self.input.text))
      }
      widget.on("activate") { [weak self] in self?.send(.submit) }
      widget.on("stop-search") { [weak self] in
        guard let self else { return }
        if input.text.isEmpty { WindowPeer.current?.cancel() } else { input.show("") }
      }
    }

    override var control: NativeWidget? { widget }

    override var name: String? { prompt }

    override func update(_ data: Widget) {
      guard case .search(let text, let prompt) = data else { return }
      self.prompt = prompt
      input.show(text)
      // The search entry has a setter for this only from GTK 4.10 on.
      let inner: OpaquePointer = gtk_editable_get_delegate(widget.opaque)
      gtk_text_set_placeholder_text(UnsafeMutablePointer(inner), prompt.displayable)
    }
  }
#endif
