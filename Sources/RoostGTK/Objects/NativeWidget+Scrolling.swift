#if GTK
  import CGTK
  import RoostViews

  extension NativeWidget {
    /// Scrolls the nearest scrolled window so that the widget is at an anchor or, with none, just in sight.
    func scrollIntoSight(at anchor: UnitPoint?) {
      var bounds = graphene_rect_t()
      guard let parent = gtk_widget_get_parent(pointer),
        let scroller = gtk_widget_get_ancestor(parent, gtk_scrolled_window_get_type()),
        gtk_widget_compute_bounds(pointer, scroller, &bounds) != 0
      else { return }
      func scroll(_ adjustment: UnsafeMutablePointer<GtkAdjustment>, start: Float, length: Float, part: Double?) {
        let spare: Double = gtk_adjustment_get_page_size(adjustment) - Double(length)
        let place: Double = part.map { spare * $0 } ?? max(min(Double(start), spare), 0)
        gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + Double(start) - place)
      }
      scroll(
        gtk_scrolled_window_get_hadjustment(OpaquePointer(scroller)), start: bounds.origin.x, length: bounds.size.width,
        part: anchor.map { Double($0.x) })
      scroll(
        gtk_scrolled_window_get_vadjustment(OpaquePointer(scroller)), start: bounds.origin.y,
        length: bounds.size.height,
        part: anchor.map { Double($0.y) })
    }
  }
#endif
