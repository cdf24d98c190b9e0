#if GTK
  import RoostViews

  extension Node {
    /// The children that are in view, or would be if scrolled to. Of a list's rows, those that are built.
    var childrenInView: [Node] {
      switch widget {
      case .navigationStack: children.suffix(1)
      case .splitView(let split): Array(children[split.shown])
      case .tabs(let choice): Array(children.dropFirst(choice.selected ?? 0).prefix(1))
      case .list: (peer as? ListPeer)?.builtRows ?? []
      case .row, .effect(.contextMenu): Array(children.prefix(1))
      default: children
      }
    }

    /// The first node in view, from this one down, that passes the test.
    func first(where passes: (Node) -> Bool) -> Node? {
      if passes(self) { return self }
      for child in childrenInView {
        if let found = child.first(where: passes) { return found }
      }
      return nil
    }

    /// The first button of a toolbar item that has that placement.
    func toolbarButton(_ placement: Widget.ToolbarPlacement) -> Node? {
      first { $0.widget == .toolbarItem(placement) }?.first { $0.button != nil }
    }

    /// Presses a button on the user's behalf, if it is enabled.
    func press() {
      if isEnabled { (peer as? Peer)?.send(.activate) }
    }
  }
#endif
