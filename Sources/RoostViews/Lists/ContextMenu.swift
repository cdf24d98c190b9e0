/// The items of a context menu, as older apps give them.
public struct ContextMenu<MenuItems: View> {
  fileprivate let items: MenuItems

  public init(@ViewBuilder menuItems: () -> MenuItems) {
    items = menuItems()
  }
}

extension View {
  /// Gives the view a menu, if there is one.
  public func contextMenu<MenuItems: View>(_ contextMenu: ContextMenu<MenuItems>?) -> some View {
    self.contextMenu { contextMenu?.items }
  }
}
