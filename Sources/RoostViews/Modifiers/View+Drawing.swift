import Foundation

extension View {
  /// Puts some content behind the view.
  public func background<Content: View>(alignment: Alignment = .center, @ViewBuilder content: () -> Content)
    -> some View
  {
    Wrapped(content: self, side: ZStack(alignment: alignment, content: content)) { _, side in
      if side.first?.children.count == 1, case .shape(let outline, let fill?, nil) = side.first?.children.first?.widget
      {
        return (.effect(.fill(fill, outline)), [])
      }
      return side.isEmpty ? nil : (.effect(.background(alignment)), side)
    }
  }

  @_disfavoredOverload
  public func background(_ background: some View, alignment: Alignment = .center) -> some View {
    self.background(alignment: alignment) { background }
  }

  /// Fills the room behind the view.
  public func background(_ style: some ShapeStyle, ignoresSafeAreaEdges edges: Edge.Set = .all) -> some View {
    background(style, in: .rect)
  }

  /// Fills a shape behind the view.
  public func background(_ style: some ShapeStyle, in shape: some Shape) -> some View {
    effect(.fill(Paint(style), shape._outline.resolved))
  }

  /// Puts some content in front of the view.
  public func overlay<Content: View>(alignment: Alignment = .center, @ViewBuilder content: () -> Content) -> some View {
    Wrapped(content: self, side: ZStack(alignment: alignment, content: content)) { _, side in
      if side.first?.children.count == 1, case .shape(let outline, nil, let line?) = side.first?.children.first?.widget
      {
        return (.effect(.border(line, outline)), [])
      }
      return side.isEmpty ? nil : (.effect(.overlay(alignment)), side)
    }
  }

  @_disfavoredOverload
  public func overlay(_ overlay: some View, alignment: Alignment = .center) -> some View {
    self.overlay(alignment: alignment) { overlay }
  }

  /// Draws a line around the view.
  public func border(_ content: some ShapeStyle, width: CGFloat = 1) -> some View {
    effect(.border(Stroke(paint: Paint(content), style: StrokeStyle(lineWidth: width)), .rectangle(cornerRadius: 0)))
  }

  /// Fills a shape in front of the view.
  public func overlay(_ style: some ShapeStyle, in shape: some Shape) -> some View { overlay { shape.fill(style) } }

  /// Fills a shape behind the view with the colour that lies behind text.
  public func background(in shape: some Shape) -> some View { background(BackgroundStyle(), in: shape) }

  /// Puts the view on a faint shape, for want of glass.
  public func glassEffect(_ glass: Glass = .regular, in shape: some Shape = Capsule()) -> some View {
    background(glass.color, in: shape)
  }

  /// Cuts the view to a shape.
  public func clipShape(_ shape: some Shape) -> some View { effect(.clip(shape._outline.resolved)) }

  /// Shows the view only where some content is opaque.
  public func mask<Mask: View>(alignment: Alignment = .center, @ViewBuilder _ mask: () -> Mask) -> some View {
    Wrapped(content: self, side: ZStack(alignment: alignment, content: mask)) { _, side in
      (.effect(.mask(alignment)), side)
    }
  }

  @_disfavoredOverload
  public func mask(_ mask: some View) -> some View { self.mask { mask } }

  /// Blurs the view.
  public func blur(radius: CGFloat, opaque: Bool = false) -> some View { effect(.filter(.blur(radius: radius))) }

  /// Blurs the view until it cannot be read, if there is any reason to.
  public func redacted(reason: RedactionReasons) -> some View { blur(radius: reason.isEmpty ? 0 : 8) }

  /// Sets how vivid the view's colours are, from 0 for grey.
  public func saturation(_ amount: Double) -> some View { effect(.filter(.saturation(amount))) }

  /// Takes the colour out of the view, up to 1 for all of it.
  public func grayscale(_ amount: Double) -> some View { saturation(1 - amount) }

  /// Lightens the view or, below 0, darkens it.
  public func brightness(_ amount: Double) -> some View { effect(.filter(.levels(scale: 1, offset: amount))) }

  /// Sets how far the view's colours lie apart, with 1 for no change.
  public func contrast(_ amount: Double) -> some View {
    effect(.filter(.levels(scale: amount, offset: (1 - amount) / 2)))
  }

  /// Turns each colour into its opposite.
  public func colorInvert() -> some View { contrast(-1) }

  /// Gives the whole window a light or a dark appearance. Nil follows the desktop.
  public func preferredColorScheme(_ colorScheme: ColorScheme?) -> some View { noting(colorScheme.map(Note.scheme)) }

  /// Sets the appearance that the views within this one read, and choose their colours by.
  public func colorScheme(_ colorScheme: ColorScheme) -> some View { environment(\.colorScheme, colorScheme) }
  /// Cuts the view to its frame.
  public func clipped(antialiased: Bool = false) -> some View { clipShape(.rect) }

  /// Rounds the view's corners.
  public func cornerRadius(_ radius: CGFloat, antialiased: Bool = true) -> some View {
    clipShape(.rect(cornerRadius: radius))
  }

  /// Makes the view transparent, from 1 for not at all to 0.
  public func opacity(_ opacity: Double) -> some View { effect(.opacity(opacity)) }

  /// Leaves the view's room empty.
  public func hidden() -> some View { opacity(0).disabled(true) }

  /// Draws a shadow behind the view's frame.
  public func shadow(color: Color = Color(white: 0, opacity: 0.33), radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0)
    -> some View
  {
    effect(.shadow(color.paint, radius: radius, x: x, y: y))
  }

  /// Sets the colour of the controls within the view, and what `.tint` and `Color.accentColor` stand for.
  public func tint(_ tint: (some ShapeStyle)?) -> some View {
    changingEnvironment { $0.styles.tint = tint.map(Paint.init) }
  }

  @_disfavoredOverload
  public func tint(_ tint: Color?) -> some View { changingEnvironment { $0.styles.tint = tint?.paint } }
  /// The older name of `tint`.
  public func accentColor(_ accentColor: Color?) -> some View { tint(accentColor) }
}

/// Why content is not to be shown.
public struct RedactionReasons: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) {
    self.rawValue = rawValue
  }

  public static let placeholder: Self = Self(rawValue: 1)
  public static let privacy: Self = Self(rawValue: 2)
}

/// A kind of glass.
public struct Glass: Equatable, Sendable {
  fileprivate let color: Color

  public static let regular: Self = Self(color: .primary.opacity(0.07))
  public static let clear: Self = Self(color: .primary.opacity(0.03))
  public static let identity: Self = Self(color: .clear)

  public func tint(_ color: Color?) -> Self { Self(color: color ?? self.color) }
  public func interactive(_ isEnabled: Bool = true) -> Self { self }
}
