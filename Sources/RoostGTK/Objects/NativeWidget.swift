#if GTK
  import CGTK
  import RoostViews

  typealias WidgetPointer = UnsafeMutablePointer<GtkWidget>

  /// A reference to a GTK widget.
  class NativeWidget: Object {
    /// Their signals stay connected for as long as they are held.
    private var controllers: [Object] = []
    private var ruleClass: String?

    var pointer: WidgetPointer { cast() }

    convenience init(_ pointer: WidgetPointer?, classes: String...) {
      self.init(taking: pointer)
      for name in classes { setClass(name) }
    }

    /// A button that shows an icon of the theme, and has `name` as its tooltip and accessible name.
    static func button(icon: String, name: String, action: @escaping () -> Void) -> NativeWidget {
      let button = NativeWidget(gtk_button_new_from_icon_name(icon + "-symbolic"))
      gtk_widget_set_tooltip_text(button.pointer, name)
      button.setAccessibleName(name)
      button.on("clicked", action)
      return button
    }

    var isVisible: Bool {
      get { gtk_widget_get_visible(pointer) != 0 }
      set { gtk_widget_set_visible(pointer, newValue.gboolean) }
    }

    func setClass(_ name: String, _ isOn: Bool = true) {
      if isOn { gtk_widget_add_css_class(pointer, name) } else { gtk_widget_remove_css_class(pointer, name) }
    }

    /// Gives the widget rules of its own, in place of any that it had. See ``StyleSheet/className(for:)``.
    func style(_ rules: String?) {
      let name: String? = rules.map(StyleSheet.className)
      guard name != ruleClass else { return }
      if let old = exchange(&ruleClass, with: name) { setClass(old, false) }
      if let name { setClass(name) }
    }

    /// The same, for rules that are made from a colour.
    func style(tint: Paint?, _ rules: (_ color: String) -> String) {
      style(tint.map { rules($0.color(for: pointer).css) })
    }

    /// Says whether the widget takes up spare room. With nil, it does if its children do.
    func expand(horizontally: Bool?, vertically: Bool?) {
      gtk_widget_set_hexpand(pointer, (horizontally ?? false).gboolean)
      gtk_widget_set_hexpand_set(pointer, (horizontally != nil).gboolean)
      gtk_widget_set_vexpand(pointer, (vertically ?? false).gboolean)
      gtk_widget_set_vexpand_set(pointer, (vertically != nil).gboolean)
    }

    func setAccessibleName(_ name: String?) {
      roost_widget_describe(pointer, GTK_ACCESSIBLE_PROPERTY_LABEL, name?.displayable)
    }

    /// Adds an event controller, taking over the reference that its constructor returned.
    func add(controller pointer: OpaquePointer?, phase: GtkPropagationPhase = GTK_PHASE_BUBBLE) -> Object {
      let controller = Object(sharing: pointer)
      gtk_event_controller_set_propagation_phase(pointer, phase)
      gtk_widget_add_controller(self.pointer, pointer)
      controllers.append(controller)
      return controller
    }
  }

  extension String {
    /// The text without the NULs at which C would cut it short.
    var displayable: String {
      utf8.contains(0) ? String(unicodeScalars.map { $0.value == 0 ? "\u{FFFD}" : Character($0) }) : self
    }
  }
#endif
