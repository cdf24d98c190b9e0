#if GTK
  import CGTK

  extension Symbol {
    /// Draws the symbol as large as fits, in the middle of the canvas.
    @MainActor
    func draw(on canvas: Canvas, color: GdkRGBA) {
      let side: Int = min(canvas.size.width, canvas.size.height)
      guard side > 0 else { return }
      var corner: graphene_point_t = graphene_point_t(
        x: Float((canvas.size.width - side) / 2), y: Float((canvas.size.height - side) / 2))
      gtk_snapshot_save(canvas.snapshot)
      defer { gtk_snapshot_restore(canvas.snapshot) }
      gtk_snapshot_translate(canvas.snapshot, &corner)

      switch self {
      case .drawn(let drawing):
        drawing.draw(into: canvas.snapshot, side: side, color: color)
      case .themed(let name):
        let theme: OpaquePointer = gtk_icon_theme_get_for_display(gtk_widget_get_display(canvas.widget))
        guard gtk_icon_theme_has_icon(theme, name) != 0 else {
          return Drawing(glyph: .unknown).draw(into: canvas.snapshot, side: side, color: color)
        }
        let icon = Object(
          taking: gtk_icon_theme_lookup_icon(
            theme, name, nil, Int32(side), gtk_widget_get_scale_factor(canvas.widget),
            gtk_widget_get_direction(canvas.widget), .init(0)))
        // The colours are those of the foreground, of errors, of warnings and of success.
        let colors: [GdkRGBA] = Array(repeating: color, count: 4)
        gtk_symbolic_paintable_snapshot_symbolic(icon.opaque, canvas.snapshot, Double(side), Double(side), colors, 4)
      }
    }
  }

  extension Symbol.Drawing {
    fileprivate func draw(into snapshot: OpaquePointer, side: Int, color: GdkRGBA) {
      var bounds: graphene_rect_t = Size(width: side, height: side).bounds
      let cairo: OpaquePointer = gtk_snapshot_append_cairo(snapshot, &bounds)
      defer { cairo_destroy(cairo) }
      cairo_scale(cairo, Double(side) / 16, Double(side) / 16)
      // Drawn as a mask, so that what is cut out shows the background and overlaps don't darken a faint colour.
      cairo_push_group(cairo)
      draw(in: cairo)
      let mask: OpaquePointer = cairo_pop_group(cairo)
      defer { cairo_pattern_destroy(mask) }
      cairo_set_source_rgba(cairo, Double(color.red), Double(color.green), Double(color.blue), Double(color.alpha))
      cairo_mask(cairo, mask)
    }

    private func draw(in cairo: OpaquePointer) {
      cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND)
      cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND)
      if let enclosure {
        draw(enclosure, isFilled: isFilled, in: cairo)
        draw(glyph, isFilled: true, scale: 0.5, isCutOut: isFilled, in: cairo)
      } else {
        draw(glyph, isFilled: isFilled, in: cairo)
      }
      if isSlashed { draw(Glyph(lines: "M 1.5 1.5 14.5 14.5"), isFilled: false, in: cairo) }
      if let badge {
        cairo_translate(cairo, 4.5, 4.3)
        draw(Glyph(body: "O 8 8 4.2"), isFilled: true, isCutOut: true, in: cairo)
        draw(badge, isFilled: true, scale: 0.45, in: cairo)
      }
    }

    private func draw(
      _ glyph: Glyph, isFilled: Bool, scale: Double = 1, isCutOut: Bool = false, in cairo: OpaquePointer
    ) {
      cairo_save(cairo)
      defer { cairo_restore(cairo) }
      cairo_translate(cairo, 8 - 8 * scale, 8 - 8 * scale)
      cairo_scale(cairo, scale, scale)
      cairo_set_line_width(cairo, 1.4 / scale)
      cairo_set_operator(cairo, isCutOut ? CAIRO_OPERATOR_CLEAR : CAIRO_OPERATOR_OVER)
      glyph.body.trace(in: cairo)
      if isFilled { cairo_fill_preserve(cairo) }
      cairo_stroke(cairo)
      if isFilled { cairo_set_operator(cairo, CAIRO_OPERATOR_XOR) }
      glyph.lines.trace(in: cairo)
      cairo_stroke(cairo)
    }
  }
#endif
