import RoostViews

/// A file that the user has chosen.
public struct PhotosPickerItem: Hashable, Sendable {
  /// Whether a picture is converted. It never is.
  public enum EncodingDisambiguationPolicy: Sendable {
    case automatic, current, compatible
  }

  private let url: URL

  init(_ url: URL) {
    self.url = url
  }

  public var itemIdentifier: String? { url.absoluteString }
  public var supportedContentTypes: [UTType] { [UTType(filenameExtension: url.pathExtension) ?? .data] }

  /// Reads the file, as `Data` or as an `Image`. Nil if it is no such thing.
  public func loadTransferable<Item: Transferable>(type: Item.Type) async throws -> Item? {
    Item(_importing: try Data(contentsOf: url))
  }

  /// The same, with a closure that is called at once.
  @discardableResult @preconcurrency public func loadTransferable<Item: Transferable>(
    type: Item.Type, completionHandler: @escaping @Sendable (Result<Item?, any Error>) -> Void
  ) -> Progress {
    completionHandler(Result { Item(_importing: try Data(contentsOf: url)) })
    return Progress(totalUnitCount: 0)
  }
}

/// The kinds of file that can be chosen.
public struct PHPickerFilter: Equatable, Sendable {
  let types: [UTType]

  public static let images: Self = Self(types: [.image])
  public static let videos: Self = Self(types: [.movie])
  public static let livePhotos: Self = .images
  public static let screenshots: Self = .images

  public static func any(of subfilters: [Self]) -> Self { Self(types: subfilters.flatMap(\.types)) }

  public static func all(of subfilters: [Self]) -> Self {
    Self(types: [.image, .movie].filter { type in subfilters.allSatisfy { $0.types.contains(type) } })
  }

  /// A file does not say whether it is a screenshot, so only videos can be left out.
  public static func not(_ filter: Self) -> Self { filter == .videos ? .images : .any(of: [.images, .videos]) }
}

/// Stands for the user's files.
public struct PHPhotoLibrary: Sendable {
  public static func shared() -> Self { Self() }
}

/// How several pictures are chosen. The file chooser decides that.
public enum PhotosPickerSelectionBehavior: Sendable {
  case `default`, ordered, continuous, continuousAndOrdered
}
