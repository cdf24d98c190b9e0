#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// A widget that lays out its children by an ``Arrangement``, and may draw around them.
  ///
  /// A node's widget only ever has a container for its parent, so it can move without the old parent being asked.
  final class Container: NativeWidget {
    /// What GTK's calls need, which they may make after the wrapper has gone.
    @MainActor
    private final class State {
      var arrangement: any Arrangement = Pile()
      var drawing: ((Canvas) -> Void)?
      var isSolid: Bool = true
      var transform: Effect.Transform?
      var didResize: ((Size) -> Void)?
    }

    private let state: State = State()

    init(
      _ arrangement: any Arrangement = Pile(), role: GtkAccessibleRole = GTK_ACCESSIBLE_ROLE_GROUP, classes: String...
    ) {
      super.init(taking: roost_widget_new(Self.type, role))
      state.arrangement = arrangement
      ObjectType.attach(state, to: raw)
      for name in classes { setClass(name) }
    }

    /// Whether a click that misses the children stops here, rather than going on to whatever lies behind.
    var isSolid: Bool {
      get { state.isSolid }
      set { state.isSolid = newValue }
    }

    func arrange(_ arrangement: any Arrangement) {
      state.arrangement = arrangement
      gtk_widget_queue_resize(pointer)
    }

    /// Takes over drawing, that of the children included. With nil, just the children are drawn.
    func draw(_ drawing: ((Canvas) -> Void)?) {
      state.drawing = drawing
      gtk_widget_queue_draw(pointer)
    }

    /// Moves, scales and turns the children, for drawing and for clicks alike.
    func transformChildren(by transform: Effect.Transform) {
      state.transform = transform
      gtk_widget_queue_allocate(pointer)
    }

    static func ratio(of widget: WidgetPointer) -> Double? {
      state(of: widget).arrangement.ratio(of: laidOutChildren(of: widget))
    }

    func onResize(_ handler: @escaping (Size) -> Void) {
      state.didResize = handler
    }

    func holds(_ child: NativeWidget) -> Bool {
      gtk_widget_get_parent(child.pointer) == pointer
    }

    /// Children that stay are not taken out meanwhile, so they keep the focus.
    func setChildren(_ children: [NativeWidget]) {
      let staying = Set<WidgetPointer>(children.map(\.pointer))
      for child in Self.children(of: pointer) where !staying.contains(child) && !Self.isPopover(child) {
        Self.takeOut(child)
      }
      var previous: WidgetPointer?
      for child in children.map(\.pointer) {
        let parent: WidgetPointer? = gtk_widget_get_parent(child)
        if parent != nil && parent != pointer { Self.takeOut(child) }
        if parent != pointer || gtk_widget_get_prev_sibling(child) != previous {
          gtk_widget_insert_after(child, pointer, previous)
        }
        previous = child
      }
    }

    static func children(of widget: WidgetPointer?) -> [WidgetPointer] {
      Array(
        sequence(state: gtk_widget_get_first_child(widget)) { (next: inout WidgetPointer?) in
          defer { next = next.flatMap { gtk_widget_get_next_sibling($0) } }
          return next
        })
    }

    private static func takeOut(_ child: WidgetPointer) {
      NativeWidget(sharing: child).suspendFocus()
      gtk_widget_unparent(child)
    }

    private static func isPopover(_ widget: WidgetPointer) -> Bool {
      g_type_check_instance_is_a(widget.address.assumingMemoryBound(to: GTypeInstance.self), gtk_popover_get_type())
        != 0
    }

    private static func laidOutChildren(of widget: WidgetPointer?) -> [Child] {
      children(of: widget).filter { gtk_widget_should_layout($0) != 0 }.map(Child.init)
    }

    private static func state(of widget: WidgetPointer?) -> State {
      ObjectType.state(of: widget) ?? State()
    }

    private static let type: GType = ObjectType.register("RoostContainer", parent: gtk_widget_get_type()) { raw, _ in
      Container.setUp(raw!.assumingMemoryBound(to: GtkWidgetClass.self))
    }

    private static func setUp(_ methods: UnsafeMutablePointer<GtkWidgetClass>) {
      gtk_widget_class_set_css_name(methods, "container")
      methods.pointee.get_request_mode = { _ in GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH }
      methods.pointee.measure = { widget, orientation, width, minimum, natural, _, _ in
        let arrangement: any Arrangement = Container.state(of: widget).arrangement
        let children: [Child] = Container.laidOutChildren(of: widget)
        let extent: Extent =
          orientation == GTK_ORIENTATION_HORIZONTAL
          ? arrangement.width(of: children) : arrangement.height(of: children, width: width < 0 ? nil : Int(width))
        minimum!.pointee = Int32(clamping: max(extent.minimum, 0))
        natural!.pointee = Int32(clamping: max(extent.minimum, extent.natural, 0))
      }
      methods.pointee.size_allocate = { widget, width, height, _ in
        Container.allocate(widget, size: Size(width: Int(width), height: Int(height)))
      }
      methods.pointee.compute_expand = { widget, horizontally, vertically in
        let arrangement: any Arrangement = Container.state(of: widget).arrangement
        let children: [Child] = Container.laidOutChildren(of: widget)
        horizontally!.pointee = arrangement.expands(children, along: .horizontal).gboolean
        vertically!.pointee = arrangement.expands(children, along: .vertical).gboolean
      }
      methods.pointee.contains = { widget, x, y in
        let base: UnsafeMutableRawPointer = g_type_class_peek(gtk_widget_get_type())
        guard Container.state(of: widget).isSolid else { return false.gboolean }
        return base.assumingMemoryBound(to: GtkWidgetClass.self).pointee.contains(widget, x, y)
      }
      methods.pointee.snapshot = { widget, snapshot in
        let canvas = Canvas(widget: widget!, snapshot: snapshot!)
        if let drawing = Container.state(of: widget).drawing { drawing(canvas) } else { canvas.drawChildren() }
      }
      methods.pointee.parent_class.dispose = { object in
        for child in Container.children(of: object!.address.assumingMemoryBound(to: GtkWidget.self)) {
          gtk_widget_unparent(child)
        }
        g_type_class_peek(gtk_widget_get_type()).assumingMemoryBound(to: GObjectClass.self).pointee.dispose(object)
      }
    }

    private static func allocate(_ widget: WidgetPointer?, size: Size) {
      let state: State = state(of: widget)
      let children: [Child] = laidOutChildren(of: widget)
      let isMirrored: Bool = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL
      for (child, frame) in zip(children, state.arrangement.frames(of: children, in: size)) {
        var allocation = GtkAllocation(
          x: Int32(clamping: isMirrored ? size.width - frame.x - frame.size.width : frame.x),
          y: Int32(clamping: frame.y), width: Int32(clamping: frame.size.width),
          height: Int32(clamping: frame.size.height))
        if let transform = state.transform {
          gtk_widget_allocate(child.pointer, allocation.width, allocation.height, -1, transform.made(for: size))
        } else {
          gtk_widget_size_allocate(child.pointer, &allocation, -1)
        }
      }
      // GTK leaves it to a parent that has no layout manager to place its popovers.
      for child in self.children(of: widget) where isPopover(child) {
        gtk_popover_present(child.address.assumingMemoryBound(to: GtkPopover.self))
      }
      state.didResize?(size)
    }
  }

  extension Effect.Transform {
    /// GTK takes over the result. It cannot draw or pick with a scale of zero.
    fileprivate func made(for size: Size) -> OpaquePointer? {
      func factor(_ scale: CGFloat) -> Float { scale.isFinite && abs(scale) > 0.001 ? Float(scale) : 0.001 }
      let (x, y): (CGFloat, CGFloat) = (anchor.x * CGFloat(size.width), anchor.y * CGFloat(size.height))
      var there = graphene_point_t(x: Float((x + offset.width).pixels), y: Float((y + offset.height).pixels))
      var back = graphene_point_t(x: Float(-x.pixels), y: Float(-y.pixels))
      let turned: OpaquePointer? = gsk_transform_rotate(
        gsk_transform_translate(nil, &there), degrees.isFinite ? Float(degrees) : 0)
      return gsk_transform_translate(gsk_transform_scale(turned, factor(scale.width), factor(scale.height)), &back)
    }
  }
#endif
