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
      clip(to: outline) {
        var bounds: graphene_rect_t = size.bounds
        if case .gradient(let paints, let angle) = paint.base, paints.count > 1, angle.isFinite {
          gtk_snapshot_push_opacity(snapshot, Double(paint.opacity.unit))
          fillGradient(paints, degrees: angle)
          gtk_snapshot_pop(snapshot)
        } else {
          var color: GdkRGBA = paint.color(for: widget)
          gtk_snapshot_append_color(snapshot, &color, &bounds)
        }
      }
    }

    func stroke(_ outline: Outline, with stroke: Stroke) {
      var shape: GskRoundedRect = shape(of: outline)
      let widths: [Float] = Array(repeating: Float(max(stroke.width.pixels, stroke.width > 0 ? 1 : 0)), count: 4)
      gtk_snapshot_append_border(snapshot, &shape, widths, Array(repeating: stroke.paint.color(for: widget), count: 4))
    }

    func clip(to outline: Outline, _ draw: () -> Void) {
      var shape: GskRoundedRect = shape(of: outline)
      gtk_snapshot_push_rounded_clip(snapshot, &shape)
      draw()
      gtk_snapshot_pop(snapshot)
    }

    func castShadow(_ paint: Paint, radius: CGFloat, x: CGFloat, y: CGFloat, _ draw: () -> Void) {
      var shadow = GskShadow(
        color: paint.color(for: widget), dx: Float(x.pixels), dy: Float(y.pixels), radius: Float(max(radius.pixels, 0)))
      gtk_snapshot_push_shadow(snapshot, &shadow, 1)
      draw()
      gtk_snapshot_pop(snapshot)
    }

    private func fillGradient(_ paints: [Paint], degrees: Double) {
      var bounds: graphene_rect_t = size.bounds
      let (x, y): (Float, Float) = (Float(sin(degrees * .pi / 180)), Float(-cos(degrees * .pi / 180)))
      let (width, height): (Float, Float) = (bounds.size.width / 2, bounds.size.height / 2)
      let reach: Float = abs(x) * width + abs(y) * height
      var start: graphene_point_t = graphene_point_t(x: width - x * reach, y: height - y * reach)
      var end: graphene_point_t = graphene_point_t(x: width + x * reach, y: height + y * reach)
      let stops: [GskColorStop] = paints.enumerated().map {
        GskColorStop(offset: Float($0) / Float(paints.count - 1), color: $1.color(for: widget))
      }
      gtk_snapshot_append_linear_gradient(snapshot, &bounds, &start, &end, stops, gsize(stops.count))
    }

    private func shape(of outline: Outline) -> GskRoundedRect {
      var bounds: graphene_rect_t = size.bounds
      let side: Float = min(bounds.size.width, bounds.size.height)
      var corner: graphene_size_t = graphene_size_t(width: side / 2, height: side / 2)
      switch outline {
      case .rectangle(let cornerRadius):
        let radius: Float = min(side / 2, Float(max(cornerRadius.pixels, 0)))
        corner = graphene_size_t(width: radius, height: radius)
      case .capsule:
        break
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
