/// The colour of text, at one of several strengths.
public struct HierarchicalShapeStyle: ShapeStyle, PaintSource {
  let paint: Paint

  public static let primary: Self = Self(paint: Color.primary.paint)
  public static let secondary: Self = Self(paint: Color.secondary.paint)
  public static let tertiary: Self = Self(paint: Color.primary.opacity(0.35).paint)
  public static let quaternary: Self = Self(paint: Color.primary.opacity(0.14).paint)
  public static let quinary: Self = Self(paint: Color.primary.opacity(0.06).paint)
}

extension ShapeStyle where Self == HierarchicalShapeStyle {
  public static var primary: Self { HierarchicalShapeStyle.primary }
  public static var secondary: Self { HierarchicalShapeStyle.secondary }
  public static var tertiary: Self { HierarchicalShapeStyle.tertiary }
  public static var quaternary: Self { HierarchicalShapeStyle.quaternary }
  public static var quinary: Self { HierarchicalShapeStyle.quinary }
}

/// A translucent background, which is drawn without blurring.
public struct Material: ShapeStyle, PaintSource {
  let paint: Paint

  public static let ultraThin: Self = .regular
  public static let thin: Self = .regular
  public static let regular: Self = Self(paint: HierarchicalShapeStyle.quinary.paint)
  public static let thick: Self = Self(paint: BackgroundStyle().paint)
  public static let ultraThick: Self = .thick
  public static let bar: Self = .thick
}

extension ShapeStyle where Self == Material {
  public static var ultraThinMaterial: Self { Material.ultraThin }
  public static var thinMaterial: Self { Material.thin }
  public static var regularMaterial: Self { Material.regular }
  public static var thickMaterial: Self { Material.thick }
  public static var ultraThickMaterial: Self { Material.ultraThick }
  public static var bar: Self { Material.bar }
}

/// The colour of text.
public struct ForegroundStyle: ShapeStyle, PaintSource {
  var paint: Paint { Color.primary.paint }

  public init() {}
}

extension ShapeStyle where Self == ForegroundStyle {
  public static var foreground: Self { Self() }
}

/// The colour behind text.
public struct BackgroundStyle: ShapeStyle, PaintSource {
  var paint: Paint { UIColor.systemBackground.paint }

  public init() {}
}

extension ShapeStyle where Self == BackgroundStyle {
  public static var background: Self { Self() }
}

/// The accent colour.
public struct TintShapeStyle: ShapeStyle, PaintSource {
  var paint: Paint { Color.accentColor.paint }

  public init() {}
}

extension ShapeStyle where Self == TintShapeStyle {
  public static var tint: Self { Self() }
}

/// The colour of a link.
public struct LinkShapeStyle: ShapeStyle, PaintSource {
  var paint: Paint { Color.accentColor.paint }

  public init() {}
}

extension ShapeStyle where Self == LinkShapeStyle {
  public static var link: Self { Self() }
}

/// The colour of a prompt.
public struct PlaceholderTextShapeStyle: ShapeStyle, PaintSource {
  var paint: Paint { HierarchicalShapeStyle.tertiary.paint }

  public init() {}
}

extension ShapeStyle where Self == PlaceholderTextShapeStyle {
  public static var placeholder: Self { Self() }
}

/// The colour of a dividing line.
public struct SeparatorShapeStyle: ShapeStyle, PaintSource {
  var paint: Paint { HierarchicalShapeStyle.quaternary.paint }

  public init() {}
}

extension ShapeStyle where Self == SeparatorShapeStyle {
  public static var separator: Self { Self() }
}

/// A faint colour for small shapes.
public struct FillShapeStyle: ShapeStyle, PaintSource {
  var paint: Paint { HierarchicalShapeStyle.quaternary.paint }

  public init() {}
}

extension ShapeStyle where Self == FillShapeStyle {
  public static var fill: Self { Self() }
}
