#if GTK
  import Foundation
  import RoostViews

  /// A child in a frame that has limits to its size.
  struct Bounds: Arrangement {
    var limits: Widget.Frame

    func width(of children: [Child]) -> Extent {
      fittedWidth(of: children).map { Extent(natural: $0) }
        ?? limit(pile.width(of: children), from: limits.minWidth, to: limits.maxWidth)
    }

    func expands(_ children: [Child], along axis: Axis) -> Bool {
      // With only its width set, a picture is as high as its proportions say.
      let isFitted: Bool = axis == .horizontal ? fittedWidth(of: children) != nil : pile.ratio(of: children) != nil
      return !isFitted && pile.expands(children, along: axis)
    }

    /// The width of content that keeps its proportions, where only the height is set.
    private func fittedWidth(of children: [Child]) -> Int? {
      guard limits.minWidth == nil, limits.maxWidth == nil, let height = limits.maxHeight, height.isFinite else {
        return nil
      }
      return pile.ratio(of: children).map { (height * CGFloat($0)).pixels }
    }

    func height(of children: [Child], width: Int?) -> Extent {
      let width: Int = width ?? self.width(of: children).natural
      return limit(pile.height(of: children, width: width), from: limits.minHeight, to: limits.maxHeight)
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      pile.frames(of: children, in: size)
    }

    private var pile: Pile { Pile(limits.alignment) }

    /// A frame with a finite maximum would like to reach it. One that is infinite expands instead.
    private func limit(_ extent: Extent, from lower: CGFloat?, to upper: CGFloat?) -> Extent {
      let most: Int? = upper.flatMap { $0.isFinite ? $0.pixels : nil }
      let least: Int = min(max(extent.minimum, lower?.pixels ?? 0), most ?? .max)
      return Extent(minimum: least, natural: max(least, most ?? extent.natural))
    }
  }

  /// A child in the middle of its room, and as wide as a line of text reads well.
  struct Column: Arrangement {
    var maximumWidth: Int

    func width(of children: [Child]) -> Extent {
      Pile().width(of: children)
    }

    func height(of children: [Child], width: Int?) -> Extent {
      Pile().height(of: children, width: width.map { min($0, maximumWidth) })
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      children.map {
        let width: Int = $0.width(in: min(size.width, maximumWidth), .fill)
        return Rectangle(x: (size.width - width) / 2, size: Size(width: width, height: size.height))
      }
    }
  }

  /// A dialog in the middle of the window: of a set width, and as tall as it likes, where there is room for that.
  struct Floating: Arrangement {
    var width: Int
    var minimumHeight: Int = 0

    func width(of children: [Child]) -> Extent {
      Pile().width(of: children)
    }

    func height(of children: [Child], width: Int?) -> Extent {
      Pile().height(of: children, width: min(width ?? .max, self.width))
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      children.map {
        let width: Int = $0.width(in: min(size.width, self.width), .fill)
        var extent: Extent = $0.height(width: width)
        extent.natural = max(extent.natural, minimumHeight)
        let height: Int = extent.length(in: size.height, expands: false)
        return Rectangle(
          x: (size.width - width) / 2, y: (size.height - height) / 2, size: Size(width: width, height: height))
      }
    }
  }
#endif
