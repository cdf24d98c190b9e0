#if GTK
  import RoostViews

  /// Children on top of one another, or a single child in its room.
  struct Pile: Arrangement {
    var horizontal: Anchor = .fill
    var vertical: Anchor = .fill
    /// The one child that sets the size. With nil, they all do.
    var leader: Int?

    static let centered: Pile = Pile(horizontal: .center, vertical: .center)

    func width(of children: [Child]) -> Extent {
      .largest(of: sizing(children).map(\.width))
    }

    func height(of children: [Child], width: Int?) -> Extent {
      .largest(of: sizing(children).map { child in child.height(width: width.map { child.width(in: $0, horizontal) }) })
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      children.enumerated().map { index, child in
        index == leader
          ? child.frame(in: Rectangle(size: size), .fill, .fill)
          : child.frame(in: Rectangle(size: size), horizontal, vertical)
      }
    }

    func expands(_ children: [Child], along axis: Axis) -> Bool {
      sizing(children).contains { $0.expands(along: axis) }
    }

    func ratio(of children: [Child]) -> Double? {
      sizing(children).count == 1 ? Container.ratio(of: sizing(children)[0].pointer) : nil
    }

    private func sizing(_ children: [Child]) -> [Child] {
      leader.map { Array(children.dropFirst($0).prefix(1)) } ?? children
    }
  }

  extension Pile {
    init(_ alignment: Alignment, leader: Int? = nil) {
      self.init(horizontal: Anchor(alignment.horizontal), vertical: Anchor(alignment.vertical), leader: leader)
    }
  }

  /// A child with room around it.
  struct Inset: Arrangement {
    var insets: EdgeInsets

    private var across: Int { insets.leading.pixels + insets.trailing.pixels }
    private var down: Int { insets.top.pixels + insets.bottom.pixels }

    func width(of children: [Child]) -> Extent {
      Pile().width(of: children) + across
    }

    func height(of children: [Child], width: Int?) -> Extent {
      Pile().height(of: children, width: width.map { $0 - across }) + down
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      let inner = Size(width: size.width - across, height: size.height - down)
      return children.map {
        $0.frame(in: Rectangle(x: insets.leading.pixels, y: insets.top.pixels, size: inner), .fill, .fill)
      }
    }
  }

  /// Nothing to lay out, and a size of its own.
  struct Leaf: Arrangement {
    var width: Extent = Extent()
    var height: Extent = Extent()

    func width(of children: [Child]) -> Extent { width }

    func height(of children: [Child], width: Int?) -> Extent { height }

    /// Any children take the room that there is, and have no say in it.
    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      Pile(horizontal: .start, vertical: .start).frames(of: children, in: size)
    }
  }
#endif
