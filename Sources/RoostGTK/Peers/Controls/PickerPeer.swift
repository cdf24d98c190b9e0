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
    private var titles: [String] = []
    private var optionCount: Int = 0

    init(choose: @escaping (Int) -> Void) {
      gtk_drop_down_set_model(widget.opaque, list.opaque)
      widget.onChange(of: "selected") { [weak self] in
        guard let self else { return }
        let index = Int(gtk_drop_down_get_selected(widget.opaque))
        if index < optionCount { choose(index) }
      }
    }

    func show(_ choice: Widget.Choice) {
      // A drop-down always has something selected, so a blank option stands for nothing.
      let titles: [String] = choice.options.map(\.caption) + (choice.selected == nil ? [""] : [])
      optionCount = choice.options.count
      if titles != self.titles {
        gtk_string_list_splice(list.opaque, 0, guint(self.titles.count), nil)
        for title in titles { gtk_string_list_append(list.opaque, title) }
        self.titles = titles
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
        for button in buttons { gtk_box_remove(widget.cast(), button.pointer) }
        options = choice.options
        buttons = []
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

    private func append(_ option: Widget.Choice.Option, at index: Int) {
      let button: NativeWidget
      if isSegmented {
        button = NativeWidget(gtk_toggle_button_new_with_label(option.caption))
        if option.title.isEmpty, let name = option.symbol {
          withExtendedLifetime(Container(symbol: name)) { gtk_button_set_child(button.cast(), $0.pointer) }
        }
        gtk_toggle_button_set_group(button.cast(), buttons.first?.cast())
      } else {
        button = NativeWidget(gtk_check_button_new_with_label(option.caption))
        gtk_check_button_set_group(button.cast(), buttons.first?.cast())
      }
      button.on("toggled") { [choose, isSegmented, unowned button] in
        let isActive: gboolean =
          isSegmented ? gtk_toggle_button_get_active(button.cast()) : gtk_check_button_get_active(button.cast())
        if isActive != 0 { choose(index) }
      }
      gtk_box_append(widget.cast(), button.pointer)
      buttons.append(button)
    }
  }

  extension Widget.Choice.Option {
    fileprivate var caption: String { (title.isEmpty ? symbol ?? "" : title).displayable }
  }

  extension Container {
    fileprivate convenience init(symbol name: String) {
      self.init(Leaf(width: Extent() + 16, height: Extent() + 16), role: GTK_ACCESSIBLE_ROLE_IMG)
      gtk_widget_set_valign(pointer, GTK_ALIGN_CENTER)
      draw { Symbol(name: name).draw(on: $0, color: $0.foreground) }
    }
  }
#endif
