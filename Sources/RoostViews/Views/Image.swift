import Foundation

/// A symbol, drawn with the nearest icon that the system has, or a picture.
public struct Image: Equatable, Sendable {
  /// The size of a symbol, relative to text.
  public enum Scale: Hashable, Sendable {
    case small, medium, large
  }

  /// Whether a picture keeps its own colours.
  public enum TemplateRenderingMode: Hashable, Sendable {
    case template, original
  }

  /// How carefully a picture is scaled.
  public enum Interpolation: Hashable, Sendable {
    case none, low, medium, high
  }

  private let source: Widget.Image.Source
  /// What an asset has for a dark appearance.
  private var darkSource: Widget.Image.Source?
  private var isResizable: Bool = false
  private var isTemplate: Bool = false

  /// Creates the image of an SF Symbol.
  public init(systemName: String, variableValue: Double? = nil) {
    source = .symbol(systemName)
  }

  /// Creates a picture of an asset catalog, or else of a PNG, JPEG or SVG file among a bundle's resources.
  public init(_ name: String, bundle: Bundle? = nil) {
    func asset(isDark: Bool) -> Widget.Image.Source? {
      AssetCatalogs.main.picture(named: name, isDark: isDark).map { .file($0.url, scale: $0.scale) }
    }
    let files: some Collection<URL> = [nil, "png", "jpg", "jpeg", "svg"].lazy.compactMap {
      name.isEmpty ? nil : (bundle ?? .main).url(forResource: name, withExtension: $0)
    }
    source = asset(isDark: false) ?? files.first.map { .file($0, scale: 1) } ?? .symbol("photo")
    darkSource = asset(isDark: true)
  }

  public init(_ resource: ImageResource) {
    self.init(resource.name)
  }

  /// Creates the image of a resource that is only for looks.
  public init(decorative name: String, bundle: Bundle? = nil) {
    self.init(name, bundle: bundle)
  }

  public init(uiImage: UIImage) {
    source =
      switch uiImage.content {
      case .bitmap(let bitmap): .bitmap(bitmap, scale: Double(uiImage.scale))
      case .symbol(let name): .symbol(name)
      case nil: .symbol("photo")
      }
  }

  /// Lets the image take the room that it is given. It keeps its proportions.
  public func resizable() -> Image {
    var image: Image = self
    image.isResizable = true
    return image
  }

  /// As a template, a picture is drawn in the foreground colour.
  public func renderingMode(_ renderingMode: TemplateRenderingMode?) -> Image {
    var image: Image = self
    image.isTemplate = renderingMode == .template
    return image
  }

  /// Has no effect.
  public func interpolation(_ interpolation: Interpolation) -> Image { self }

  /// Has no effect.
  public func antialiased(_ isAntialiased: Bool) -> Image { self }

  /// Has no effect.
  public func symbolRenderingMode(_ mode: SymbolRenderingMode?) -> Image { self }
}

extension Image: View, WidgetView {
  public var body: Never { noBody }

  func widget(in environment: EnvironmentValues, content: inout Output) -> Widget {
    let style: TextAttributes = environment.textStyle
    var source: Widget.Image.Source = environment.colorScheme == .dark ? darkSource ?? source : source
    if case .symbol(let name) = source { source = .symbol(style.symbolVariants.applied(to: name)) }
    return .image(
      Widget.Image(
        source: source, scale: style.typeface.scale * style.imageScale, paint: style.paint,
        contentMode: isResizable ? style.contentMode ?? .fill : nil, isTemplate: isTemplate))
  }
}
