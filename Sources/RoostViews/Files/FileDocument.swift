import Foundation

/// A value that is read from a file, and written to one.
@preconcurrency public protocol FileDocument: Sendable {
  typealias ReadConfiguration = FileDocumentReadConfiguration
  typealias WriteConfiguration = FileDocumentWriteConfiguration

  static var readableContentTypes: [UTType] { get }
  static var writableContentTypes: [UTType] { get }

  init(configuration: ReadConfiguration) throws

  func fileWrapper(configuration: WriteConfiguration) throws -> FileWrapper
}

extension FileDocument {
  public static var writableContentTypes: [UTType] { readableContentTypes }

  /// A link is followed, so that it is the file which is replaced.
  func write(to file: URL, as type: UTType) throws {
    let wrapper: FileWrapper = try fileWrapper(configuration: WriteConfiguration(contentType: type, existingFile: nil))
    try wrapper.regularFileContents?.write(to: file.resolvingSymlinksInPath(), options: .atomic)
  }
}

/// The file that a document is read from.
public struct FileDocumentReadConfiguration {
  public let contentType: UTType
  public let file: FileWrapper
}

/// The file that a document is written as.
public struct FileDocumentWriteConfiguration {
  public let contentType: UTType
  public let existingFile: FileWrapper?
}

/// A value that a file's content can be taken as.
public protocol Transferable: Sendable {
  init?(_importing data: Data)
}

extension Data: Transferable {
  public init?(_importing data: Data) {
    self = data
  }
}

extension Image: Transferable {
  public init?(_importing data: Data) {
    guard let image = UIImage(data: data) else { return nil }
    self.init(uiImage: image)
  }
}
