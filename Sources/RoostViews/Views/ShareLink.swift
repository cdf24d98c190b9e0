import Foundation

/// A button that copies a text or an address to the clipboard, which is how a desktop shares.
public struct ShareLink<Label: View>: View {
  private let text: String
  private let label: Label

  public init(item: String, subject: Text? = nil, message: Text? = nil, @ViewBuilder label: () -> Label) {
    (text, self.label) = (item, label())
  }

  public init(item: URL, subject: Text? = nil, message: Text? = nil, @ViewBuilder label: () -> Label) {
    self.init(item: item.isFileURL ? item.path : item.absoluteString, label: label)
  }

  public var body: some View {
    Button(action: { UIPasteboard.general.string = text }, label: { label }).help("Copy to the clipboard")
  }
}

extension ShareLink where Label == RoostViews.Label<Text, Image> {
  public init(_ titleKey: LocalizedStringKey = "Share", item: String, subject: Text? = nil, message: Text? = nil) {
    self.init(item: item) { Label(titleKey, systemImage: "square.and.arrow.up") }
  }

  public init(_ titleKey: LocalizedStringKey = "Share", item: URL, subject: Text? = nil, message: Text? = nil) {
    self.init(item: item) { Label(titleKey, systemImage: "square.and.arrow.up") }
  }
}
