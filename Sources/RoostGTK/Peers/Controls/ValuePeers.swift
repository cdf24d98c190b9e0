#if GTK
  import CGTK
  import RoostViews

  final class TogglePeer: Peer {
    init() {
      super.init(NativeWidget(gtk_switch_new()))
      widget.onChange(of: "active") { [weak self] in
        guard let self else { return }
        send(.setOn(gtk_switch_get_active(self.widget.opaque) != 0))
      }
    }

    override var control: NativeWidget? { widget }

    override var name: String? {
      if case .toggle(let name, _) = node?.widget { name } else { nil }
    }

    override func update(_ data: Widget) {
      guard case .toggle(_, let isOn) = data else { return }
      gtk_switch_set_active(widget.opaque, isOn.gboolean)
      widget.style(tint: node?.tint) { "&:checked:not(:disabled) { background: \($0); border-color: \($0); }" }
    }
  }

  final class StepperPeer: Peer {
    private lazy var minus: NativeWidget = .button(icon: "list-remove", name: "Decrease") { [weak self] in
      self?.send(.step(-1))
    }
    private lazy var plus: NativeWidget = .button(icon: "list-add", name: "Increase") { [weak self] in
      self?.send(.step(1))
    }

    init() {
      super.init(NativeWidget(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), classes: "linked", "stepper"))
      for button in [minus, plus] { gtk_box_append(widget.cast(), button.pointer) }
    }

    override var control: NativeWidget? { widget }

    override var name: String? {
      if case .stepper(let name, _, _) = node?.widget { name } else { nil }
    }

    override func update(_ data: Widget) {
      guard case .stepper(_, let canDecrement, let canIncrement) = data else { return }
      let hadFocus: Bool = widget.focusedWidget != nil
      gtk_widget_set_sensitive(minus.pointer, canDecrement.gboolean)
      gtk_widget_set_sensitive(plus.pointer, canIncrement.gboolean)
      // A button that reaches its limit would drop the focus.
      if hadFocus && canDecrement != canIncrement { (canIncrement ? plus : minus).regainFocus() }
    }
  }

  final class SliderPeer: Peer {
    init() {
      super.init(NativeWidget(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, nil)))
      widget.expand(horizontally: true, vertically: false)
      widget.on("value-changed") { [weak self] in
        guard let self else { return }
        send(.setNumber(gtk_range_get_value(self.widget.cast())))
      }
    }

    override var control: NativeWidget? { widget }

    override var name: String? {
      if case .slider(let name, _, _, _) = node?.widget { name } else { nil }
    }

    override func update(_ data: Widget) {
      guard case .slider(_, let value, let range, let step) = data else { return }
      widget.style(tint: node?.tint) { "highlight:not(:disabled) { background: \($0); border-color: \($0); }" }
      let increment: Double = step ?? (range.upperBound - range.lowerBound) / 100
      gtk_adjustment_configure(
        gtk_range_get_adjustment(widget.cast()), value, range.lowerBound, range.upperBound, increment, increment * 10, 0
      )
    }
  }

  final class ColorPickerPeer: Peer {
    init() {
      super.init(NativeWidget(gtk_color_button_new()))
      widget.on("color-set") { [weak self] in
        guard let self else { return }
        var color = GdkRGBA()
        gtk_color_chooser_get_rgba(widget.opaque, &color)
        let base: Paint.Base = .rgb(Double(color.red), Double(color.green), Double(color.blue))
        send(.setColor(Paint(base: base, opacity: Double(color.alpha))))
      }
    }

    override var control: NativeWidget? { widget }

    override var name: String? {
      if case .colorPicker(let name, _, _) = node?.widget { name } else { nil }
    }

    override func update(_ data: Widget) {
      guard case .colorPicker(_, let paint, let hasOpacity) = data else { return }
      var color: GdkRGBA = paint.color(for: widget.pointer)
      gtk_color_chooser_set_use_alpha(widget.opaque, hasOpacity.gboolean)
      gtk_color_chooser_set_rgba(widget.opaque, &color)
    }
  }
#endif
