import Foundation

/// The content of a regular file, for a document to read or write.
public final class FileWrapper {
  public let regularFileContents: Data?
  public var preferredFilename: String?

  public init(regularFileWithContents contents: Data) {
    regularFileContents = contents
  }
}

extension URL {
  /// Always true: a file that the user has chosen needs no further permission.
  public func startAccessingSecurityScopedResource() -> Bool { true }
  public func stopAccessingSecurityScopedResource() {}
}
