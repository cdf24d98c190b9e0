import Foundation

/// Makes a picture from others, which is how apps scale and crop them.
///
/// ```swift
/// let small = UIGraphicsImageRenderer(size: size).image { _ in photo.draw(in: CGRect(origin: .zero, size: size)) }
/// ```
public struct UIGraphicsImageRenderer {
  private let size: CGSize
  private let format: UIGraphicsImageRendererFormat

  public init(size: CGSize, format: UIGraphicsImageRendererFormat = UIGraphicsImageRendererFormat()) {
    (self.size, self.format) = (size, format)
  }

  public func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
    let context = UIGraphicsImageRendererContext(scale: format.scale)
    UIGraphicsImageRendererContext.$current.withValue(context) { actions(context) }
    func pixels(_ length: CGFloat) -> Int { Int(exactly: (length * format.scale).rounded()) ?? 0 }
    let bitmap = Bitmap(
      width: pixels(size.width), height: pixels(size.height), isOpaque: format.opaque, layers: context.layers)
    return UIImage(content: bitmap.map(UIImage.Content.bitmap), scale: format.scale)
  }

  public func pngData(actions: (UIGraphicsImageRendererContext) -> Void) -> Data {
    image(actions: actions).pngData() ?? Data()
  }

  public func jpegData(withCompressionQuality quality: CGFloat, actions: (UIGraphicsImageRendererContext) -> Void)
    -> Data
  {
    image(actions: actions).jpegData(compressionQuality: quality) ?? Data()
  }
}

/// The kind of picture that a renderer makes.
public final class UIGraphicsImageRendererFormat {
  /// Pixels to a point.
  public var scale: CGFloat = 1
  public var opaque: Bool = false

  public init() {}

  public static func `default`() -> UIGraphicsImageRendererFormat { UIGraphicsImageRendererFormat() }
}

/// What a renderer is drawing on.
public final class UIGraphicsImageRendererContext: @unchecked Sendable {
  @TaskLocal fileprivate static var current: UIGraphicsImageRendererContext?

  fileprivate let scale: CGFloat
  fileprivate var layers: [(bitmap: Bitmap, frame: CGRect)] = []

  fileprivate init(scale: CGFloat) {
    self.scale = scale
  }
}

extension UIImage {
  /// Draws the picture, scaled to a rectangle, within the actions of a ``UIGraphicsImageRenderer``.
  public func draw(in rect: CGRect) {
    guard let bitmap, let context = UIGraphicsImageRendererContext.current else { return }
    let scale: CGFloat = context.scale
    context.layers.append(
      (
        bitmap,
        CGRect(x: rect.minX * scale, y: rect.minY * scale, width: rect.width * scale, height: rect.height * scale)
      )
    )
  }

  public func draw(at point: CGPoint) {
    draw(in: CGRect(origin: point, size: size))
  }
}
