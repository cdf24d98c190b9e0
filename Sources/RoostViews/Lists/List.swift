/// A scrolling column of rows, of which the user may select some. In a form, one without a selection gives it its rows.
public struct List<SelectionValue: Hashable, Content: View>: View {
  private let mode: Widget.List.SelectionMode
  private let selection: Binding<Set<SelectionValue>>?
  private let content: Content
  @Environment(\.styles.list) private var kind: Widget.ListKind?
  @Environment(\.navigation.isSidebar) private var isSidebar: Bool
  @Environment(\.editMode) private var editMode: Binding<EditMode>?
  @Environment(\.context.buildsRowsLazily) private var isAmongRows: Bool

  /// Creates a list in which several rows can be selected, each by its tag or its identifier.
  public init(selection: Binding<Set<SelectionValue>>?, @ViewBuilder content: () -> Content) {
    mode = selection == nil ? .none : .multiple
    self.selection = selection
    self.content = content()
  }

  /// Creates a list in which one row can be selected, by its tag or its identifier.
  public init(selection: Binding<SelectionValue?>?, @ViewBuilder content: () -> Content) {
    mode = selection == nil ? .none : .single
    self.selection = selection.map { single in
      Binding(get: { single.wrappedValue.map { [$0] } ?? [] }, set: { single.wrappedValue = $0.first })
    }
    self.content = content()
  }

  /// Creates a list in which one row is always selected.
  @_disfavoredOverload
  public init(selection: Binding<SelectionValue>, @ViewBuilder content: () -> Content) {
    self.init(selection: Binding<SelectionValue?>(selection), content: content)
  }

  public var body: some View {
    if isAmongRows, mode == .none { content } else { list }
  }

  private var list: some View {
    RowList(
      kind: kind ?? (isSidebar ? .sidebar : .plain), mode: mode, selection: selection?.wrappedValue ?? [],
      select: { [selection] in selection?.wrappedValue = $0 }, isEditing: editMode?.wrappedValue.isEditing == true,
      content: content)
  }
}

extension List {
  /// Creates a list with a row for each element, of which one can be selected.
  public init<Data: RandomAccessCollection, RowContent: View>(
    _ data: Data, selection: Binding<SelectionValue?>?, @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, Data.Element.ID, RowContent>, Data.Element: Identifiable {
    self.init(selection: selection) { ForEach(data, content: rowContent) }
  }

  /// Creates a list with a row for each element, of which several can be selected.
  public init<Data: RandomAccessCollection, RowContent: View>(
    _ data: Data, selection: Binding<Set<SelectionValue>>?,
    @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, Data.Element.ID, RowContent>, Data.Element: Identifiable {
    self.init(selection: selection) { ForEach(data, content: rowContent) }
  }

  /// Creates a list whose rows are told apart by a property, of which one can be selected.
  public init<Data: RandomAccessCollection, ID: Hashable, RowContent: View>(
    _ data: Data, id: KeyPath<Data.Element, ID>, selection: Binding<SelectionValue?>?,
    @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, ID, RowContent> {
    self.init(selection: selection) { ForEach(data, id: id, content: rowContent) }
  }

  /// Creates a list whose rows are told apart by a property, of which several can be selected.
  public init<Data: RandomAccessCollection, ID: Hashable, RowContent: View>(
    _ data: Data, id: KeyPath<Data.Element, ID>, selection: Binding<Set<SelectionValue>>?,
    @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, ID, RowContent> {
    self.init(selection: selection) { ForEach(data, id: id, content: rowContent) }
  }
}

extension List where SelectionValue == Never {
  /// Creates a list without a selection.
  public init(@ViewBuilder content: () -> Content) {
    self.init(selection: Binding<Set<Never>>?.none, content: content)
  }

  /// Creates a list with a row for each element.
  public init<Data: RandomAccessCollection, RowContent: View>(
    _ data: Data, @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, Data.Element.ID, RowContent>, Data.Element: Identifiable {
    self.init { ForEach(data, content: rowContent) }
  }

  /// Creates a list whose rows are told apart by a property.
  public init<Data: RandomAccessCollection, ID: Hashable, RowContent: View>(
    _ data: Data, id: KeyPath<Data.Element, ID>, @ViewBuilder rowContent: @escaping (Data.Element) -> RowContent
  ) where Content == ForEach<Data, ID, RowContent> {
    self.init { ForEach(data, id: id, content: rowContent) }
  }

  /// Creates a list with a row for each number of a range.
  public init<RowContent: View>(_ data: Range<Int>, @ViewBuilder rowContent: @escaping (Int) -> RowContent)
  where Content == ForEach<Range<Int>, Int, RowContent> {
    self.init { ForEach(data, content: rowContent) }
  }

  /// Creates a list whose rows can change their elements.
  public init<Data: MutableCollection & RandomAccessCollection, RowContent: View>(
    _ data: Binding<Data>, @ViewBuilder rowContent: @escaping (Binding<Data.Element>) -> RowContent
  )
  where
    Content == ForEach<[(index: Data.Index, element: Data.Element)], Data.Element.ID, RowContent>,
    Data.Element: Identifiable
  {
    self.init { ForEach(data, content: rowContent) }
  }
}

/// Rows of controls for entering data.
public struct Form<Content: View>: View {
  private let content: Content
  @Environment(\.editMode) private var editMode: Binding<EditMode>?

  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
  }

  public var body: some View {
    RowList<Never, Content>(kind: .form, isEditing: editMode?.wrappedValue.isEditing == true, content: content)
  }
}

/// Turns the edit mode of its page on and off.
public struct EditButton: View {
  @Environment(\.editMode) private var editMode: Binding<EditMode>?

  public init() {}

  public var body: some View {
    let isEditing: Bool = editMode?.wrappedValue.isEditing == true
    Button(isEditing ? "Done" : "Edit") { editMode?.wrappedValue = isEditing ? .inactive : .active }
  }
}
