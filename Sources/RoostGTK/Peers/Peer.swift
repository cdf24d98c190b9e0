#if GTK
  import CGTK
  import RoostViews

  /// The GTK widget for a node. It follows the node's changes in place, and tells the node what the user does.
  ///
  /// The node holds its peer, and the peer holds the widget, so a widget lasts as long as its view's identity.
  @MainActor
  class Peer {
    private(set) weak var node: Node?
    private(set) weak var parent: Peer?
    let widget: NativeWidget
    /// The name that `accessibilityLabel` gives.
    var givenName: String? {
      didSet { if givenName != oldValue { updateName() } }
    }

    /// The tooltip that `help` gives.
    var givenHelp: String? {
      didSet { if givenHelp != oldValue { updateHelp() } }
    }

    private var isUpdating: Bool = false

    init(_ widget: NativeWidget) {
      self.widget = widget
    }

    /// The node's peer, which is made if it has none.
    static func of(_ node: Node) -> Peer {
      if let peer = node.peer as? Peer { return peer }
      let peer: Peer = make(for: node.widget)
      peer.node = node
      node.peer = peer
      node.observer = { [weak peer] in peer?.follow($0) }
      peer.follow(.widget)
      peer.follow(.children)
      if node.scrollRequest != nil { peer.follow(.scroll) }
      return peer
    }

    /// This peer and those that it lies within, innermost first.
    final var lineage: some Sequence<Peer> { sequence(first: self) { $0.parent } }

    // MARK: For subclasses

    /// Shows the node's current data. The signals that this sets off are not taken for input.
    func update(_ data: Widget) {}

    func updateChildren(_ children: [Node]) {}

    func updateRows(_ splice: Splice) {}

    /// Brings the widget, or one of its rows, into sight.
    func scroll(as request: ScrollRequest) {
      WindowPeer.current?.layOutNow()
      widget.scrollIntoSight(at: request.anchor)
    }

    /// The widget that is disabled with the node, and that assistive technology knows by the node's name.
    var control: NativeWidget? { nil }

    /// What a control is called, unless it is given a name.
    var name: String? { nil }

    func updateName() {
      (control ?? widget).setAccessibleName(givenName ?? name)
    }

    func updateHelp() {
      gtk_widget_set_tooltip_text(widget.pointer, givenHelp?.displayable)
    }

    /// A text somewhere below has changed.
    func textDidChange() {
      parent?.textDidChange()
    }

    /// The widgets of `nodes`, for this peer to put in a container.
    final func adopt(_ nodes: some Sequence<Node>) -> [NativeWidget] {
      nodes.map {
        let peer: Peer = Peer.of($0)
        peer.parent = self
        return peer.widget
      }
    }

    /// Reports input. The app's code may change any widget, so it runs only when GTK has finished with the event.
    final func send(_ event: @autoclosure @escaping () -> Node.Event?) {
      guard !isUpdating, let node else { return }
      MainLoop.afterEvent { event().map(node.send) }
    }

    private func follow(_ change: Node.Change) {
      guard let node else { return }
      let wasUpdating: Bool = isUpdating
      isUpdating = true
      defer { isUpdating = wasUpdating }
      switch change {
      case .widget:
        update(node.widget)
        if let control {
          gtk_widget_set_sensitive(control.pointer, node.isEnabled.gboolean)
          updateName()
        }
      case .children:
        updateChildren(node.children)
        textDidChange()
      case .rows(let splice):
        updateRows(splice)
      case .scroll:
        MainLoop.afterEvent { [weak self] in
          if let request = self?.node?.scrollRequest.take() { self?.scroll(as: request) }
        }
      }
      WindowPeer.current?.contentDidChange()
    }
  }

  extension Peer {
    private static func make(for data: Widget) -> Peer {
      switch data {
      case .window: WindowPeer()
      case .page: PagePeer()
      case .search: SearchPeer()
      case .navigationStack: NavigationStackPeer()
      case .splitView: SplitViewPeer()
      case .tabs: TabsPeer()
      case .sheet: SheetPeer()
      case .alert: AlertPeer()
      case .fileChooser: FileChooserPeer()
      case .list: ListPeer()
      case .row: RowPeer()
      case .toolbarItem, .stack, .grid, .spacer, .shape, .labeled: GroupPeer()
      case .scroll: ScrollPeer()
      case .divider: DividerPeer()
      case .geometry: GeometryPeer()
      case .effect: EffectPeer()
      case .text: TextPeer()
      case .image: ImagePeer()
      case .label: LabelPeer()
      case .progress: ProgressPeer()
      case .button: ButtonPeer()
      case .menu: MenuPeer()
      case .textField: TextFieldPeer()
      case .toggle: TogglePeer()
      case .picker: PickerPeer()
      case .datePicker: DatePickerPeer()
      case .colorPicker: ColorPickerPeer()
      case .stepper: StepperPeer()
      case .slider: SliderPeer()
      }
    }
  }

  /// A peer whose widget is a container, which by default holds the node's children.
  class ContainerPeer: Peer {
    let container: Container

    init(_ container: Container = Container()) {
      self.container = container
      super.init(container)
    }

    override func updateChildren(_ children: [Node]) {
      container.setChildren(adopt(children))
    }
  }
#endif
