#if GTK
  import CGTK
  import RoostViews

  /// One of GTK's widgets for typing in.
  @MainActor
  final class TextInput {
    /// What goes in the layout.
    let frame: NativeWidget
    /// What takes the focus.
    let editor: NativeWidget
    /// What holds the text of several lines.
    private let buffer: Object?
    private var area: TextArea?
    /// Whether the text was last changed by the user, who has stayed in the field since.
    private var hasTyping: Bool = false

    init(line entry: NativeWidget) {
      (frame, editor, buffer) = (entry, entry, nil)
      gtk_editable_set_width_chars(entry.opaque, 2)
      gtk_editable_set_max_width_chars(entry.opaque, 16)
      entry.expand(horizontally: true, vertically: false)
      shareUndo()
    }

    convenience init(_ kind: Widget.TextField.Kind) {
      switch kind {
      case .line, .secure:
        let entry = NativeWidget(gtk_entry_new())
        gtk_entry_set_visibility(entry.cast(), (kind != .secure).gboolean)
        gtk_entry_set_input_purpose(
          entry.cast(), kind == .secure ? GTK_INPUT_PURPOSE_PASSWORD : GTK_INPUT_PURPOSE_FREE_FORM)
        self.init(line: entry)
      case .lines(let range): self.init(area: TextArea(lines: range))
      case .editor: self.init(area: TextArea(lines: nil))
      }
    }

    private init(area: TextArea) {
      (frame, editor, buffer, self.area) = (area.frame, area.view, area.buffer, area)
      shareUndo()
    }

    var isLine: Bool { buffer == nil }

    var text: String {
      guard let buffer else { return String(cString: gtk_editable_get_text(editor.opaque)) }
      var (start, end): (GtkTextIter, GtkTextIter) = (GtkTextIter(), GtkTextIter())
      gtk_text_buffer_get_bounds(buffer.cast(), &start, &end)
      let text: UnsafeMutablePointer<CChar> = gtk_text_buffer_get_text(buffer.cast(), &start, &end, true.gboolean)
      defer { g_free(text) }
      return String(cString: text)
    }

    /// Changes nothing if the text is the same. Otherwise the caret keeps its distance from the end.
    func show(_ newText: String) {
      let (old, new): (String, String) = (text, newText.displayable)
      guard !old.utf8.elementsEqual(new.utf8) else { return }
      defer { hasTyping = false }
      let growth = Int32(clamping: new.unicodeScalars.count - old.unicodeScalars.count)
      guard let buffer else {
        let caret: Int32 = gtk_editable_get_position(editor.opaque)
        gtk_editable_set_text(editor.opaque, new)
        return gtk_editable_set_position(editor.opaque, max(caret + growth, 0))
      }
      var place = GtkTextIter()
      gtk_text_buffer_get_iter_at_mark(buffer.cast(), &place, gtk_text_buffer_get_insert(buffer.cast()))
      let caret: Int32 = gtk_text_iter_get_offset(&place)
      gtk_text_buffer_set_text(buffer.cast(), new, -1)
      gtk_text_buffer_get_iter_at_offset(buffer.cast(), &place, max(caret + growth, 0))
      gtk_text_buffer_place_cursor(buffer.cast(), &place)
    }

    /// Gives it a field's prompt and looks.
    func dress(as field: Widget.TextField) {
      if let area {
        area.prompt = field.prompt
        gtk_text_view_set_justification(editor.cast(), field.alignment.justification)
      } else {
        gtk_entry_set_placeholder_text(editor.cast(), field.prompt.displayable)
        gtk_entry_set_alignment(editor.cast(), field.alignment.position)
      }
      frame.setClass("field")
      frame.setClass("borderless", field.hasBorder == false)
      frame.setClass("bordered", field.hasBorder == true)
      frame.setClass("painted-field", field.paint != nil && field.hasBorder == nil)
      frame.setClass("refused", field.problem != nil)
      let color: String = field.paint.map { "color: \($0.color(for: frame.pointer).css);" } ?? ""
      frame.style(field.font == .body && color.isEmpty ? nil : "& { \(field.font.css) \(color) }")
    }

    func onEdit(_ handler: @escaping () -> Void) {
      (buffer ?? editor).on("changed", handler)
    }

    /// GTK's editors take the keys for undo even when they have nothing to undo. The app should get them then.
    private func shareUndo() {
      onEdit { [weak self] in self?.hasTyping = true }
      frame.add(controller: gtk_event_controller_focus_new()).on("leave") { [weak self] in self?.hasTyping = false }
      frame.onKey(phase: GTK_PHASE_CAPTURE) { [weak self] press in
        self?.hasTyping == false && WindowPeer.current?.undoOrRedo(for: press) == true
      }
    }
  }
#endif
