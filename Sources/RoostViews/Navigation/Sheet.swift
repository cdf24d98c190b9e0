extension View {
  /// Shows a dialog while a flag is set.
  public func sheet<Content: View>(
    isPresented: Binding<Bool>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping () -> Content
  ) -> some View {
    presenting(Sheet(item: isPresented.asItem, id: \.self, onDismiss: onDismiss) { _ in content() })
  }

  /// Shows a dialog while there is an item.
  public func sheet<Item: Identifiable, Content: View>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    presenting(Sheet(item: item, id: \.id, onDismiss: onDismiss, content: content))
  }

  /// The same as a sheet.
  public func fullScreenCover<Content: View>(
    isPresented: Binding<Bool>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping () -> Content
  ) -> some View {
    sheet(isPresented: isPresented, onDismiss: onDismiss, content: content)
  }

  /// The same as a sheet.
  public func fullScreenCover<Item: Identifiable, Content: View>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    sheet(item: item, onDismiss: onDismiss, content: content)
  }

  /// The same as a sheet.
  public func popover<Content: View>(
    isPresented: Binding<Bool>, arrowEdge: Edge? = nil, @ViewBuilder content: @escaping () -> Content
  ) -> some View {
    sheet(isPresented: isPresented, content: content)
  }

  /// Keeps the user from closing the view's sheet other than by its own buttons.
  public func interactiveDismissDisabled(_ isDisabled: Bool = true) -> some View {
    noting(isDisabled ? .preventsDismissal : nil)
  }

  /// The same as a sheet.
  public func popover<Item: Identifiable, Content: View>(
    item: Binding<Item?>, arrowEdge: Edge? = nil, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    sheet(item: item, content: content)
  }
}

private struct Sheet<Item, ID: Hashable, Content: View>: View {
  @Binding var item: Item?
  let id: KeyPath<Item, ID>
  let onDismiss: (() -> Void)?
  let content: (Item) -> Content

  var body: some View {
    Presenter(isWanted: item != nil, content: sheet).environment(\.navigation, NavigationContext())
  }

  @ViewBuilder private var sheet: some View {
    if let shown = item {
      NodeView(Page(content: Deferred { content(shown) })) { page in
        defer { page.notes.removeAll { if case .presentation = $0 { false } else { true } } }
        return .sheet(isDismissible: Self.isDismissible(page))
      } handle: { event, page in
        if event == .dismiss, Self.isDismissible(page) { item = nil }
      }
      .environment(\.dismiss, DismissAction { item = nil })
      .onDisappear(perform: onDismiss)
      .id(shown[keyPath: id])
    }
  }

  private static func isDismissible(_ page: Output) -> Bool {
    !page.notes.contains { if case .preventsDismissal = $0 { true } else { false } }
  }
}
