/// Makes the page for values of one type.
@MainActor final class Destination {
  private struct ValuePage<Value, Content: View>: View {
    let value: Value
    let content: (Value) -> Content

    var body: Content { content(value) }
  }

  private let page: (any Hashable) -> AnyView?

  fileprivate init<Value, Content: View>(_ content: @escaping (Value) -> Content) {
    page = { ($0 as? Value).map { AnyView(ValuePage(value: $0, content: content)) } }
  }

  /// The page for a value, from the destination that is nearest to the root.
  static func view(for value: any Hashable, among notes: [Note]) -> AnyView? {
    notes.lazy.compactMap { ($0.request as? Destination)?.page(settled(value)) }.first
  }
}

/// A page that is open because a binding says so.
@MainActor final class PresentedPage {
  /// The same for as long as the modifier lasts.
  let owner: AnyObject
  let content: AnyView
  /// Asks the binding, which may have been cleared since the modifier was last evaluated.
  let isWanted: () -> Bool
  let dismiss: () -> Void

  fileprivate init<Item>(owner: AnyObject, content: AnyView, item: Binding<Item?>) {
    self.owner = owner
    self.content = content
    isWanted = { item.wrappedValue != nil }
    dismiss = { item.wrappedValue = nil }
  }
}

extension Note {
  /// What the note asks of a navigation stack.
  var request: AnyObject? {
    switch self {
    case .destination(let destination): destination
    case .presentedPage(let page): page
    default: nil
    }
  }
}

extension View {
  /// Says what page a link's value, or a value in the stack's path, leads to.
  public func navigationDestination<Value: Hashable, Content: View>(
    for data: Value.Type, @ViewBuilder destination: @escaping (Value) -> Content
  ) -> some View {
    noting(.destination(Destination(destination)))
  }

  /// Opens a page while a flag is set. Going back clears the flag.
  public func navigationDestination<Content: View>(isPresented: Binding<Bool>, @ViewBuilder destination: () -> Content)
    -> some View
  {
    let content: Content = destination()
    return navigationDestination(item: isPresented.asItem) { _ in content }
  }

  /// Opens a page while there is an item. Going back sets it to nil.
  public func navigationDestination<Item: Hashable, Content: View>(
    item: Binding<Item?>, @ViewBuilder destination: @escaping (Item) -> Content
  ) -> some View {
    annotated(with: PagePresenter(item: item, destination: destination)) { _, _ in }
  }

  /// Sets the title in the bar of the view's page.
  public func navigationTitle(_ titleKey: LocalizedStringKey) -> some View {
    navigationTitle(Text(titleKey))
  }

  @_disfavoredOverload
  public func navigationTitle(_ title: some StringProtocol) -> some View {
    navigationTitle(Text(title))
  }

  public func navigationTitle(_ title: Text) -> some View {
    annotated(with: title.detached(to: .toolbar)) { $0.notes.append(.title($1.nodes.first?.plainText ?? "")) }
  }

  /// Sets a title that can be edited in the bar.
  public func navigationTitle(_ title: Binding<String>) -> some View {
    navigationTitle(title.wrappedValue).toolbar {
      ToolbarItem(placement: .principal) {
        TextField("Title", text: title).textFieldStyle(.plain).multilineTextAlignment(.center).bold()
      }
    }
  }

  /// Takes the back button out of the bar of the view's page.
  public func navigationBarBackButtonHidden(_ hidesBackButton: Bool = true) -> some View {
    noting(hidesBackButton ? .hidesBackButton : nil)
  }

  /// Takes the title and the toolbar items out of the bar of the view's page.
  public func navigationBarHidden(_ hidden: Bool) -> some View {
    noting(hidden ? .hidesBar : nil)
  }
}

private struct PagePresenter<Item: Hashable, Content: View>: View {
  private final class Owner {}

  @Binding var item: Item?
  let destination: (Item) -> Content
  @State private var owner: Owner = Owner()

  init(item: Binding<Item?>, destination: @escaping (Item) -> Content) {
    _item = item
    self.destination = destination
  }

  var body: some View {
    if let shown = item {
      let content = AnyView(Deferred { destination(shown) }.id(shown))
      EmptyView().noting(.presentedPage(PresentedPage(owner: owner, content: content, item: $item)))
    }
  }
}

extension Binding<Bool> {
  /// The flag as an item that is there while the flag is set.
  var asItem: Binding<Bool?> {
    Binding<Bool?>(get: { wrappedValue ? true : nil }, set: { wrappedValue = $0 != nil })
  }
}
