#if GTK
  import CGTK

  /// The look of lists, forms, bars and dialogs. Its colours are the theme's, so it suits a dark one too.
  @MainActor
  enum StyleSheet {
    private static let priority: guint = guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION)

    private static var classNames: [String: String] = [:]

    static func install() {
      add([colors, bars, lists, controls, dialogs].joined(), priority: priority)
    }

    /// A class that gives a widget some rules. In those `&` is the widget, and any other selector lies within it.
    static func className(for rules: String) -> String {
      if let known = classNames[rules] { return known }
      let name: String = "styled-\(classNames.count)"
      let scoped: [String] = rules.split(separator: "}").map { rule in
        ".\(name)\(rule.first == "&" ? rule.dropFirst() : " " + rule)}"
      }
      add(scoped.joined(), priority: priority + 1)
      classNames[rules] = name
      return name
    }

    private static func add(_ sheet: String, priority: guint) {
      let provider = Object(taking: gtk_css_provider_new())
      gtk_css_provider_load_from_data(provider.cast(), sheet, -1)
      gtk_style_context_add_provider_for_display(gdk_display_get_default(), provider.opaque, priority)
    }

    private static let colors: String = """
      @define-color roost_line alpha(@theme_fg_color, 0.12);
      @define-color roost_wash alpha(@theme_fg_color, 0.07);
      @define-color roost_press alpha(@theme_fg_color, 0.14);
      @define-color roost_accent @theme_selected_bg_color;
      @define-color roost_red mix(#ff3b30, @theme_fg_color, 0.22);
      """

    private static let bars: String = """
      .page headerbar { background: @theme_bg_color; border-bottom: 1px solid @roost_line; box-shadow: none; }
      .roost .page headerbar { margin: 0; border-radius: 0; }
      .page headerbar .title { font-weight: bold; padding: 0 6px; }
      .page headerbar button { margin-top: 0; margin-bottom: 0; }
      .search-bar { padding: 8px 8px 0; }
      .bottom-bar { padding: 6px; border-top: 1px solid @roost_line; }
      .column { min-width: 180px; }
      .roost paned > separator { background-image: image(@roost_line); }
      """

    private static let lists: String = """
      listview.rows { background: none; color: inherit; }
      listview.rows > row { padding: 0; background: none; color: inherit; outline: none; }
      listview.rows > row:focus-visible:focus .cell {
        outline: 2px solid alpha(@roost_accent, 0.5); outline-offset: -2px;
      }
      .cell-content { padding: 7px 12px; min-height: 24px; border-radius: inherit; }
      .cell.header .cell-content { padding: 14px 12px 4px; min-height: 0; }
      .cell.footer .cell-content { padding: 6px 12px 0; min-height: 0; }
      .cell.header.empty .cell-content { padding: 0; }
      .drop-above .cell-content { box-shadow: inset 0 2px @roost_accent; }
      .drop-below .cell-content { box-shadow: inset 0 -2px @roost_accent; }
      .cell.clickable:hover > .cell-content { background-image: image(alpha(@theme_fg_color, 0.04)); }
      listview.rows > row:selected .cell-content { background-image: image(alpha(@roost_accent, 0.18)); }

      listview.lines { background: @theme_base_color; }
      listview.lines .cell.item { border-bottom: 1px solid alpha(@theme_fg_color, 0.08); }
      .sidebar-column listview.lines, listview.lines.see-through { background: none; }

      listview.side { padding: 6px 0; }
      listview.side .cell { margin: 1px 6px; border-radius: 6px; }
      listview.side .cell-content { padding: 5px 10px; }
      listview.side .cell.header .cell-content { padding-top: 10px; }

      listview.cards { padding: 6px 0; }
      listview.cards .cell { margin: 0 18px; }
      listview.cards .cell.item {
        background-color: @theme_base_color; border: 1px solid @roost_line; border-top-width: 0;
      }
      listview.rows .cell.item.seamless:not(.last), listview.lines .cell.item.seamless { border-bottom-color: transparent; }
      listview.cards .cell.item.painted { background-color: transparent; border-color: transparent; }
      listview.cards .cell.item .cell-content { min-height: 32px; padding: 6px 12px; }
      listview.cards .cell.header .cell-content { padding: 8px 2px 0; }
      listview.cards .cell.header.empty .cell-content { padding: 0; }
      listview.cards .cell.footer .cell-content { padding: 0 2px 8px; }
      listview.cards .cell.item.first {
        margin-top: 8px; border-top-width: 1px; border-top-left-radius: 10px; border-top-right-radius: 10px;
      }
      listview.cards .cell.item.last {
        margin-bottom: 10px; border-bottom-left-radius: 10px; border-bottom-right-radius: 10px;
      }
      """

    private static let controls: String = """
      .roost button.icon-only, .roost .icon-only > button { min-width: 24px; padding-left: 5px; padding-right: 5px; }
      .roost button.accented:not(:disabled) { color: mix(@roost_accent, @theme_fg_color, 0.3); }
      .roost button.destructive:not(:disabled) { color: @roost_red; }
      .roost button.plain { padding: 0; border: none; min-height: 0; min-width: 0; background: none; box-shadow: none; }
      .roost .filled button.automatic { background: none; border-color: transparent; box-shadow: none; }
      .roost .filled button.automatic:not(:disabled):not(.destructive) { color: mix(@roost_accent, @theme_fg_color, 0.3); }
      .roost .alert .confirmation button:not(:disabled) {
        background: @roost_accent; border-color: transparent; color: @theme_selected_fg_color; box-shadow: none;
      }
      .roost .alert .confirmation button:hover { background: shade(@roost_accent, 1.08); }
      .roost .alert .confirmation button:active { background: shade(@roost_accent, 0.85); }
      .segments > button { padding-left: 8px; padding-right: 8px; }
      .field { color: inherit; }
      .field placeholder, .field .prompt { color: alpha(currentColor, 0.5); opacity: 1; }
      .field.area { background: @theme_base_color; border: 1px solid @roost_line; border-radius: 6px; }
      .field.area:focus-within { outline: 2px solid alpha(@roost_accent, 0.5); outline-offset: -2px; }
      .field textview, .field textview > text { background: none; color: inherit; }
      /* An app's own colour of text was chosen for what lies behind the field. */
      .cell .field, .filled .field:not(.bordered), .roost .painted-field {
        background: @roost_wash; border-color: transparent; box-shadow: none;
      }
      .cell entry { min-height: 30px; }
      .roost .field.borderless { background: none; border-color: transparent; box-shadow: none; }
      .roost .field.refused { border-color: @roost_red; outline-color: @roost_red; }
      .problem { color: @roost_red; font-size: 0.85em; }
      .cell button { min-height: 22px; }
      .cell dropdown > button, .cell menubutton > button { background: none; border-color: transparent; box-shadow: none; }
      .cell dropdown > button:hover, .cell menubutton > button:hover { background: @roost_wash; }
      .cell .stepper > button { min-width: 20px; background: @roost_wash; border-color: transparent; box-shadow: none; }
      .cell .stepper > button:hover { background: @roost_press; }

      /* With no compositor, whatever is transparent around a popover comes out black. */
      .roost.solid-csd popover { padding: 0; margin: 0; }
      .roost.solid-csd popover > contents { border-radius: 0; box-shadow: none; background-clip: border-box; }
      .roost popover.items > contents { padding: 5px; min-width: 160px; }
      .roost button.menu-item, .roost .menu-item > button {
        padding: 3px 10px; min-height: 24px; border-color: transparent; box-shadow: none; background: none;
      }
      .roost button.menu-item:hover, .roost .menu-item > button:hover { background: @roost_wash; }
      popover.items .labeled, popover.items checkbutton { padding: 4px 10px; }
      popover.items separator { margin: 4px 0; }
      """

    private static let dialogs: String = """
      .scrim { background: rgba(0, 0, 0, 0.32); padding: 20px; }
      .dialog-card {
        background: @theme_bg_color; border-radius: 12px;
        box-shadow: 0 0 0 1px rgba(0, 0, 0, 0.12), 0 6px 20px rgba(0, 0, 0, 0.25);
      }
      .dialog-card.alert { padding: 24px 22px 22px; }
      .alert-title { font-size: 1.2em; font-weight: bold; }
      .alert-buttons { margin-top: 8px; }
      .alert-buttons button { min-height: 28px; }
      """
  }
#endif
