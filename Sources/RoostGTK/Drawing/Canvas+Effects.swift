#if GTK
  import CGTK
  import Foundation
  import RoostViews

  extension Canvas {
    func apply(_ filter: Effect.Filter, _ draw: () -> Void) {
      switch filter {
      case .blur(let radius): gtk_snapshot_push_blur(snapshot, Double(max((radius * 2).pixels, 0)))
      case .levels(let scale, let offset):
        mixColors(by: { $0 == $1 ? Float(scale) : 0 }, adding: Array(repeating: Float(offset), count: 3))
      case .saturation(let amount):
        let luminance: [Double] = [0.2126, 0.7152, 0.0722]
        mixColors(by: { Float(luminance[$0] * (1 - amount) + ($0 == $1 ? amount : 0)) }, adding: [0, 0, 0])
      }
      draw()
      gtk_snapshot_pop(snapshot)
    }

    /// Draws a picture in the middle, as large as fits or else so that it covers the widget.
    ///
    /// - Parameter color: If given, it replaces the picture's own.
    func draw(_ texture: Object, ofSize natural: Size, covering: Bool, in color: GdkRGBA?) {
      let factors: [Float] = [Float(size.width) / Float(natural.width), Float(size.height) / Float(natural.height)]
      let factor: Float = (covering ? factors.max() : factors.min()) ?? 1
      var (own, frame): (graphene_rect_t, graphene_rect_t) = (size.bounds, size.bounds)
      graphene_rect_inset(
        &frame, (Float(size.width) - Float(natural.width) * factor) / 2,
        (Float(size.height) - Float(natural.height) * factor) / 2)
      gtk_snapshot_push_clip(snapshot, &own)
      if let color { mixColors(by: { _, _ in 0 }, adding: [color.red, color.green, color.blue]) }
      gtk_snapshot_append_texture(snapshot, texture.opaque, &frame)
      if color != nil { gtk_snapshot_pop(snapshot) }
      gtk_snapshot_pop(snapshot)
    }

    func drawFirstChildThroughSecond() {
      let children: [WidgetPointer] = Container.children(of: widget)
      guard let first = children.first, let mask = children.dropFirst().first else { return drawChildren() }
      through(
        margin: 0, { cairo in render(in: cairo) { gtk_widget_snapshot_child(widget, mask, $0.snapshot) } },
        { gtk_widget_snapshot_child(widget, first, $0.snapshot) })
    }

    /// Draws something only where a mask is opaque. GTK has no node for that before 4.10, so Cairo does it.
    ///
    /// - Parameter margin: How far beyond the widget either may reach.
    func through(margin: Float, _ mask: (Cairo) -> Void, _ draw: (Canvas) -> Void) {
      var bounds: graphene_rect_t = size.bounds
      graphene_rect_inset(&bounds, -margin, -margin)
      let cairo = Cairo(pointer: gtk_snapshot_append_cairo(snapshot, &bounds))
      defer { cairo_destroy(cairo.pointer) }
      cairo_push_group(cairo.pointer)
      mask(cairo)
      let pattern: OpaquePointer = cairo_pop_group(cairo.pointer)
      defer { cairo_pattern_destroy(pattern) }
      cairo_push_group(cairo.pointer)
      render(in: cairo, draw)
      cairo_pop_group_to_source(cairo.pointer)
      cairo_mask(cairo.pointer, pattern)
    }

    /// Fills the widget, and a margin around it.
    func flood(with paint: Paint, margin: Float = 0) {
      var bounds: graphene_rect_t = size.bounds
      graphene_rect_inset(&bounds, -margin, -margin)
      guard case .gradient(let given, let spread) = paint.base, given.count > 1 else {
        var color: GdkRGBA = paint.color(for: widget)
        return gtk_snapshot_append_color(snapshot, &color, &bounds)
      }
      let stops: [GskColorStop] = given.map {
        GskColorStop(offset: $0.location.unit, color: $0.paint.faded(to: paint.opacity).color(for: widget))
      }
      func point(_ x: Double, _ y: Double) -> graphene_point_t {
        graphene_point_t(
          x: x.isFinite ? Float(x) * Float(size.width) : 0, y: y.isFinite ? Float(y) * Float(size.height) : 0)
      }
      switch spread {
      case .linear(let angle):
        let (x, y): (Double, Double) = (sin(angle * .pi / 180), -cos(angle * .pi / 180))
        let reach: Double = (abs(x) * Double(size.width) + abs(y) * Double(size.height)) / 2
        let (across, down): (Double, Double) = (x * reach / Double(size.width), y * reach / Double(size.height))
        var (start, end): (graphene_point_t, graphene_point_t) = (
          point(0.5 - across, 0.5 - down), point(0.5 + across, 0.5 + down)
        )
        gtk_snapshot_append_linear_gradient(snapshot, &bounds, &start, &end, stops, gsize(stops.count))
      case .radial(let x, let y, let from, let to):
        var center: graphene_point_t = point(x, y)
        let radius = Float(max(CGFloat(to).pixels, 1))
        gtk_snapshot_append_radial_gradient(
          snapshot, &bounds, &center, radius, radius, min((from / Double(radius)).unit, 0.99), 1, stops,
          gsize(stops.count))
      case .angular(let x, let y, let angle):
        var center: graphene_point_t = point(x, y)
        gtk_snapshot_append_conic_gradient(
          snapshot, &bounds, &center, Float(CGFloat(angle).pixels), stops, gsize(stops.count))
      }
    }

    private func render(in cairo: Cairo, _ draw: (Canvas) -> Void) {
      let inner = Canvas(widget: widget, snapshot: gtk_snapshot_new())
      draw(inner)
      guard let node = gtk_snapshot_free_to_node(inner.snapshot) else { return }
      gsk_render_node_draw(node, cairo.pointer)
      gsk_render_node_unref(node)
    }

    /// Changes red, green and blue until the next pop, and leaves opacity as it is.
    private func mixColors(by factor: (_ from: Int, _ to: Int) -> Float, adding offsets: [Float]) {
      let cells: [Float] = (0..<16).map { $0 / 4 == 3 || $0 % 4 == 3 ? ($0 == 15 ? 1 : 0) : factor($0 / 4, $0 % 4) }
      var (matrix, offset): (graphene_matrix_t, graphene_vec4_t) = (graphene_matrix_t(), graphene_vec4_t())
      graphene_matrix_init_from_float(&matrix, cells)
      graphene_vec4_init_from_float(&offset, offsets + [0])
      gtk_snapshot_push_color_matrix(snapshot, &matrix, &offset)
    }
  }
#endif
