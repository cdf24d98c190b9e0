#if GTK
  import CGTK
  import Foundation
  import RoostViews

  /// Draws the paths that GTK has no nodes for.
  struct Cairo {
    let pointer: OpaquePointer

    func fill(_ path: Path) {
      trace(path)
      cairo_fill(pointer)
    }

    func stroke(_ path: Path, as style: StrokeStyle) {
      trace(path)
      cairo_set_line_width(pointer, style.lineWidth)
      cairo_set_line_cap(pointer, cairo_line_cap_t(UInt32(style.lineCap.rawValue)))
      cairo_set_line_join(pointer, cairo_line_join_t(UInt32(style.lineJoin.rawValue)))
      if style.dash.allSatisfy({ $0 >= 0 }), style.dash.contains(where: { $0 > 0 }) {
        cairo_set_dash(pointer, style.dash.map { Double($0) }, Int32(style.dash.count), style.dashPhase)
      }
      cairo_stroke(pointer)
    }

    private func trace(_ path: Path) {
      for stretch in path.stretches {
        cairo_new_sub_path(pointer)
        for point in stretch.points where point.x.isFinite && point.y.isFinite {
          cairo_line_to(pointer, point.x, point.y)
        }
        if stretch.isClosed { cairo_close_path(pointer) }
      }
    }
  }

  extension Outline {
    func path(in size: Size) -> Path {
      let rect = CGRect(x: 0, y: 0, width: size.width, height: size.height)
      return switch self {
      case .rectangle(let radius): Path(roundedRect: rect, cornerRadius: radius)
      case .capsule: Capsule().path(in: rect)
      case .circle: Circle().path(in: rect)
      case .ellipse: Path(ellipseIn: rect)
      case .custom(let figure): figure.path(in: rect)
      }
    }
  }
#endif
