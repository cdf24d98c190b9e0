#if GTK
  import CGTK

  /// A key that was pressed, with the modifiers that matter to shortcuts.
  struct KeyPress: Equatable {
    var key: Int32
    var control: Bool = false
    var shift: Bool = false
    var alt: Bool = false
  }

  extension KeyPress {
    /// Keys that do the same job, like the two Enter keys, come out as one.
    fileprivate init(value: guint, code: guint, state: GdkModifierType) {
      var value: guint = value
      // In a layout with no Latin letters, shortcuts go by what the key means in the first layout.
      if gdk_keyval_to_unicode(value) > 0x24F {
        gdk_display_translate_key(gdk_display_get_default(), code, .init(0), 0, &value, nil, nil, nil)
      }
      let key = Int32(truncatingIfNeeded: gdk_keyval_to_lower(value))
      let twins: [Int32: Int32] = [
        GDK_KEY_KP_Enter: GDK_KEY_Return, GDK_KEY_ISO_Enter: GDK_KEY_Return, GDK_KEY_KP_Delete: GDK_KEY_Delete,
        GDK_KEY_ISO_Left_Tab: GDK_KEY_Tab,
      ]
      func has(_ mask: GdkModifierType) -> Bool { state.rawValue & mask.rawValue != 0 }
      self.init(
        key: twins[key] ?? key, control: has(GDK_CONTROL_MASK), shift: has(GDK_SHIFT_MASK), alt: has(GDK_ALT_MASK))
    }
  }

  extension NativeWidget {
    struct Click {
      /// How many clicks have come in quick succession.
      var count: Int
      var x: Double
      var y: Double
      /// Whether Ctrl or Shift is held, as it is to add to a selection.
      var isModified: Bool
      /// Whether it has gone into something to type in.
      var isInText: Bool
    }

    /// The handler says whether it has dealt with the key. In the bubble phase, the focused widget is asked first.
    func onKey(phase: GtkPropagationPhase = GTK_PHASE_BUBBLE, _ handler: @escaping (KeyPress) -> Bool) {
      let callback: @convention(c) (gpointer?, guint, guint, GdkModifierType, gpointer?) -> gboolean = {
        _, value, code, state, data in
        Boxed<(KeyPress) -> Bool>.value(at: data)(KeyPress(value: value, code: code, state: state)).gboolean
      }
      add(controller: gtk_event_controller_key_new(), phase: phase).connect("key-pressed", callback, handler)
    }

    /// The handler says whether it has dealt with the click, which the widget's ancestors then don't get.
    func onClick(button: Int32 = GDK_BUTTON_PRIMARY, _ handler: @escaping (Click) -> Bool) {
      let callback: @convention(c) (OpaquePointer, Int32, Double, Double, gpointer?) -> Void = {
        gesture, count, x, y, data in
        guard gtk_widget_contains(gtk_event_controller_get_widget(gesture), x, y) != 0 else { return }
        let held: UInt32 = gtk_event_controller_get_current_event_state(gesture).rawValue
        let isModified: Bool = held & (GDK_CONTROL_MASK.rawValue | GDK_SHIFT_MASK.rawValue) != 0
        let click = Click(
          count: Int(count), x: x, y: y, isModified: isModified,
          isInText: NativeWidget.hasText(atX: x, y: y, in: gtk_event_controller_get_widget(gesture)))
        if Boxed<(Click) -> Bool>.value(at: data)(click) {
          gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED)
        }
      }
      let gesture: Object = add(controller: gtk_gesture_click_new())
      gtk_gesture_single_set_button(gesture.opaque, guint(button))
      gesture.connect("released", callback, handler)
    }

    /// Whether a point of a widget lies in something to type in.
    static func hasText(atX x: Double, y: Double, in widget: WidgetPointer) -> Bool {
      guard let hit = gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT) else { return false }
      return [gtk_entry_get_type(), gtk_text_view_get_type(), gtk_spin_button_get_type()].contains {
        gtk_widget_get_ancestor(hit, $0) != nil
      }
    }

    /// Has a button leave alone the clicks into something to type in, which it would take before they got there.
    func yieldClicksToText() {
      let all = Object(taking: gtk_widget_observe_controllers(pointer))
      for index in 0..<g_list_model_get_n_items(all.opaque) {
        let controller = Object(taking: g_list_model_get_item(all.opaque, index))
        guard g_type_check_instance_is_a(controller.cast(), gtk_gesture_click_get_type()) != 0 else { continue }
        let callback: @convention(c) (OpaquePointer, Int32, Double, Double) -> Void = { gesture, _, x, y in
          guard NativeWidget.hasText(atX: x, y: y, in: gtk_event_controller_get_widget(gesture)) else { return }
          gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED)
        }
        g_signal_connect_data(
          controller.raw, "pressed", unsafeBitCast(callback, to: GCallback.self), nil, nil, .init(rawValue: 0))
      }
    }

    /// The widget that has the keyboard focus, if it is this one or lies within it.
    var focusedWidget: NativeWidget? {
      guard let root = gtk_widget_get_root(pointer), let focus = gtk_root_get_focus(root),
        focus == pointer || gtk_widget_is_ancestor(focus, pointer) != 0
      else { return nil }
      return NativeWidget(sharing: focus)
    }

    /// Takes the focus from a widget that is about to leave its parent, and gives it back if it has only moved.
    ///
    /// Left to itself, GTK would pass the focus on after the next frame, even if the widget had come back by then.
    func suspendFocus() {
      guard let focus = focusedWidget else { return }
      gtk_root_set_focus(gtk_widget_get_root(pointer), nil)
      MainLoop.afterEvent {
        if let root = gtk_widget_get_root(focus.pointer), gtk_root_get_focus(root) == nil { focus.regainFocus() }
      }
    }

    /// Gives the focus back to a widget that had it, leaving a text's caret where it was. Fails if it is out of view.
    @discardableResult
    func regainFocus() -> Bool {
      guard gtk_widget_get_root(pointer) != nil, gtk_widget_is_visible(pointer) != 0 else { return false }
      let isText: Bool = g_type_check_instance_is_a(cast(), gtk_text_get_type()) != 0
      return (isText ? gtk_text_grab_focus_without_selecting(cast()) : gtk_widget_grab_focus(pointer)) != 0
    }
  }
#endif
