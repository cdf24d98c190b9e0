import CRoostZlib
import RoostStore

/// Undoes raw deflate, with which Core Data packs its model.
package enum Inflater {
  /// - Parameter limit: The most bytes that may come out.
  package static func inflate(_ packed: [UInt8], limit: Int) throws -> [UInt8] {
    // zlib keeps the stream's address.
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer {
      inflateEnd(stream)
      stream.deallocate()
    }
    var (input, output): ([UInt8], [UInt8]) = (packed, [])
    var status: Int32 = roost_start_raw_inflate(stream)
    input.withUnsafeMutableBufferPointer { input in
      (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, uInt(clamping: input.count))
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { piece in
        while status == Z_OK, output.count <= limit {
          (stream.pointee.next_out, stream.pointee.avail_out) = (piece.baseAddress, uInt(piece.count))
          status = CRoostZlib.inflate(stream, Z_NO_FLUSH)
          output += piece.dropLast(Int(stream.pointee.avail_out))
        }
      }
    }
    guard output.count <= limit else { throw StoreError.malformed("It unpacks to more than \(limit) bytes.") }
    guard status == Z_STREAM_END else { throw StoreError.malformed("Its compressed data is damaged.") }
    return output
  }
}
