#if GTK
  import CGTK
  import RoostViews

  /// A card in front of the window's dimmed content.
  ///
  /// It is part of the window rather than one of its own, so it is placed and focused alike under any window manager.
  class DialogPeer: ContainerPeer {
    let card: Container

    init(card: Container, _ floating: Floating) {
      self.card = card
      super.init(Container(floating, classes: "scrim"))
      card.setClass("dialog-card")
      gtk_widget_set_overflow(card.pointer, GTK_OVERFLOW_HIDDEN)
      container.setChildren([card])
    }

    /// What Return presses.
    var defaultButton: Node? { nil }

    /// Does what Escape should.
    func cancel() {
      send(.dismiss)
    }

    func takeFocus() {
      node?.takeFocus()
    }
  }

  final class SheetPeer: DialogPeer {
    init() {
      super.init(card: Container(role: GTK_ACCESSIBLE_ROLE_DIALOG), Floating(width: 520, minimumHeight: 280))
    }

    override var defaultButton: Node? { node?.toolbarButton(.confirmation) }

    /// Whether the app has left it to the system to offer a way out.
    var needsCloseButton: Bool {
      isDismissible && defaultButton == nil && node?.toolbarButton(.cancellation) == nil
    }

    private var isDismissible: Bool { node?.widget == .sheet(isDismissible: true) }

    override func updateChildren(_ children: [Node]) {
      card.setChildren(adopt(children))
    }

    override func cancel() {
      if let button = node?.toolbarButton(.cancellation) {
        button.press()
      } else if isDismissible {
        super.cancel()
      }
    }
  }

  final class AlertPeer: DialogPeer {
    private let title: NativeWidget = NativeWidget(gtk_label_new(nil), classes: "alert-title")
    private let message: NativeWidget = NativeWidget(gtk_label_new(nil))
    private let buttons: Container = Container(classes: "alert-buttons")

    init() {
      let line = Line(axis: .vertical, spacing: 12, anchor: .fill)
      super.init(card: Container(line, role: GTK_ACCESSIBLE_ROLE_ALERT_DIALOG, classes: "alert"), Floating(width: 380))
      for label in [title, message] {
        gtk_label_set_wrap(label.opaque, true.gboolean)
        gtk_label_set_wrap_mode(label.opaque, PANGO_WRAP_WORD_CHAR)
        gtk_label_set_justify(label.opaque, GTK_JUSTIFY_CENTER)
      }
    }

    /// Never a destructive one.
    override var defaultButton: Node? {
      node?.first { $0.button.map { !$0.isCancel && !$0.isDestructive } ?? false }
    }

    override func update(_ data: Widget) {
      guard case .alert(let titleText, let messageText) = data else { return }
      for (label, text) in [(title, titleText), (message, messageText)] {
        gtk_label_set_text(label.opaque, text.displayable)
        label.isVisible = !text.isEmpty
      }
      card.setAccessibleName(titleText)
    }

    /// Two buttons go side by side, with Cancel first. More go one above another, with Cancel last.
    override func updateChildren(_ children: [Node]) {
      let cancels: [Node] = children.filter { $0.withoutEffects.button?.isCancel == true }
      let others: [Node] = children.filter { $0.withoutEffects.button?.isCancel == false }
      let isPair: Bool = cancels.count + others.count == 2
      buttons.arrange(Cells(columns: isPair ? 2 : 1, minimumWidth: 0, spacing: 10))
      buttons.setChildren(adopt(isPair ? cancels + others : others + cancels))
      card.setChildren([title, message] + adopt(children.filter { $0.withoutEffects.button == nil }) + [buttons])
      let preferred: Node? = defaultButton
      for child in children { Peer.of(child).widget.setClass("confirmation", child.withoutEffects === preferred) }
    }

    override func takeFocus() {
      guard node?.first(where: { ($0.peer as? TextFieldPeer)?.takeFocus() == true }) == nil else { return }
      let button: Node? = defaultButton ?? node?.first { $0.button?.isCancel == true }
      if (button?.peer as? Peer)?.control?.regainFocus() != true { super.takeFocus() }
    }
  }
#endif
