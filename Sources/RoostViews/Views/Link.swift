import Foundation

/// Opens a URL, by default with `xdg-open`.
public struct OpenURLAction {
  /// What a handler has done with a URL.
  public struct Result: Hashable, Sendable {
    private let name: String

    public static let handled: Self = Self(name: "handled")
    public static let discarded: Self = Self(name: "discarded")
    /// Leaves it to the desktop.
    public static let systemAction: Self = Self(name: "systemAction")
  }

  private let handler: @MainActor (URL) -> Result

  @preconcurrency public init(handler: @escaping @MainActor (URL) -> Result) {
    self.handler = handler
  }

  /// Opens a URL.
  @MainActor @preconcurrency public func callAsFunction(_ url: URL) {
    if handler(url) == .systemAction { UIApplication.shared.open(url) }
  }
}

extension EnvironmentValues {
  private enum OpenURLKey: EnvironmentKey {
    static var defaultValue: OpenURLAction { OpenURLAction { _ in .systemAction } }
  }

  /// Opens a URL.
  public var openURL: OpenURLAction {
    get { self[OpenURLKey.self] }
    set { self[OpenURLKey.self] = newValue }
  }
}

/// A button that opens a URL.
public struct Link<Label: View>: View {
  private let destination: URL
  private let label: Label
  @Environment(\.openURL) private var openURL: OpenURLAction

  /// Creates a link with a label.
  public init(destination: URL, @ViewBuilder label: () -> Label) {
    self.destination = destination
    self.label = label()
  }

  /// Creates a link with a title.
  public init(_ titleKey: LocalizedStringKey, destination: URL) where Label == Text {
    self.init(destination: destination) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, destination: URL) where Label == Text {
    self.init(destination: destination) { Text(title) }
  }

  public var body: some View { Button(action: { openURL(destination) }, label: { label }).buttonStyle(.borderless) }
}
