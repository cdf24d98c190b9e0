/// A root view, and the pages that have been opened on top of it.
public struct NavigationStack<Data, Root: View>: View {
  private let root: Root
  private let path: Binding<[any Hashable]>?

  /// Creates a stack that keeps track of its own pages.
  public init(@ViewBuilder root: () -> Root) where Data == NavigationPath {
    self.root = root()
    path = nil
  }

  /// Creates a stack that has a page for each value of a path.
  public init(path: Binding<NavigationPath>, @ViewBuilder root: () -> Root) where Data == NavigationPath {
    self.root = root()
    self.path = path.values
  }

  /// Creates a stack that has a page for each element of a collection.
  public init(path: Binding<Data>, @ViewBuilder root: () -> Root)
  where Data: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, Data.Element: Hashable {
    self.root = root()
    self.path = Binding {
      path.wrappedValue.map { $0 }
    } set: { values in
      path.wrappedValue = Data(values.compactMap { $0 as? Data.Element })
    }
  }

  public var body: some View { PageStack(root: AnyView(root), path: path) }
}

/// The older name of a navigation stack.
public struct NavigationView<Content: View>: View {
  private let content: Content

  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
  }

  public var body: some View { PageStack(root: AnyView(content)) }
}

/// The values, of any types, whose pages a navigation stack shows.
public struct NavigationPath: Equatable {
  fileprivate var values: [any Hashable] = []

  public init() {}

  public init(_ elements: some Sequence<some Hashable>) {
    values = elements.map { $0 }
  }

  /// The number of values.
  public var count: Int { values.count }
  /// Whether only the root is shown.
  public var isEmpty: Bool { values.isEmpty }

  /// Opens the page for a value.
  public mutating func append(_ value: some Hashable) {
    values.append(value)
  }

  /// Goes back some number of pages.
  public mutating func removeLast(_ count: Int = 1) {
    values.removeLast(count)
  }

  public static func == (lhs: NavigationPath, rhs: NavigationPath) -> Bool {
    lhs.values.map { AnyHashable($0) } == rhs.values.map { AnyHashable($0) }
  }
}

/// A control that opens a page: on top of the current one or, in a split view, in the next column.
public struct NavigationLink<Label: View, Destination: View>: View {
  private let label: Label
  private let destination: Destination?
  private let value: (any Hashable)?
  private var isActive: Binding<Bool>?
  /// Lets the page that is open follow changes to the destination.
  @State private var latest: StateStorage<AnyView?> = StateStorage(nil)
  @Environment(\.navigation.navigator) private var navigator: Navigator?
  @Environment(\.context.place) private var place: Widget.Place
  @Environment(\.styles) private var styles: ControlStyles
  @Environment(\.actions) private var actions: ControlActions

  /// Creates a link to a view.
  public init(@ViewBuilder destination: () -> Destination, @ViewBuilder label: () -> Label) {
    self.init(destination: destination(), label: label)
  }

  /// Creates a link with a label.
  public init(destination: Destination, @ViewBuilder label: () -> Label) {
    self.label = label()
    self.destination = destination
    value = nil
  }

  /// Creates a link to whatever `navigationDestination(for:destination:)` shows for a value.
  public init<Value: Hashable>(value: Value?, @ViewBuilder label: () -> Label) where Destination == Never {
    self.label = label()
    self.value = value
    destination = nil
  }

  /// The older way to have a flag open a page, and follow whether it is open.
  public init(destination: Destination, isActive: Binding<Bool>, @ViewBuilder label: () -> Label) {
    self.init(destination: destination, label: label)
    self.isActive = isActive
  }

  public var body: some View {
    if let isActive { link.navigationDestination(isPresented: isActive) { destination } } else { link }
  }

  private var link: some View {
    latest.value = destination.map(AnyView.init(erasing:))
    return ButtonBody(button: Widget.Button(kind: styles.button, place: place, isLink: true), label: label) {
      if let isActive {
        isActive.wrappedValue = true
      } else {
        navigator?.open(value.map { .value(settled($0)) } ?? .link(latest))
      }
      actions.afterButton?()
    }
    .changingTraits { if let value { $0.tags.append(value) } }
    .disabled(destination == nil && value == nil)
  }
}

extension NavigationLink where Label == Text {
  /// Creates a link with a title.
  public init(_ titleKey: LocalizedStringKey, @ViewBuilder destination: () -> Destination) {
    self.init(destination: destination()) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder destination: () -> Destination) {
    self.init(destination: destination()) { Text(title) }
  }

  /// Creates a link with a title.
  public init(_ titleKey: LocalizedStringKey, destination: Destination) {
    self.init(destination: destination) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, destination: Destination) {
    self.init(destination: destination) { Text(title) }
  }

  /// Creates a link with a title.
  public init<Value: Hashable>(_ titleKey: LocalizedStringKey, value: Value?) where Destination == Never {
    self.init(value: value) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init<Value: Hashable>(_ title: some StringProtocol, value: Value?) where Destination == Never {
    self.init(value: value) { Text(title) }
  }
}
