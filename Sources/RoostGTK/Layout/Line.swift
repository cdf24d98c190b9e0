#if GTK
  import CGTK
  import RoostViews

  /// Children side by side, or one above another.
  ///
  /// Each gets its minimum, then as much as there is towards its natural length. Those that expand share the rest, and
  /// side by side they are equally wide as far as their minimums allow.
  struct Line: Arrangement {
    var axis: Axis
    var spacing: Int = 0
    /// Where the children lie across the line.
    var anchor: Anchor = .center
    var alignsBaselines: Bool = false
    /// Whether room that no child takes goes before the last one, rather than after it.
    var setsLastApart: Bool = false
    var canBeSqueezed: Bool = true

    func width(of children: [Child]) -> Extent {
      let width: Extent = axis == .horizontal ? total(children.map(\.width)) : .largest(of: children.map(\.width))
      return canBeSqueezed ? width : Extent() + width.natural
    }

    func height(of children: [Child], width: Int?) -> Extent {
      if axis == .vertical {
        return total(children.map { child in child.height(width: width.map { child.width(in: $0, anchor) }) })
      }
      let widths: [Int] = share(width ?? self.width(of: children).natural, among: children, children.map(\.width))
      let drops: [Int?] = drops(of: children, widths: widths)
      return .largest(of: children.indices.map { children[$0].height(width: widths[$0]) + (drops[$0] ?? 0) })
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      let extents: [Extent] = children.map {
        axis == .horizontal ? $0.width : $0.height(width: $0.width(in: size.width, anchor))
      }
      let length: Int = axis == .horizontal ? size.width : size.height
      let lengths: [Int] = share(length, among: children, extents)
      let drops: [Int?] = drops(of: children, widths: lengths)
      var position: Int = 0
      return children.indices.map { index in
        defer { position += lengths[index] + spacing }
        if setsLastApart && index > 0 && index == children.count - 1 {
          position = max(position, length - lengths[index])
        }
        if axis == .vertical {
          let room = Rectangle(y: position, size: Size(width: size.width, height: lengths[index]))
          return children[index].frame(in: room, anchor, .fill)
        }
        let room = Rectangle(x: position, size: Size(width: lengths[index], height: size.height))
        var frame: Rectangle = children[index].frame(in: room, .fill, anchor)
        frame.y = drops[index] ?? frame.y
        return frame
      }
    }

    private func total(_ extents: [Extent]) -> Extent {
      extents.reduce(Extent(), +) + spacing * max(extents.count - 1, 0)
    }

    private func share(_ room: Int, among children: [Child], _ extents: [Extent]) -> [Int] {
      guard !children.isEmpty else { return [] }
      var requests: [GtkRequestedSize] = extents.map {
        GtkRequestedSize(data: nil, minimum_size: Int32($0.minimum), natural_size: Int32($0.natural))
      }
      let spare = Int32(clamping: max(room - total(extents).minimum, 0))
      let rest = Int(gtk_distribute_natural_allocation(spare, guint(requests.count), &requests))
      var lengths: [Int] = requests.map { Int($0.minimum_size) }

      // A spacer takes only what nothing else wants.
      let expanding: [Int] = children.indices.filter { children[$0].expands(along: axis) }
      let eager: [Int] = expanding.filter { !children[$0].isSpacer }
      let takers: [Int] = eager.isEmpty ? expanding : eager
      let evens: Bool = axis == .horizontal && !eager.isEmpty
      var pool: Int = rest + (evens ? takers.reduce(0) { $0 + lengths[$1] } : 0)
      for (rank, index) in takers.sorted(by: { extents[$0].minimum > extents[$1].minimum }).enumerated() {
        let part: Int = max(pool / (takers.count - rank), evens ? extents[index].minimum : 0)
        lengths[index] = evens ? part : lengths[index] + part
        pool -= part
      }
      return lengths
    }

    /// How far down each child goes to bring the baselines level, or nil if its anchor places it.
    private func drops(of children: [Child], widths: [Int]) -> [Int?] {
      let baselines: [Int?] = zip(children, widths).map { alignsBaselines ? $0.baseline(width: $1) : nil }
      let lowest: Int = baselines.compactMap { $0 }.max() ?? 0
      return baselines.map { $0.map { lowest - $0 } }
    }
  }
#endif
