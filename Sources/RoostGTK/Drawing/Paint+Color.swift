#if GTK
  import CGTK
  import RoostViews

  @MainActor
  extension Paint {
    /// The colour in the theme of `widget`. A gradient gives its first.
    func color(for widget: WidgetPointer) -> GdkRGBA {
      let style: UnsafeMutablePointer<GtkStyleContext> = gtk_widget_get_style_context(widget)
      var color = GdkRGBA()
      switch base {
      case .foreground: gtk_style_context_get_color(style, &color)
      case .background: gtk_style_context_lookup_color(style, "theme_base_color", &color)
      case .accent: color = Self.accent(in: style)
      case .rgb(let red, let green, let blue):
        color = GdkRGBA(red: red.unit, green: green.unit, blue: blue.unit, alpha: 1)
      case .gradient(let stops, _): color = stops.first?.paint.color(for: widget) ?? color
      case .adaptive(let light, let dark): color = (Appearance.shared.shown == .dark ? dark : light).color(for: widget)
      }
      color.alpha *= opacity.unit
      return color
    }

    var isGradient: Bool { if case .gradient = base { true } else { false } }

    /// A dark theme's colour for selections is meant to lie under light text, and is too dim for text itself.
    private static func accent(in style: UnsafeMutablePointer<GtkStyleContext>) -> GdkRGBA {
      var (accent, base): (GdkRGBA, GdkRGBA) = (GdkRGBA(), GdkRGBA())
      gtk_style_context_lookup_color(style, "theme_selected_bg_color", &accent)
      gtk_style_context_lookup_color(style, "theme_base_color", &base)
      guard base.green < 0.5 else { return accent }
      func lightened(_ value: Float) -> Float { value + (1 - value) * 0.3 }
      return GdkRGBA(red: lightened(accent.red), green: lightened(accent.green), blue: lightened(accent.blue), alpha: 1)
    }
  }

  extension Double {
    /// The nearest number from 0 to 1.
    var unit: Float { isNaN ? 0 : Float(Swift.min(Swift.max(self, 0), 1)) }
  }

  extension GdkRGBA {
    var css: String { "rgba(\(Int(red * 255)), \(Int(green * 255)), \(Int(blue * 255)), \(alpha))" }
  }

  extension Typeface {
    var css: String {
      let name: String? =
        switch family {
        case .system: nil
        case .serif: "serif"
        case .monospaced: "monospace"
        // Any other character could end the rule.
        case .named(let name): "\"\(name.filter { $0.isLetter || $0.isNumber || " -_".contains($0) })\""
        }
      return "font-size: \(max((CGFloat(scale) * 100).pixels, 1))%; font-weight: \(weight);"
        + (isItalic ? "font-style: italic;" : "") + (name.map { "font-family: \($0);" } ?? "")
    }
  }
#endif
