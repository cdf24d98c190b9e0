import Foundation

/// Names a colour of an asset catalog. The plug-in `AssetSymbols` declares one for each.
public struct ColorResource: Hashable, Sendable {
  package let name: String

  public init(name: String, bundle: Bundle) {
    self.name = name
  }
}

/// Names a picture of an asset catalog. The plug-in `AssetSymbols` declares one for each.
public struct ImageResource: Hashable, Sendable {
  package let name: String

  public init(name: String, bundle: Bundle) {
    self.name = name
  }
}

extension UIColor {
  /// A set that gives no colour, as a new project's `AccentColor`, stands for the accent colour.
  public convenience init(resource: ColorResource) {
    self.init(paint: AssetCatalogs.main.color(named: resource.name) ?? UIColor.tintColor.paint)
  }
}

extension UIImage {
  public convenience init(resource: ImageResource) {
    let found: UIImage? = UIImage(named: resource.name)
    self.init(content: found?.content, scale: found?.scale ?? 1)
  }
}
