#if GTK
  import RoostViews

  /// Children in rows of equally wide cells.
  struct Cells: Arrangement {
    /// With nil, there are as many as fit.
    var columns: Int?
    var minimumWidth: Int
    var spacing: Int

    func width(of children: [Child]) -> Extent {
      let cell: Extent = cellWidth(of: children)
      let count: Int = max(columns ?? 1, 1)
      return Extent(minimum: cell.minimum * count, natural: cell.natural * count) + spacing * (count - 1)
    }

    func height(of children: [Child], width: Int?) -> Extent {
      // Unasked for a width, GTK wants the least height at any width.
      guard let width else { return .largest(of: children.map { $0.height(width: nil) }) }
      return Extent() + (rooms(of: children, width: width).last.map { $0.y + $0.size.height } ?? 0)
    }

    func frames(of children: [Child], in size: Size) -> [Rectangle] {
      zip(children, rooms(of: children, width: size.width)).map { $0.frame(in: $1, .center, .center) }
    }

    func expands(_ children: [Child], along axis: Axis) -> Bool {
      axis == .horizontal
    }

    private func cellWidth(of children: [Child]) -> Extent {
      .largest(of: children.map(\.width) + [Extent() + max(minimumWidth, 1)])
    }

    private func rooms(of children: [Child], width: Int) -> [Rectangle] {
      let count: Int = max(columns ?? (width + spacing) / max(cellWidth(of: children).minimum + spacing, 1), 1)
      let cell: Int = (width + spacing) / count - spacing
      var y: Int = 0
      return stride(from: 0, to: children.count, by: count).flatMap { start in
        let row: [Child] = Array(children[start...].prefix(count))
        let size = Size(width: cell, height: Pile.centered.height(of: row, width: cell).natural)
        defer { y += size.height + spacing }
        return row.indices.map { Rectangle(x: $0 * (cell + spacing), y: y, size: size) }
      }
    }
  }
#endif
