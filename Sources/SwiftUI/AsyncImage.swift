@_exported import FoundationNetworking

/// How far the loading of a picture has come.
public enum AsyncImagePhase: Sendable {
  case empty
  case success(Image)
  case failure(any Error)

  public var image: Image? { if case .success(let image) = self { image } else { nil } }
  public var error: (any Error)? { if case .failure(let error) = self { error } else { nil } }
}

/// A picture that is loaded from a URL when the view appears.
public struct AsyncImage<Content: View>: View {
  private let url: URL?
  private let scale: CGFloat
  private let content: (AsyncImagePhase) -> Content

  @State private var loaded: (url: URL, phase: AsyncImagePhase)?

  public init(
    url: URL?, scale: CGFloat = 1, transaction: Transaction = Transaction(),
    @ViewBuilder content: @escaping (AsyncImagePhase) -> Content
  ) {
    (self.url, self.scale, self.content) = (url, scale, content)
  }

  public init(
    url: URL?, scale: CGFloat = 1, @ViewBuilder content: @escaping (Image) -> some View,
    @ViewBuilder placeholder: @escaping () -> some View
  ) where Content == AnyView {
    self.init(url: url, scale: scale) { $0.image.map { AnyView(content($0)) } ?? AnyView(placeholder()) }
  }

  public init(url: URL?, scale: CGFloat = 1) where Content == AnyView {
    self.init(url: url, scale: scale, content: { $0 }, placeholder: { Color.gray.opacity(0.2) })
  }

  public var body: some View {
    content(loaded.flatMap { $0.url == url ? $0.phase : nil } ?? .empty).task(id: url) {
      guard let url, loaded?.url != url else { return }
      let phase: AsyncImagePhase = await Self.load(url, scale: scale)
      if !Task.isCancelled { loaded = (url, phase) }
    }
  }

  private nonisolated static func load(_ url: URL, scale: CGFloat) async -> AsyncImagePhase {
    do {
      let data: Data = url.isFileURL ? try Data(contentsOf: url) : try await URLSession.shared.data(from: url).0
      guard let image = UIImage(data: data, scale: scale) else { throw URLError(.cannotDecodeContentData) }
      return .success(Image(uiImage: image))
    } catch {
      return .failure(error)
    }
  }
}
