#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// A widget that is being drawn. Shapes cover the whole of it.
  @MainActor
  struct Canvas {
    let widget: WidgetPointer
    let snapshot: OpaquePointer

    var size: Size { Size(width: Int(gtk_widget_get_width(widget)), height: Int(gtk_widget_get_height(widget))) }

    /// The colour of text in the widget.
    var foreground: GdkRGBA {
      var color = GdkRGBA()
      gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color)
      return color
    }

    func drawChildren() {
      for child in Container.children(of: widget) { gtk_widget_snapshot_child(widget, child, snapshot) }
    }

    func fill(_ outline: Outline, with paint: Paint) {
      clip(to: outline) { $0.flood(with: paint) }
    }

    func stroke(_ outline: Outline, with stroke: Stroke) {
      let width = Float(max(stroke.style.lineWidth.pixels, stroke.style.lineWidth > 0 ? 1 : 0))
      guard var shape = shape(of: outline), stroke.style.dash.isEmpty, !stroke.paint.isGradient else {
        // The line straddles the edge, and so reaches beyond the widget.
        return through(
          margin: width, { $0.stroke(outline.path(in: size), as: stroke.style) },
          { $0.flood(with: stroke.paint, margin: width) })
      }
      gtk_snapshot_append_border(
        snapshot, &shape, Array(repeating: width, count: 4), Array(repeating: stroke.paint.color(for: widget), count: 4)
      )
    }

    func clip(to outline: Outline, _ draw: (Canvas) -> Void) {
      guard var shape = shape(of: outline) else { return through(margin: 0, { $0.fill(outline.path(in: size)) }, draw) }
      gtk_snapshot_push_rounded_clip(snapshot, &shape)
      draw(self)
      gtk_snapshot_pop(snapshot)
    }

    func castShadow(_ paint: Paint, radius: CGFloat, x: CGFloat, y: CGFloat, _ draw: () -> Void) {
      var shadow = GskShadow(
        color: paint.color(for: widget), dx: Float(x.pixels), dy: Float(y.pixels), radius: Float(max(radius.pixels, 0)))
      gtk_snapshot_push_shadow(snapshot, &shadow, 1)
      draw()
      gtk_snapshot_pop(snapshot)
    }

    private func shape(of outline: Outline) -> GskRoundedRect? {
      var bounds: graphene_rect_t = size.bounds
      let side: Float = min(bounds.size.width, bounds.size.height)
      var corner: graphene_size_t = graphene_size_t(width: side / 2, height: side / 2)
      switch outline {
      case .rectangle(let cornerRadius):
        let radius: Float = min(side / 2, Float(max(cornerRadius.pixels, 0)))
        corner = graphene_size_t(width: radius, height: radius)
      case .capsule:
        break
      case .custom:
        return nil
      case .ellipse:
        corner = graphene_size_t(width: bounds.size.width / 2, height: bounds.size.height / 2)
      case .circle:
        let origin: graphene_point_t = graphene_point_t(
          x: (bounds.size.width - side) / 2, y: (bounds.size.height - side) / 2)
        bounds = graphene_rect_t(origin: origin, size: graphene_size_t(width: side, height: side))
      }
      return GskRoundedRect(bounds: bounds, corner: (corner, corner, corner, corner))
    }
  }
#endif
