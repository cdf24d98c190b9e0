// The forms that came before `navigationTitle`, `toolbar` and `confirmationDialog`.
extension View {
  public func navigationBarTitle(_ title: Text, displayMode: NavigationBarItem.TitleDisplayMode = .automatic)
    -> some View
  {
    navigationTitle(title)
  }

  public func navigationBarTitle(
    _ titleKey: LocalizedStringKey, displayMode: NavigationBarItem.TitleDisplayMode = .automatic
  )
    -> some View
  {
    navigationTitle(titleKey)
  }

  @_disfavoredOverload
  public func navigationBarTitle(
    _ title: some StringProtocol, displayMode: NavigationBarItem.TitleDisplayMode = .automatic
  )
    -> some View
  {
    navigationTitle(title)
  }

  public func navigationBarItems(leading: some View) -> some View {
    toolbar { ToolbarItem(placement: .navigation) { leading } }
  }

  public func navigationBarItems(trailing: some View) -> some View {
    toolbar { ToolbarItem { trailing } }
  }

  public func navigationBarItems(leading: some View, trailing: some View) -> some View {
    navigationBarItems(leading: leading).navigationBarItems(trailing: trailing)
  }

  public func actionSheet(isPresented: Binding<Bool>, content: () -> ActionSheet) -> some View {
    alert(isPresented: isPresented) { content().alert }
  }

  public func actionSheet<Item: Identifiable>(item: Binding<Item?>, content: (Item) -> ActionSheet) -> some View {
    alert(item: item) { content($0).alert }
  }
}

/// The older way to describe a confirmation dialog.
public struct ActionSheet {
  /// A button of the dialog.
  public typealias Button = Alert.Button

  fileprivate let alert: Alert

  public init(title: Text, message: Text? = nil, buttons: [Button] = [.cancel()]) {
    alert = Alert(title: title, message: message, buttons: buttons)
  }
}
