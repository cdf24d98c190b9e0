#if GTK
  import CGTK
  import RoostViews

  final class TextFieldPeer: ContainerPeer {
    private var field: Widget.TextField?
    private var input: TextInput?
    private lazy var problem: NativeWidget = {
      let label = NativeWidget(gtk_label_new(nil), classes: "problem")
      gtk_label_set_xalign(label.opaque, 0)
      gtk_label_set_wrap(label.opaque, true.gboolean)
      gtk_label_set_max_width_chars(label.opaque, 16)
      return label
    }()

    init() {
      super.init(Container(Line(axis: .vertical, spacing: 2, anchor: .fill)))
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
      input?.dress(as: field)
      if let text = field.problem { gtk_label_set_text(problem.opaque, text) }
      container.setChildren([input?.frame, field.problem.map { _ in problem }].compactMap { $0 })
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
