#if GTK
  import CGTK
  import RoostViews

  /// The nodes that are no more than an arrangement or a drawing.
  final class GroupPeer: ContainerPeer {
    override func update(_ data: Widget) {
      container.isSolid = false
      switch data {
      case .stack(nil, let alignment, _):
        container.arrange(Pile(alignment))
      case .stack(.vertical, let alignment, let spacing):
        container.arrange(Line(axis: .vertical, spacing: spacing.pixels, anchor: Anchor(alignment.horizontal)))
      case .stack(.horizontal, let alignment, let spacing):
        let onBaseline: Bool = [.firstTextBaseline, .lastTextBaseline].contains(alignment.vertical)
        container.arrange(
          Line(
            axis: .horizontal, spacing: spacing.pixels, anchor: Anchor(alignment.vertical), alignsBaselines: onBaseline)
        )
      case .grid(let columns, let minimumWidth, let spacing):
        container.arrange(Cells(columns: columns, minimumWidth: minimumWidth.pixels, spacing: spacing.pixels))
      case .toolbarItem(let placement):
        container.arrange(
          Line(axis: .horizontal, spacing: 6, canBeSqueezed: [.principal, .bottom].contains(placement)))
      case .labeled(let isInRow):
        container.arrange(Line(axis: .horizontal, spacing: 8, setsLastApart: true))
        container.expand(horizontally: isInRow ? true : nil, vertically: nil)
        container.setClass("labeled")
      case .spacer(let axis, let minimum):
        let length: Extent = Extent() + minimum.pixels
        container.arrange(
          Leaf(width: axis == .vertical ? Extent() : length, height: axis == .horizontal ? Extent() : length))
        container.expand(horizontally: axis != .vertical, vertically: axis != .horizontal)
        container.setClass("spacer")
      case .shape(let outline, let fill, let stroke):
        container.arrange(Leaf(width: Extent(natural: 10), height: Extent(natural: 10)))
        container.expand(horizontally: true, vertically: true)
        container.isSolid = fill?.opacity ?? 0 > 0
        container.draw { canvas in
          if let fill { canvas.fill(outline, with: fill) }
          if let stroke { canvas.stroke(outline, with: stroke) }
        }
      default:
        break
      }
    }
  }

  /// An icon beside a title, or one of the two.
  final class LabelPeer: ContainerPeer {
    private var parts: Widget.LabelParts = .both

    init() {
      super.init(Container(Line(axis: .horizontal, spacing: 8)))
    }

    override var name: String? { parts == .icon ? node?.plainText : nil }

    override func update(_ data: Widget) {
      guard case .label(let parts) = data else { return }
      self.parts = parts
      updateChildren(node?.children ?? [])
    }

    override func updateChildren(_ children: [Node]) {
      let widgets: [NativeWidget] = adopt(children)
      container.setChildren(parts == .both ? widgets : parts == .icon ? Array(widgets.prefix(1)) : widgets.suffix(1))
    }

    override func textDidChange() {
      if parts == .icon { updateName() }
      super.textDidChange()
    }
  }

  final class DividerPeer: Peer {
    init() {
      super.init(NativeWidget(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL)))
    }

    override func update(_ data: Widget) {
      guard case .divider(let axis) = data else { return }
      gtk_orientable_set_orientation(widget.opaque, axis.orientation)
      widget.expand(horizontally: axis == .horizontal, vertically: axis == .vertical)
    }
  }

  final class ProgressPeer: ContainerPeer {
    private let bar: NativeWidget = NativeWidget(gtk_progress_bar_new())
    private let spinner: NativeWidget = NativeWidget(gtk_spinner_new())

    override func update(_ data: Widget) {
      guard case .progress(let fraction) = data else { return }
      bar.expand(horizontally: true, vertically: false)
      gtk_progress_bar_set_fraction(bar.opaque, Double(fraction?.unit ?? 0))
      gtk_spinner_set_spinning(spinner.opaque, (fraction == nil).gboolean)
      container.style(tint: node?.tint) {
        "progress { background: \($0); border-color: \($0); } spinner { color: \($0); }"
      }
      container.setChildren([fraction == nil ? spinner : bar])
    }

    override func updateChildren(_ children: [Node]) {}
  }
#endif
