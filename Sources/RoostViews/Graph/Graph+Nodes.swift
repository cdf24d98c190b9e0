extension Graph {
  /// Changes a node, and tells its observer of what differs.
  func set(_ node: Node, to widget: Widget, children: [Node], isEnabled: Bool = true, tint: Paint? = nil) {
    if node.widget != widget || node.isEnabled != isEnabled || node.tint != tint {
      (node.widget, node.isEnabled, node.tint) = (widget, isEnabled, tint)
      announce(.widget, of: node)
    }
    if !node.children.elementsEqual(children, by: ===) {
      node.children = children
      announce(.children, of: node)
    }
  }

  /// Routes a node's events to `handle` for as long as its element is mounted.
  func connect<Owner: Element>(_ node: Node, to owner: Owner, handle: @escaping (Owner, Node.Event) -> Void) {
    node.receive = { [weak owner, weak node] event in
      guard let owner, let node else { return }
      owner.graph.perform {
        guard owner.isMounted, node.isEnabled else { return }
        owner.graph.presenters.noteAction(in: owner)
        handle(owner, event)
        if event.setsValue { owner.graph.announce(.widget, of: node) }
      }
    }
  }

  func scroll(_ node: Node, as request: ScrollRequest) {
    node.scrollRequest = request
    announce(.scroll, of: node)
  }

  private func announce(_ change: Node.Change, of node: Node) {
    guard node.observer != nil, !node.undelivered.contains(change) else { return }
    node.undelivered.append(change)
    deliver {
      node.undelivered.removeAll { $0 == change }
      node.observer?(change)
    }
  }
}

extension Node.Event {
  /// Whether the backend's control already shows a value that the app may refuse.
  fileprivate var setsValue: Bool {
    switch self {
    case .setText, .setOn, .setDate, .setNumber, .setColor, .choose, .select: true
    default: false
    }
  }
}
