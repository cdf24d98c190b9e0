#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// How a ``Container`` sizes and places its children. As everywhere in GTK, heights follow from widths.
  @MainActor
  protocol Arrangement {
    func width(of children: [Child]) -> Extent
    /// With no width, the height that the children have when they are as wide as they like.
    func height(of children: [Child], width: Int?) -> Extent
    /// A frame for each child, as in left-to-right text.
    func frames(of children: [Child], in size: Size) -> [Rectangle]
    func expands(_ children: [Child], along axis: Axis) -> Bool
    /// The width for each unit of height, if it keeps to one.
    func ratio(of children: [Child]) -> Double?
  }

  extension Arrangement {
    func ratio(of children: [Child]) -> Double? { nil }

    func expands(_ children: [Child], along axis: Axis) -> Bool {
      children.contains { $0.expands(along: axis) }
    }
  }

  /// The least length that a widget needs, and the length that it would like.
  struct Extent {
    var minimum: Int = 0
    var natural: Int = 0

    static func + (left: Extent, right: Extent) -> Extent {
      Extent(minimum: left.minimum + right.minimum, natural: left.natural + right.natural)
    }

    static func + (left: Extent, right: Int) -> Extent {
      left + Extent(minimum: right, natural: right)
    }

    static func largest(of extents: [Extent]) -> Extent {
      Extent(minimum: extents.map(\.minimum).max() ?? 0, natural: extents.map(\.natural).max() ?? 0)
    }

    /// The length taken of `room`, which is overrun if it is too small.
    func length(in room: Int, expands: Bool) -> Int {
      max(minimum, expands ? room : min(room, natural))
    }
  }

  struct Size: Equatable {
    var width: Int
    var height: Int

    var bounds: graphene_rect_t {
      graphene_rect_t(origin: graphene_point_t(), size: graphene_size_t(width: Float(width), height: Float(height)))
    }
  }

  struct Rectangle {
    var x: Int = 0
    var y: Int = 0
    var size: Size
  }

  /// Where a child lies in room that is larger than it.
  enum Anchor {
    case start, center, end, fill

    init(_ alignment: HorizontalAlignment) {
      self = alignment == .leading ? .start : alignment == .center ? .center : .end
    }

    init(_ alignment: VerticalAlignment) {
      switch alignment {
      case .top, .firstTextBaseline: self = .start
      case .bottom, .lastTextBaseline: self = .end
      default: self = .center
      }
    }

    func offset(of length: Int, in room: Int) -> Int {
      switch self {
      case .start, .fill: 0
      case .center: (room - length) / 2
      case .end: room - length
      }
    }
  }

  /// A widget that is being laid out.
  @MainActor
  struct Child {
    let pointer: WidgetPointer

    var width: Extent { measure(GTK_ORIENTATION_HORIZONTAL, for: -1).extent }

    var isSpacer: Bool { gtk_widget_has_css_class(pointer, "spacer") != 0 }

    func height(width: Int?) -> Extent {
      measure(GTK_ORIENTATION_VERTICAL, for: width.map { max($0, self.width.minimum) } ?? -1).extent
    }

    func baseline(width: Int) -> Int? {
      measure(GTK_ORIENTATION_VERTICAL, for: width).baseline
    }

    func expands(along axis: Axis) -> Bool {
      gtk_widget_compute_expand(pointer, axis.orientation) != 0
    }

    func width(in room: Int, _ anchor: Anchor) -> Int {
      width.length(in: room, expands: anchor == .fill || expands(along: .horizontal))
    }

    func frame(in room: Rectangle, _ horizontal: Anchor, _ vertical: Anchor) -> Rectangle {
      let width: Int = width(in: room.size.width, horizontal)
      let height: Int = height(width: width)
        .length(in: room.size.height, expands: vertical == .fill || expands(along: .vertical))
      return Rectangle(
        x: room.x + horizontal.offset(of: width, in: room.size.width),
        y: room.y + vertical.offset(of: height, in: room.size.height), size: Size(width: width, height: height))
    }

    private func measure(_ orientation: GtkOrientation, for length: Int) -> (extent: Extent, baseline: Int?) {
      var (minimum, natural, baseline): (Int32, Int32, Int32) = (0, 0, -1)
      gtk_widget_measure(pointer, orientation, Int32(clamping: length), &minimum, &natural, nil, &baseline)
      return (Extent(minimum: Int(minimum), natural: Int(natural)), baseline < 0 ? nil : Int(baseline))
    }
  }

  extension Axis {
    var orientation: GtkOrientation { self == .horizontal ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL }
  }

  extension CGFloat {
    /// The nearest whole length that GTK can add up without overflow. An app's arithmetic may give any number.
    var pixels: Int { isNaN ? 0 : Int(Swift.min(Swift.max(self, -1e6), 1e6).rounded()) }
  }
#endif
