/// The items of a menu bar. A window has them in one menu, at the end of its bar.
public protocol Commands: View {}

/// Builds commands from the statements of a closure.
public typealias CommandsBuilder = ViewBuilder

extension TupleView: Commands {}

/// A menu of commands.
public struct CommandMenu<Content: View>: Commands {
  private let menu: Menu<Text, Content>

  public init(_ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content) {
    menu = Menu(titleKey, content: content)
  }

  public var body: some View { menu }
}

/// Where commands go in a Mac's menus. Here they keep the order in which they are given.
public enum CommandGroupPlacement: Sendable {
  case appInfo, appSettings, newItem, saveItem, importExport, printItem, undoRedo, pasteboard, textEditing, toolbar
  case sidebar, windowList, help
}

/// Commands that belong together.
public struct CommandGroup<Content: View>: Commands {
  private let content: Content

  public init(after group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public init(before group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public init(replacing group: CommandGroupPlacement, @ViewBuilder addition: () -> Content) {
    content = addition()
  }

  public var body: some View { content }
}

/// A Mac's commands for a sidebar. A window's bar has a button for that.
public struct SidebarCommands: Commands {
  public init() {}

  public var body: some View { EmptyView() }
}

extension Scene {
  /// Adds a menu of commands to the window's bar.
  public func commands(@CommandsBuilder content: () -> some View) -> some Scene {
    let menu: some View = Menu("Commands", systemImage: "line.3.horizontal", content: content).omittedIfEmpty()
    return changingView { $0.toolbar { menu } }
  }
}
