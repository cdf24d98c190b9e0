#if GTK
  import CGTK
  import RoostViews

  /// A label. Its styles are Pango attributes beside the text, so no part of the text is ever parsed.
  final class TextPeer: Peer {
    init() {
      super.init(NativeWidget(gtk_label_new(nil)))
    }

    override var name: String? { String(cString: gtk_label_get_text(widget.opaque)) }

    override func update(_ data: Widget) {
      guard case .text(let text) = data else { return }
      let label: OpaquePointer = widget.opaque
      let runs: [Widget.Text.Run] = text.lineLimit.map { Self.cut(text.runs, toParagraphs: $0) } ?? text.runs
      gtk_label_set_text(label, runs.map(\.string).joined().displayable)
      gtk_label_set_wrap(label, (text.lineLimit != 1).gboolean)
      // A word keeps its room, unless it is so long that the window would have to grow for it.
      let hasLongWord: Bool = text.string.split(whereSeparator: \.isWhitespace).contains { $0.count > 20 }
      gtk_label_set_wrap_mode(label, hasLongWord ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD)
      gtk_label_set_selectable(label, text.isSelectable.gboolean)
      gtk_label_set_lines(label, text.lineLimit.map { Int32(clamping: max($0, 1)) } ?? -1)
      let cut: PangoEllipsizeMode =
        switch text.truncation {
        case .head: PANGO_ELLIPSIZE_START
        case .middle: PANGO_ELLIPSIZE_MIDDLE
        case .tail: PANGO_ELLIPSIZE_END
        }
      gtk_label_set_ellipsize(label, text.lineLimit == nil ? PANGO_ELLIPSIZE_NONE : cut)
      gtk_label_set_xalign(label, text.alignment.position)
      gtk_label_set_justify(label, text.alignment.justification)
      style(runs)
      // GTK has just named the label after its text.
      if givenName != nil { updateName() }
      textDidChange()
    }

    /// Pango limits the lines of each paragraph, and not the number of paragraphs.
    private static func cut(_ runs: [Widget.Text.Run], toParagraphs limit: Int) -> [Widget.Text.Run] {
      var breaks: Int = 0
      for (number, run) in runs.enumerated() {
        for index in run.string.indices where run.string[index].isNewline {
          breaks += 1
          guard breaks >= limit else { continue }
          var last: Widget.Text.Run = run
          last.string = run.string[..<index] + "…"
          return runs[..<number] + [last]
        }
      }
      return runs
    }

    private func style(_ runs: [Widget.Text.Run]) {
      let list: OpaquePointer = pango_attr_list_new()
      defer { pango_attr_list_unref(list) }
      var start: guint = 0
      for run in runs {
        let end: guint = start + guint(run.string.displayable.utf8.count)
        for attribute in attributes(of: run) {
          attribute.pointee.start_index = start
          attribute.pointee.end_index = end
          pango_attr_list_insert(list, attribute)
        }
        start = end
      }
      gtk_label_set_attributes(widget.opaque, list)
    }

    /// What a run leaves at its default, the style sheet decides.
    private func attributes(of run: Widget.Text.Run) -> [UnsafeMutablePointer<PangoAttribute>] {
      var attributes: [UnsafeMutablePointer<PangoAttribute>] = []
      let font: Typeface = run.font
      if font.scale != 1, font.scale > 0 { attributes.append(pango_attr_scale_new(min(font.scale, 100))) }
      if font.weight != 400 { attributes.append(pango_attr_weight_new(PangoWeight(UInt32(clamping: font.weight)))) }
      if font.isItalic { attributes.append(pango_attr_style_new(PANGO_STYLE_ITALIC)) }
      if font.hasTabularDigits { attributes.append(pango_attr_font_features_new("tnum")) }
      switch font.family {
      case .system: break
      case .serif: attributes.append(pango_attr_family_new("serif"))
      case .monospaced: attributes.append(pango_attr_family_new("monospace"))
      case .named(let name): attributes.append(pango_attr_family_new(name))
      }
      if run.tracking != 0 { attributes.append(pango_attr_letter_spacing_new(Int32((run.tracking * 1024).pixels))) }
      if run.isUnderlined { attributes.append(pango_attr_underline_new(PANGO_UNDERLINE_SINGLE)) }
      if run.isStruckThrough { attributes.append(pango_attr_strikethrough_new(true.gboolean)) }

      guard let paint = run.paint else { return attributes }
      func channel(_ value: Float) -> guint16 { guint16(value * Float(guint16.max)) }
      // The foreground is left to follow the widget's state, and the theme.
      let color: GdkRGBA =
        paint.base == .foreground
        ? GdkRGBA(red: 0, green: 0, blue: 0, alpha: paint.opacity.unit) : paint.color(for: widget.pointer)
      if paint.base != .foreground {
        attributes.append(pango_attr_foreground_new(channel(color.red), channel(color.green), channel(color.blue)))
      }
      // To Pango an alpha of 0 means that none is set.
      if color.alpha < 1 { attributes.append(pango_attr_foreground_alpha_new(max(channel(color.alpha), 1))) }
      return attributes
    }
  }

  extension HorizontalAlignment {
    /// From 0 at the start of a line to 1 at its end.
    var position: Float { self == .center ? 0.5 : self == .trailing ? 1 : 0 }

    var justification: GtkJustification {
      self == .center ? GTK_JUSTIFY_CENTER : self == .trailing ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT
    }
  }
#endif
