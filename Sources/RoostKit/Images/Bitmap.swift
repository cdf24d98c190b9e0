import Foundation

#if GTK
  import CGTK

  /// Pixels that never change, decoded and encoded by GTK's loaders.
  package final class Bitmap: @unchecked Sendable {
    /// A small file can claim any size. This is five times a 48-megapixel photograph, and takes 1 GB.
    private static let pixelLimit: Int = 250_000_000

    package let pixbuf: OpaquePointer

    private init?(taking pixbuf: OpaquePointer?) {
      guard let pixbuf else { return nil }
      self.pixbuf = pixbuf
    }

    /// The picture is turned as the file says.
    package convenience init?(decoding data: Data) {
      let loader: UnsafeMutablePointer<GdkPixbufLoader> = gdk_pixbuf_loader_new()
      defer { g_object_unref(loader) }
      // A size of zero makes a loader give up before it allocates.
      let limit: @convention(c) (UnsafeMutablePointer<GdkPixbufLoader>, Int32, Int32) -> Void = {
        if Int($1) * Int($2) > Bitmap.pixelLimit { gdk_pixbuf_loader_set_size($0, 0, 0) }
      }
      g_signal_connect_data(
        loader, "size-prepared", unsafeBitCast(limit, to: GCallback.self), nil, nil, .init(rawValue: 0))
      let isWritten: Bool = data.withUnsafeBytes { bytes in
        guard let start = bytes.bindMemory(to: UInt8.self).baseAddress else { return false }
        return gdk_pixbuf_loader_write(loader, start, gsize(bytes.count), nil) != 0
      }
      guard gdk_pixbuf_loader_close(loader, nil) != 0, isWritten, let loaded = gdk_pixbuf_loader_get_pixbuf(loader)
      else { return nil }
      self.init(taking: gdk_pixbuf_apply_embedded_orientation(loaded))
    }

    /// Draws bitmaps, each scaled to its rectangle, on a ground that is transparent or else white.
    convenience init?(width: Int, height: Int, isOpaque: Bool, layers: [(bitmap: Bitmap, frame: CGRect)]) {
      guard (1...Self.pixelLimit).contains(width), (1...Self.pixelLimit / width).contains(height) else { return nil }
      self.init(taking: gdk_pixbuf_new(GDK_COLORSPACE_RGB, isOpaque ? 0 : 1, 8, Int32(width), Int32(height)))
      gdk_pixbuf_fill(pixbuf, isOpaque ? .max : 0)
      for (bitmap, frame) in layers {
        let shown: CGRect = frame.integral.intersection(CGRect(x: 0, y: 0, width: width, height: height))
        guard shown.width >= 1, shown.height >= 1 else { continue }
        gdk_pixbuf_composite(
          bitmap.pixbuf, pixbuf, Int32(shown.minX), Int32(shown.minY), Int32(shown.width), Int32(shown.height),
          frame.minX, frame.minY, frame.width / Double(bitmap.width), frame.height / Double(bitmap.height),
          GDK_INTERP_BILINEAR, 255)
      }
    }

    deinit {
      g_object_unref(UnsafeMutableRawPointer(pixbuf))
    }

    package var width: Int { Int(gdk_pixbuf_get_width(pixbuf)) }
    package var height: Int { Int(gdk_pixbuf_get_height(pixbuf)) }

    func encoded(as format: String, option: (name: String, value: String)? = nil) -> Data? {
      var names: [UnsafeMutablePointer<CChar>?] = [option.flatMap { strdup($0.name) }, nil]
      var values: [UnsafeMutablePointer<CChar>?] = [option.flatMap { strdup($0.value) }, nil]
      var (buffer, count): (UnsafeMutablePointer<CChar>?, gsize) = (nil, 0)
      defer {
        free(names[0])
        free(values[0])
        g_free(buffer)
      }
      guard gdk_pixbuf_save_to_bufferv(pixbuf, &buffer, &count, format, &names, &values, nil) != 0 else { return nil }
      return buffer.map { Data(bytes: $0, count: Int(count)) }
    }
  }
#else
  /// Without GTK there is nothing to decode pictures with, so none can be made.
  package final class Bitmap: Sendable {
    private static let advice: Void = log(
      #"Pictures cannot be read, because Roost was built without GTK. Add traits: ["GTK"] to the dependency on Roost."#)

    package let width: Int = 0
    package let height: Int = 0

    package init?(decoding data: Data) {
      Self.advice
      return nil
    }

    init?(width: Int, height: Int, isOpaque: Bool, layers: [(bitmap: Bitmap, frame: CGRect)]) {
      Self.advice
      return nil
    }

    func encoded(as format: String, option: (name: String, value: String)? = nil) -> Data? { nil }
  }
#endif

extension Bitmap: Equatable {
  package static func == (lhs: Bitmap, rhs: Bitmap) -> Bool { lhs === rhs }
}
