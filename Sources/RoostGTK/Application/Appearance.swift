#if GTK
  import CGTK
  import RoostViews

  /// Whether the desktop is light or dark, and the theme that goes with that or with what the app prefers.
  ///
  /// A desktop says so by its GTK theme, or by GNOME's setting, which GTK leaves to libadwaita before 4.20.
  @MainActor
  final class Appearance {
    static let shared: Appearance = Appearance()

    /// Nil to follow the desktop.
    var preferred: ColorScheme? {
      didSet { if preferred != oldValue { update() } }
    }

    private(set) var desktop: ColorScheme = .light
    private let settings: Object = Object(sharing: gtk_settings_get_default())
    private let gnome: Object? = Appearance.gnomeSettings()
    /// GTK's own theme, laid over one that has the other appearance.
    private var cover: Object?
    private var handler: (ColorScheme) -> Void = { _ in }

    private init() {
      for property in ["gtk-theme-name", "gtk-application-prefer-dark-theme"] {
        settings.onChange(of: property) { MainLoop.afterEvent { [weak self] in self?.update() } }
      }
      gnome?.on("changed::color-scheme", pointer: { [weak self] _ in self?.update() })
      update()
    }

    var shown: ColorScheme { preferred ?? desktop }

    func onChange(_ handler: @escaping (_ desktop: ColorScheme) -> Void) {
      self.handler = handler
    }

    private func update() {
      if let cover = cover.take() {
        gtk_style_context_remove_provider_for_display(gdk_display_get_default(), cover.opaque)
      }
      let theme: ColorScheme = Self.schemeOfTheme()
      desktop = prefersDark ? .dark : theme
      if shown != theme {
        let provider = Object(taking: gtk_css_provider_new())
        gtk_css_provider_load_named(provider.cast(), "Default", shown == .dark ? "dark" : "light")
        gtk_style_context_add_provider_for_display(
          gdk_display_get_default(), provider.opaque, guint(GTK_STYLE_PROVIDER_PRIORITY_SETTINGS + 1))
        cover = provider
      }
      handler(desktop)
    }

    private var prefersDark: Bool {
      guard let value = gnome.flatMap({ g_settings_get_string($0.cast(), "color-scheme") }) else { return false }
      defer { g_free(value) }
      return String(cString: value) == "prefer-dark"
    }

    private static func schemeOfTheme() -> ColorScheme {
      let probe = NativeWidget(gtk_label_new(nil))
      var color = GdkRGBA(red: 1, green: 1, blue: 1, alpha: 1)
      gtk_style_context_lookup_color(gtk_widget_get_style_context(probe.pointer), "theme_bg_color", &color)
      return color.red + color.green + color.blue < 1.5 ? .dark : .light
    }

    /// Asking for a schema or a key that is not installed would end the process.
    private static func gnomeSettings() -> Object? {
      guard let source = g_settings_schema_source_get_default(),
        let schema = g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", true.gboolean)
      else { return nil }
      defer { g_settings_schema_unref(schema) }
      return g_settings_schema_has_key(schema, "color-scheme") == 0
        ? nil : Object(taking: g_settings_new_full(schema, nil, nil))
    }
  }
#endif
