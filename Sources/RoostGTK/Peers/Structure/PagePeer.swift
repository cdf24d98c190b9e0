#if GTK
  import CGTK
  import RoostViews

  /// A header bar, a search field, the content and a bottom bar, where the page has them.
  final class PagePeer: ContainerPeer {
    /// With a duty, the page has a bar even if it has nothing of its own to show there.
    var duty: HeaderBar.Duty? {
      didSet { if duty != oldValue { layOut() } }
    }

    private let content: Container = Container(Pile.centered)
    private lazy var bar: HeaderBar = HeaderBar { [weak self] in self?.send(.dismiss) }
    private lazy var searchBar: Container = Container(classes: "search-bar")
    private lazy var bottomBar: Container = Container(Line(axis: .horizontal, spacing: 6), classes: "bottom-bar")

    init() {
      super.init(Container(Line(axis: .vertical, anchor: .fill), classes: "page"))
      content.expand(horizontally: true, vertically: true)
    }

    var title: String {
      if case .page(let page) = node?.widget { page.title } else { "" }
    }

    override func update(_ data: Widget) {
      layOut()
    }

    override func updateChildren(_ children: [Node]) {
      layOut()
    }

    override func textDidChange() {}

    private func layOut() {
      guard let node, case .page(let page) = node.widget else { return }
      let extras: ArraySlice<Node> = node.children.dropFirst()
      func items(_ placement: Widget.ToolbarPlacement) -> [NativeWidget] {
        adopt(extras.filter { $0.widget == .toolbarItem(placement) })
      }

      var parts: [NativeWidget] = []
      if page.hasBar || duty != nil {
        bar.show(page, duty: duty ?? HeaderBar.Duty(), items: items)
        parts.append(bar.widget)
      }
      if let search = extras.first(where: \.isSearch) {
        searchBar.setChildren(adopt([search]))
        parts.append(searchBar)
      }
      content.setChildren(adopt(node.children.prefix(1)))
      parts.append(content)
      let bottom: [NativeWidget] = items(.bottom)
      if !bottom.isEmpty {
        bottomBar.setChildren(bottom)
        parts.append(bottomBar)
      }
      container.setChildren(parts)
    }
  }

  extension Node {
    var isSearch: Bool {
      if case .search = widget { true } else { false }
    }

    /// The pages whose bars make up the top edge of this node, from the leading one on.
    var topPages: [PagePeer] {
      switch widget {
      case .page(let page):
        let inner: [PagePeer] = page.hasBar ? [] : children.first?.topPages ?? []
        return inner.isEmpty ? [peer as? PagePeer].compactMap { $0 } : inner
      case .navigationStack, .splitView, .tabs, .stack(axis: nil, _, _):
        return childrenInView.flatMap(\.topPages)
      case .effect(.padding):
        return []
      case .effect, .geometry, .stack(axis: .vertical, _, _):
        return children.first?.topPages ?? []
      default:
        return []
      }
    }

    /// Puts the focus where someone would start: in a text field, or else in a list, or else on anything that takes it.
    func takeFocus() {
      let field: Node? = first { ($0.peer as? TextFieldPeer)?.takeFocus() == true }
      guard field == nil, first(where: { ($0.peer as? ListPeer)?.takeFocus() == true }) == nil else { return }
      gtk_widget_child_focus(Peer.of(self).widget.pointer, GTK_DIR_TAB_FORWARD)
    }
  }
#endif
