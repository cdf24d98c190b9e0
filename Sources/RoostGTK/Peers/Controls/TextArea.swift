#if GTK
  import CGTK
  import RoostViews

  /// A text view that scrolls, with a prompt that shows while it is empty.
  @MainActor
  final class TextArea {
    private static let lineHeight: Int = 18
    private static let margin: Int32 = 6

    let frame: Container = Container(Pile(horizontal: .start, vertical: .start, leader: 0), classes: "area")
    let view: NativeWidget = NativeWidget(gtk_text_view_new())
    let buffer: Object
    private let label: NativeWidget = NativeWidget(gtk_label_new(nil), classes: "prompt")

    var prompt: String = "" {
      didSet { gtk_label_set_text(label.opaque, prompt.displayable) }
    }

    /// - Parameter lines: How many it grows between. With nil, it takes the room that there is.
    init(lines: ClosedRange<Int>?) {
      buffer = Object(sharing: gtk_text_view_get_buffer(view.cast()))
      gtk_text_view_set_wrap_mode(view.cast(), GTK_WRAP_WORD_CHAR)
      gtk_text_view_set_accepts_tab(view.cast(), false.gboolean)
      for set in [gtk_text_view_set_top_margin, gtk_text_view_set_bottom_margin] { set(view.cast(), Self.margin) }
      for set in [gtk_text_view_set_left_margin, gtk_text_view_set_right_margin] { set(view.cast(), Self.margin + 2) }
      func height(ofLines count: Int) -> Int32 { Int32(min(count, 1000) * Self.lineHeight) + 2 * Self.margin }
      let scroller = NativeWidget(gtk_scrolled_window_new())
      // A scroll bar would not let it be as low as one line.
      if lines != nil { gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_EXTERNAL, GTK_POLICY_EXTERNAL) }
      gtk_scrolled_window_set_min_content_height(scroller.opaque, height(ofLines: lines?.lowerBound ?? 3))
      gtk_scrolled_window_set_max_content_height(scroller.opaque, height(ofLines: lines?.upperBound ?? 20))
      gtk_scrolled_window_set_propagate_natural_height(scroller.opaque, true.gboolean)
      gtk_scrolled_window_set_child(scroller.opaque, view.pointer)
      scroller.expand(horizontally: true, vertically: lines == nil)

      gtk_label_set_ellipsize(label.opaque, PANGO_ELLIPSIZE_END)
      gtk_widget_set_margin_start(label.pointer, Self.margin + 2)
      gtk_widget_set_margin_top(label.pointer, Self.margin)
      gtk_widget_set_can_target(label.pointer, false.gboolean)
      buffer.on("changed") { [unowned self] in label.isVisible = gtk_text_buffer_get_char_count(buffer.cast()) == 0 }
      frame.setChildren([scroller, label])
    }
  }
#endif
