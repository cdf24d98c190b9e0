import Foundation

/// A picture as data: it can be decoded, measured, scaled and encoded. That needs the trait `GTK`.
public final class UIImage: Hashable, Sendable {
  package enum Content: Sendable {
    case bitmap(Bitmap)
    case symbol(String)
  }

  /// Which way up a picture's pixels are.
  public enum Orientation: Int, Sendable {
    case up, down, left, right, upMirrored, downMirrored, leftMirrored, rightMirrored
  }

  package let content: Content?
  /// Pixels to a point.
  public let scale: CGFloat

  init(content: Content?, scale: CGFloat) {
    (self.content, self.scale) = (content, scale)
  }

  /// Creates an empty picture.
  public convenience init() {
    self.init(content: nil, scale: 1)
  }

  /// Decodes a picture in any format that GTK has a loader for. Nil if it is in none, or has over 250 million pixels.
  public convenience init?(data: Data, scale: CGFloat = 1) {
    guard let bitmap = Bitmap(decoding: data) else { return nil }
    self.init(content: .bitmap(bitmap), scale: scale)
  }

  public convenience init?(contentsOfFile path: String) {
    guard let data = FileManager.default.contents(atPath: path) else { return nil }
    self.init(data: data)
  }

  /// Creates a picture of an asset catalog.
  public convenience init?(named name: String) {
    guard let picture = AssetCatalogs.main.picture(named: name), let data = try? Data(contentsOf: picture.url) else {
      return nil
    }
    self.init(data: data, scale: CGFloat(picture.scale))
  }

  /// Creates a symbol, which a view can show. It has no pixels to encode.
  public convenience init?(systemName name: String) {
    self.init(content: .symbol(name), scale: 1)
  }

  /// In points.
  public var size: CGSize {
    switch content {
    case .bitmap(let bitmap): CGSize(width: CGFloat(bitmap.width) / scale, height: CGFloat(bitmap.height) / scale)
    case .symbol: CGSize(width: 17, height: 17)
    case nil: .zero
    }
  }

  /// Always up, since decoding turns the pixels.
  public var imageOrientation: Orientation { .up }

  var bitmap: Bitmap? { if case .bitmap(let bitmap) = content { bitmap } else { nil } }

  public func pngData() -> Data? { bitmap?.encoded(as: "png") }

  /// What is transparent becomes white.
  ///
  /// - Parameter compressionQuality: From 0 for the smallest to 1 for the best.
  public func jpegData(compressionQuality: CGFloat) -> Data? {
    guard let bitmap else { return nil }
    let frame = CGRect(x: 0, y: 0, width: bitmap.width, height: bitmap.height)
    let quality: Int = compressionQuality > 0 ? Int(min(compressionQuality, 1) * 100) : 0
    return Bitmap(width: bitmap.width, height: bitmap.height, isOpaque: true, layers: [(bitmap, frame)])?
      .encoded(as: "jpeg", option: ("quality", String(quality)))
  }

  /// The picture, scaled to fit within a size.
  public func preparingThumbnail(of size: CGSize) -> UIImage? {
    guard bitmap != nil else { return nil }
    let factor: CGFloat = min(size.width / self.size.width, size.height / self.size.height)
    let fitted = CGSize(width: self.size.width * factor, height: self.size.height * factor)
    return UIGraphicsImageRenderer(size: fitted).image { _ in draw(in: CGRect(origin: .zero, size: fitted)) }
  }

  public func byPreparingThumbnail(ofSize size: CGSize) async -> UIImage? { preparingThumbnail(of: size) }

  public static func == (lhs: UIImage, rhs: UIImage) -> Bool { lhs === rhs }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(ObjectIdentifier(self))
  }
}
