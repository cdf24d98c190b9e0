#if GTK
  import Foundation

  /// What an X server shows, read from the file that it draws into, which is in the format of `xwd`.
  struct Screen {
    private let data: Data

    init(_ file: URL) throws {
      data = try Data(contentsOf: file)
    }

    /// The smallest rectangle around all pixels in one of the gallery's marker colours.
    func frame(ofMarker number: Int) -> CGRect? {
      let (rowBytes, height) = (word(12), word(5))
      let start = word(0) + 12 * word(19)
      var corners: (left: Int, top: Int, right: Int, bottom: Int) = (.max, .max, -1, -1)
      let wanted: [UInt8] = [255, UInt8(number), 255]
      data.withUnsafeBytes { bytes in
        for y in 0..<height {
          let row = bytes.baseAddress! + start + y * rowBytes
          guard let first = memchr(row, Int32(wanted[1]), rowBytes) else { continue }
          var x = (UnsafeRawPointer(first) - row) / 4
          let pixels = row.assumingMemoryBound(to: UInt8.self)
          while x < rowBytes / 4 {
            if pixels[4 * x + 1] == wanted[1], pixels[4 * x] == 255, pixels[4 * x + 2] == 255 {
              corners = (min(corners.left, x), min(corners.top, y), max(corners.right, x), y)
            }
            x += 1
          }
        }
      }
      guard corners.right >= 0 else { return nil }
      return CGRect(
        x: corners.left, y: corners.top, width: corners.right - corners.left + 1,
        height: corners.bottom - corners.top + 1)
    }

    /// Blue, green and red.
    func color(at point: CGPoint) -> [UInt8] {
      let start = word(0) + 12 * word(19) + Int(point.y) * word(12) + Int(point.x) * 4
      return Array(data[start..<start + 3])
    }

    private func word(_ index: Int) -> Int {
      Int(data.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: 4 * index, as: UInt32.self) }.bigEndian)
    }
  }
#endif
