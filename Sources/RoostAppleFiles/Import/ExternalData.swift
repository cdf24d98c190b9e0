import Foundation
import RoostStore

/// The folder in which Core Data keeps large values of `.externalStorage` attributes.
struct ExternalData {
  private static let inline: UInt8 = 1
  private static let reference: UInt8 = 2

  private let folder: URL

  init(ofStoreAt path: String) {
    let store = URL(filePath: path, directoryHint: .notDirectory)
    folder = store.deletingLastPathComponent()
      .appending(components: ".\(store.deletingPathExtension().lastPathComponent)_SUPPORT", "_EXTERNAL_DATA")
  }

  /// A blob is a byte and then either the value, or a file's name and a NUL.
  func content(of blob: UnsafeBufferPointer<UInt8>) throws -> Data {
    if blob.first == Self.inline { return Data(buffer: UnsafeBufferPointer(rebasing: blob.dropFirst())) }
    // Being a UUID, the name cannot lead out of the folder.
    guard blob.count == 38, blob.first == Self.reference, blob.last == 0,
      case let name = String(decoding: blob.dropFirst().dropLast(), as: UTF8.self), UUID(uuidString: name) != nil
    else { throw StoreError.malformed("It is neither external data nor the name of a file.") }
    let file: URL = folder.appending(path: name)
    var status: stat = stat()
    guard lstat(file.path, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw StoreError.malformed("Its external data, \(file.path), is missing: copy that folder with the store.")
    }
    guard status.st_size <= Limits.valueSize else {
      throw StoreError.malformed("Its external data, \(file.path), has more than \(Limits.valueSize) bytes.")
    }
    guard let content = try? Data(contentsOf: file) else {
      throw StoreError.malformed("Its external data, \(file.path), cannot be read.")
    }
    return content
  }
}
