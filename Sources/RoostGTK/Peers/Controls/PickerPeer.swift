#if GTK
  import CGTK
  import RoostViews

  final class PickerPeer: ContainerPeer {
    private var chooser: (any Chooser)?
    private var style: Widget.PickerKind?

    override var control: NativeWidget? { chooser?.widget }

    override var name: String? {
      if case .picker(let name, _, _) = node?.widget { name } else { nil }
    }

    override func update(_ data: Widget) {
      guard case .picker(_, let choice, let style) = data else { return }
      if style != self.style {
        let choose: (Int) -> Void = { [weak self] in self?.send(.choose($0)) }
        let chooser: any Chooser =
          style == .menu ? DropDown(choose: choose) : OptionButtons(isSegmented: style == .segmented, choose: choose)
        container.setChildren([chooser.widget])
        (self.chooser, self.style) = (chooser, style)
      }
      chooser?.show(choice)
    }

    override func updateChildren(_ children: [Node]) {}
  }

  /// A control for choosing one of several options.
  @MainActor
  protocol Chooser {
    var widget: NativeWidget { get }

    func show(_ choice: Widget.Choice)
  }

  private final class DropDown: Chooser {
    let widget: NativeWidget = NativeWidget(gtk_drop_down_new(nil, nil))
    private let list: Object = Object(taking: gtk_string_list_new(nil))
    private let factory: Object = Object(taking: gtk_signal_list_item_factory_new())
    private var options: [Widget.Choice.Option] = []
    private var optionCount: Int = 0

    init(choose: @escaping (Int) -> Void) {
      // Each item is the number of its option.
      factory.on(
        "bind",
        pointer: { [weak self] item in
          let number: String = String(
            cString: gtk_string_object_get_string(OpaquePointer(gtk_list_item_get_item(item))))
          guard let option = Int(number).flatMap({ self?.options.dropFirst($0).first }) else { return }
          withExtendedLifetime(Container(showing: option)) { gtk_list_item_set_child(item, $0.pointer) }
        })
      gtk_drop_down_set_factory(widget.opaque, factory.opaque)
      gtk_drop_down_set_model(widget.opaque, list.opaque)
      widget.onChange(of: "selected") { [weak self] in
        guard let self else { return }
        let index = Int(gtk_drop_down_get_selected(widget.opaque))
        if index < optionCount { choose(index) }
      }
    }

    func show(_ choice: Widget.Choice) {
      // A drop-down always has something selected, so a blank option stands for nothing.
      let options: [Widget.Choice.Option] = choice.options + (choice.selected == nil ? [.blank] : [])
      optionCount = choice.options.count
      if options != self.options {
        gtk_string_list_splice(list.opaque, 0, guint(self.options.count), nil)
        self.options = options
        for number in options.indices { gtk_string_list_append(list.opaque, String(number)) }
      }
      gtk_drop_down_set_selected(widget.opaque, guint(choice.selected ?? optionCount))
    }
  }

  /// A row of linked buttons, or a column of radio buttons.
  final class OptionButtons: Chooser {
    let widget: NativeWidget
    private let isSegmented: Bool
    private let choose: (Int) -> Void
    private var options: [Widget.Choice.Option] = []
    private var buttons: [NativeWidget] = []
    /// What holds each button.
    private var items: [NativeWidget] = []

    init(isSegmented: Bool, choose: @escaping (Int) -> Void) {
      self.isSegmented = isSegmented
      self.choose = choose
      widget = NativeWidget(gtk_box_new(isSegmented ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 0))
      widget.setClass("linked", isSegmented)
      widget.setClass("segments", isSegmented)
      widget.expand(horizontally: isSegmented, vertically: false)
      gtk_box_set_homogeneous(widget.cast(), true.gboolean)
    }

    func show(_ choice: Widget.Choice) {
      if choice.options != options {
        for item in items { gtk_box_remove(widget.cast(), item.pointer) }
        options = choice.options
        (buttons, items) = ([], [])
        for (index, option) in options.enumerated() { append(option, at: index) }
      }
      for (index, button) in buttons.enumerated() {
        let isActive: gboolean = (index == choice.selected).gboolean
        if isSegmented {
          gtk_toggle_button_set_active(button.cast(), isActive)
        } else {
          gtk_check_button_set_active(button.cast(), isActive)
        }
      }
    }

    /// Before GTK 4.8 a check button can show only a string, so the option stands beside it.
    private static func line(of button: NativeWidget, showing option: Widget.Choice.Option) -> NativeWidget {
      let line = Container(Line(axis: .horizontal, spacing: 2))
      line.setChildren([button, Container(showing: option)])
      line.onClick { _ in gtk_widget_activate(button.pointer) != 0 }
      return line
    }

    private func append(_ option: Widget.Choice.Option, at index: Int) {
      let button: NativeWidget
      if isSegmented {
        button = NativeWidget(gtk_toggle_button_new())
        let content = Container(showing: option)
        gtk_widget_set_halign(content.pointer, GTK_ALIGN_CENTER)
        withExtendedLifetime(content) { gtk_button_set_child(button.cast(), $0.pointer) }
        gtk_toggle_button_set_group(button.cast(), buttons.first?.cast())
      } else {
        button = NativeWidget(gtk_check_button_new())
        gtk_check_button_set_group(button.cast(), buttons.first?.cast())
      }
      button.on("toggled") { [choose, isSegmented, unowned button] in
        let isActive: gboolean =
          isSegmented ? gtk_toggle_button_get_active(button.cast()) : gtk_check_button_get_active(button.cast())
        if isActive != 0 { choose(index) }
      }
      button.setAccessibleName(option.title.isEmpty ? option.symbol : option.title)
      let item: NativeWidget = isSegmented ? button : Self.line(of: button, showing: option)
      gtk_box_append(widget.cast(), item.pointer)
      items.append(item)
      buttons.append(button)
    }
  }

  extension Container {
    /// An option's symbol or colour, and its title.
    fileprivate convenience init(showing option: Widget.Choice.Option) {
      self.init(Line(axis: .horizontal, spacing: 6, canBeSqueezed: false), classes: "option")
      var parts: [NativeWidget] = []
      if let name = option.symbol ?? option.paint.map({ _ in "circle.fill" }) {
        let icon = Container(Leaf(width: Extent() + 16, height: Extent() + 16), role: GTK_ACCESSIBLE_ROLE_IMG)
        icon.draw { Symbol(name: name).draw(on: $0, color: option.paint?.color(for: $0.widget) ?? $0.foreground) }
        parts.append(icon)
      }
      if !option.title.isEmpty || parts.isEmpty { parts.append(NativeWidget(gtk_label_new(option.title.displayable))) }
      setChildren(parts)
      setAccessibleName(option.title.isEmpty ? option.symbol : option.title)
    }
  }
#endif
