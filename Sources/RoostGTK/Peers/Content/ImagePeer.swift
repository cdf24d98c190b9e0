#if GTK
  import CGTK
  import Foundation
  import RoostViews

  final class ImagePeer: ContainerPeer {
    private var picture: (source: Widget.Image.Source, texture: Object?)?

    init() {
      super.init(Container(role: GTK_ACCESSIBLE_ROLE_IMG))
    }

    override func update(_ data: Widget) {
      guard case .image(let image) = data else { return }
      if picture?.source != image.source { picture = (image.source, Self.texture(of: image.source)) }
      guard let texture = picture?.texture else {
        let side: Int = CGFloat(16 * image.scale).pixels
        let symbol: Symbol =
          if case .symbol(let name) = image.source { Symbol(name: name) } else { Symbol(name: "photo") }
        arrange(Size(width: side, height: side), contentMode: image.contentMode)
        return container.draw { symbol.draw(on: $0, color: image.paint?.color(for: $0.widget) ?? $0.foreground) }
      }
      let scale: Double =
        switch image.source {
        case .file(_, let scale), .bitmap(_, let scale): scale
        case .symbol: 1
        }
      func points(_ pixels: Int32) -> Int { max(CGFloat(Double(pixels) / scale).pixels, 1) }
      let size = Size(
        width: points(gdk_texture_get_width(texture.opaque)), height: points(gdk_texture_get_height(texture.opaque)))
      arrange(size, contentMode: image.contentMode)
      container.draw { canvas in
        let color: GdkRGBA? = image.isTemplate ? image.paint?.color(for: canvas.widget) ?? canvas.foreground : nil
        canvas.draw(texture, ofSize: size, covering: image.contentMode == .fill, in: color)
      }
    }

    override func updateChildren(_ children: [Node]) {}

    private func arrange(_ size: Size, contentMode: ContentMode?) {
      // A picture that covers its room takes all of it. One that fits is as high as its width says.
      container.expand(horizontally: contentMode != nil, vertically: contentMode == .fill)
      guard contentMode != nil else {
        return container.arrange(Leaf(width: Extent() + size.width, height: Extent() + size.height))
      }
      container.arrange(Proportional(ratio: Double(size.width) / Double(max(size.height, 1)), naturalWidth: size.width))
    }

    private static func texture(of source: Widget.Image.Source) -> Object? {
      let bitmap: Bitmap? =
        switch source {
        case .bitmap(let bitmap, _): bitmap
        case .file(let url, _): (try? Data(contentsOf: url)).flatMap(Bitmap.init(decoding:))
        case .symbol: nil
        }
      return bitmap.map { Object(taking: gdk_texture_new_for_pixbuf($0.pixbuf)) }
    }
  }
#endif
