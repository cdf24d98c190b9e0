import Foundation

/// Tells one file from another, whatever their names are or become.
struct FileIdentity: Hashable {
  private let device: dev_t
  let inode: ino_t

  init?(path: String) {
    guard let status = StoreFile.status(of: path) else { return nil }
    (device, inode) = (status.st_dev, status.st_ino)
  }

  init?(descriptor: Int32) {
    var status: stat = stat()
    guard fstat(descriptor, &status) == 0 else { return nil }
    (device, inode) = (status.st_dev, status.st_ino)
  }
}
