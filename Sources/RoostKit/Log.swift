@_exported import Foundation

/// Tells the developer of something that cannot be thrown.
package func log(_ message: String) {
  try? FileHandle.standardError.write(contentsOf: Data("\(message)\n".utf8))
}
