#if GTK
  import Foundation
  import RoostViews

  /// A child that gets the length that it would like along some axes, whatever room there is.
  struct Natural: Arrangement {
    var axes: Axis.Set

    func width(of children: [Child]) -> Extent {
      fix(Pile().width(of: children), if: .horizontal)
    }

    func height(of children: [Child], width: Int?) -> Extent {
      fix(Pile().height(of: children, width: width), if: .vertical)
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      Pile().frames(of: children, in: size)
    }

    func expands(_ children: [Child], along axis: Axis) -> Bool {
      !axes.contains(axis == .horizontal ? .horizontal : .vertical) && Pile().expands(children, along: axis)
    }

    private func fix(_ extent: Extent, if axis: Axis.Set) -> Extent {
      axes.contains(axis) ? Extent() + extent.natural : extent
    }
  }

  /// Content that takes the width that there is, and would like a height in proportion.
  struct Proportional: Arrangement {
    var ratio: Double
    var naturalWidth: Int = 0

    func width(of children: [Child]) -> Extent {
      .largest(of: [Pile().width(of: children), Extent(natural: naturalWidth)])
    }

    func height(of children: [Child], width: Int?) -> Extent {
      let least: Int = Pile().height(of: children, width: width).minimum
      let width: Int = width ?? self.width(of: children).natural
      return Extent(minimum: least, natural: max(least, CGFloat(Double(width) / ratio).pixels))
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      let width: Int = min(size.width, CGFloat(Double(size.height) * ratio).pixels)
      let room = Size(width: width, height: CGFloat(Double(width) / ratio).pixels)
      return children.map {
        $0.frame(
          in: Rectangle(x: (size.width - width) / 2, y: (size.height - room.height) / 2, size: room), .fill, .fill)
      }
    }

    func expands(_ children: [Child], along axis: Axis) -> Bool { axis == .horizontal }

    func ratio(of children: [Child]) -> Double? { ratio }
  }

  /// A child that asks for no width, and overruns any that is too small.
  struct Yielding: Arrangement {
    func width(of children: [Child]) -> Extent { Extent(natural: Pile().width(of: children).natural) }
    func height(of children: [Child], width: Int?) -> Extent { Pile().height(of: children, width: width) }
    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      Pile(horizontal: .fill).frames(of: children, in: size)
    }
  }

  /// A child whose middle is at a point of all the room that there is.
  struct Pin: Arrangement {
    var x: Int
    var y: Int

    func width(of children: [Child]) -> Extent { Extent(natural: 10) }
    func height(of children: [Child], width: Int?) -> Extent { Extent(natural: 10) }
    func expands(_ children: [Child], along axis: Axis) -> Bool { true }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      children.map {
        $0.frame(in: Rectangle(x: x - size.width / 2, y: y - size.height / 2, size: size), .center, .center)
      }
    }
  }
#endif
