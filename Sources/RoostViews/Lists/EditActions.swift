import Foundation

/// What the user may do to the rows of a collection.
public struct EditActions<Data>: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) {
    self.rawValue = rawValue
  }

  public static var move: Self { Self(rawValue: 1) }
  public static var delete: Self { Self(rawValue: 2) }
  public static var all: Self { [.move, .delete] }
}

/// A row that can be deleted from its collection, or moved within it.
public struct EditableCollectionContent<Content: View, Data>: View {
  fileprivate let content: Content
  fileprivate let deletion: RowEdit<IndexSet>?
  fileprivate let move: RowEdit<(from: IndexSet, to: Int)>?

  public var body: some View {
    content.changingTraits { ($0.deletion, $0.move) = (deletion, move) }
  }
}

extension ForEach where Content: View {
  /// Creates rows that can change their elements, and that the user can delete or move.
  @MainActor public init<C: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, Row: View>(
    _ data: Binding<C>, id: KeyPath<C.Element, ID>, editActions: EditActions<C>,
    @ViewBuilder content: @escaping (Binding<C.Element>) -> Row
  ) where Data == [(index: C.Index, element: C.Element)], Content == EditableCollectionContent<Row, C> {
    let elements: C = data.wrappedValue
    let rows = ForEach<Data, ID, Row>(data, id: id, content: content)
    let deletion = RowEdit<IndexSet> { data.wrappedValue.removeSubranges(elements.ranges(at: $0)) }
    let move = RowEdit<(from: IndexSet, to: Int)> {
      data.wrappedValue.moveSubranges(elements.ranges(at: $0.from), to: elements.index(at: $0.to))
    }
    let editable: (Data.Element) -> Content = { row in
      let place = RowPlace(
        offset: elements.distance(from: elements.startIndex, to: row.index), count: elements.count)
      return EditableCollectionContent(
        content: rows.content(row), deletion: editActions.contains(.delete) ? deletion.placed(at: place) : nil,
        move: editActions.contains(.move) ? move.placed(at: place) : nil)
    }
    self.init(data: rows.data, content: editable, id: rows.id)
  }

  /// The same, for elements that have identifiers.
  @MainActor public init<C: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, Row: View>(
    _ data: Binding<C>, editActions: EditActions<C>, @ViewBuilder content: @escaping (Binding<C.Element>) -> Row
  )
  where
    Data == [(index: C.Index, element: C.Element)], Content == EditableCollectionContent<Row, C>,
    C.Element: Identifiable, ID == C.Element.ID
  {
    self.init(data, id: \.id, editActions: editActions, content: content)
  }
}

extension List where SelectionValue == Never {
  /// Creates a list whose rows can change their elements, and can be deleted or moved.
  public init<C: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, ID: Hashable, Row: View>(
    _ data: Binding<C>, id: KeyPath<C.Element, ID>, editActions: EditActions<C>,
    @ViewBuilder rowContent: @escaping (Binding<C.Element>) -> Row
  ) where Content == ForEach<[(index: C.Index, element: C.Element)], ID, EditableCollectionContent<Row, C>> {
    self.init { ForEach(data, id: id, editActions: editActions, content: rowContent) }
  }

  /// The same, for elements that have identifiers.
  public init<C: MutableCollection & RandomAccessCollection & RangeReplaceableCollection, Row: View>(
    _ data: Binding<C>, editActions: EditActions<C>, @ViewBuilder rowContent: @escaping (Binding<C.Element>) -> Row
  )
  where
    Content == ForEach<[(index: C.Index, element: C.Element)], C.Element.ID, EditableCollectionContent<Row, C>>,
    C.Element: Identifiable
  {
    self.init(data, id: \.id, editActions: editActions, rowContent: rowContent)
  }
}

extension RandomAccessCollection {
  fileprivate func index(at offset: Int) -> Index { index(startIndex, offsetBy: offset) }

  fileprivate func ranges(at offsets: IndexSet) -> RangeSet<Index> {
    RangeSet(offsets.rangeView.map { index(at: $0.lowerBound)..<index(at: $0.upperBound) })
  }
}
