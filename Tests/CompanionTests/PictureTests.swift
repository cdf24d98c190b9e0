import Testing
import UIKit

#if GTK
  @Suite struct PictureTests {
    private let wide = UIGraphicsImageRenderer(size: CGSize(width: 40, height: 20)).image { _ in }

    @Test func aPictureIsEncodedAndDecoded() throws {
      let (png, jpeg) = (try #require(wide.pngData()), try #require(wide.jpegData(compressionQuality: 0.8)))
      #expect(png.starts(with: [0x89, 0x50]) && jpeg.starts(with: [0xFF, 0xD8]))
      #expect(
        UIImage(data: png)?.size == wide.size && UIImage(data: jpeg, scale: 2)?.size == CGSize(width: 20, height: 10))
      #expect(wide.preparingThumbnail(of: CGSize(width: 10, height: 10))?.size == CGSize(width: 10, height: 5))
    }

    @Test func aPhotographIsTurnedAsItsFileSays() throws {
      let jpeg = try #require(wide.jpegData(compressionQuality: 1))
      let tags: [UInt8] = [0x4D, 0x4D, 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0]
      let exif: [UInt8] = [0xFF, 0xE1, 0, UInt8(tags.count + 8)] + "Exif\0\0".utf8 + tags
      #expect(UIImage(data: jpeg.prefix(2) + exif + jpeg.dropFirst(2))?.size == CGSize(width: 20, height: 40))
    }

    @Test func whatIsNoPictureOrTooLargeIsNil() throws {
      var huge = try #require(wide.jpegData(compressionQuality: 1))
      let frame = try #require(huge.firstRange(of: [0xFF, 0xC0]))
      huge.replaceSubrange((frame.upperBound + 3)..<(frame.upperBound + 7), with: [0xF0, 0, 0xF0, 0])
      let cut = try #require(wide.pngData()).prefix(20)
      for data in [Data(), Data("text".utf8), cut, huge] { #expect(UIImage(data: data) == nil) }
      #expect(UIGraphicsImageRenderer(size: CGSize(width: CGFloat.nan, height: 1e9)).image { _ in }.size == .zero)
    }
  }
#endif

@Suite struct ColorTests {
  @Test func aColourIsArchivedAsItsComponents() throws {
    let color = UIColor(red: 1, green: 0.5, blue: 0.25, alpha: 0.5)
    let data = try NSKeyedArchiver.archivedData(withRootObject: color, requiringSecureCoding: true)
    #expect(try NSKeyedUnarchiver.unarchivedObject(ofClass: UIColor.self, from: data) == color)
    var (red, alpha): (CGFloat, CGFloat) = (1, 0)
    UIColor.secondaryLabel.getRed(&red, green: nil, blue: nil, alpha: &alpha)
    #expect(red == 0 && alpha == 0.6)
  }
}
