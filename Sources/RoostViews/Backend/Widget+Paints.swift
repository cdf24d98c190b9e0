extension Widget {
  /// Whether it is a control that shows the app's colour.
  var takesTint: Bool {
    switch self {
    case .button(let button): button.place != .alert && button.place != .menu
    case .toggle, .slider, .progress, .menu, .tabs: true
    default: false
    }
  }

  /// The widget with the app's tint for the accent colour, and with the colours for the environment's appearance.
  func resolvingPaints(in environment: EnvironmentValues) -> Widget {
    func resolved(_ paint: Paint) -> Paint {
      paint.resolved(isDark: environment.colorScheme == .dark, accent: environment.tint)
    }
    func resolved(_ stroke: Stroke) -> Stroke { Stroke(paint: resolved(stroke.paint), style: stroke.style) }
    switch self {
    case .text(var text):
      for index in text.runs.indices { text.runs[index].paint = text.runs[index].paint.map(resolved) }
      return .text(text)
    case .image(var image):
      image.paint = image.paint.map(resolved)
      return .image(image)
    case .textField(var field):
      field.paint = field.paint.map(resolved)
      return .textField(field)
    case .shape(let outline, let fill, let stroke):
      return .shape(outline, fill: fill.map(resolved), stroke: stroke.map(resolved))
    case .effect(.fill(let paint, let outline)): return .effect(.fill(resolved(paint), outline))
    case .effect(.border(let stroke, let outline)): return .effect(.border(resolved(stroke), outline))
    case .effect(.shadow(let paint, let radius, let x, let y)):
      return .effect(.shadow(resolved(paint), radius: radius, x: x, y: y))
    default: return self
    }
  }
}
