import Foundation

/// A view for each element of a collection. In a list, only the rows in sight are built.
public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content> {
  /// The elements.
  public var data: Data
  /// Makes the view for an element.
  public var content: (Data.Element) -> Content
  let id: KeyPath<Data.Element, ID>
}

extension ForEach: View, Primitive, DynamicViewContent where Content: View {
  static var isSingleItem: Bool { false }
  public var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { ForEachElement(self, in: parent) }
}

extension ForEach where Content: View {
  /// Creates views that are told apart by a property of their elements.
  public init(_ data: Data, id: KeyPath<Data.Element, ID>, @ViewBuilder content: @escaping (Data.Element) -> Content) {
    self.init(data: data, content: content, id: id)
  }

  /// Creates views that are told apart by their elements' identifiers.
  public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content)
  where Data.Element: Identifiable, ID == Data.Element.ID {
    self.init(data: data, content: content, id: \.id)
  }

  /// Creates a view for each number of a range.
  public init(_ data: Range<Int>, @ViewBuilder content: @escaping (Int) -> Content)
  where Data == Range<Int>, ID == Int {
    self.init(data: data, content: content, id: \.self)
  }

  /// Creates views that can change their elements.
  public init<C: MutableCollection & RandomAccessCollection>(
    _ data: Binding<C>, id: KeyPath<C.Element, ID>, @ViewBuilder content: @escaping (Binding<C.Element>) -> Content
  ) where Data == [(index: C.Index, element: C.Element)] {
    let elements: C = data.wrappedValue
    self.init(
      data: elements.indices.map { ($0, elements[$0]) },
      content: { row in
        content(
          data.element(at: row.index, lastSeen: row.element) { settled($0[keyPath: id]) == settled($1[keyPath: id]) })
      },
      id: (\Data.Element.element).appending(path: id))
  }

  /// Creates views that can change their elements.
  public init<C: MutableCollection & RandomAccessCollection>(
    _ data: Binding<C>, @ViewBuilder content: @escaping (Binding<C.Element>) -> Content
  ) where Data == [(index: C.Index, element: C.Element)], C.Element: Identifiable, ID == C.Element.ID {
    self.init(data, id: \.id, content: content)
  }
}

/// A view that makes its content from a collection.
public protocol DynamicViewContent: View {
  associatedtype Data: Collection

  var data: Data { get }
}

extension DynamicViewContent {
  /// Lets the user delete rows: with the Delete key, from a row's menu, or in edit mode.
  public func onDelete(perform action: ((IndexSet) -> Void)?) -> some DynamicViewContent {
    let edit: RowEdit<IndexSet>? = action.map(RowEdit.init)
    return Editable(data: data, body: changingTraits { $0.deletion = $0.deletion ?? edit?.placed(at: $0.place) })
  }

  /// Lets the user move rows.
  public func onMove(perform action: ((IndexSet, Int) -> Void)?) -> some DynamicViewContent {
    let edit: RowEdit<(from: IndexSet, to: Int)>? = action.map { move in RowEdit { move($0.from, $0.to) } }
    return Editable(data: data, body: changingTraits { $0.move = $0.move ?? edit?.placed(at: $0.place) })
  }
}

private struct Editable<Data: Collection, Body: View>: DynamicViewContent {
  let data: Data
  let body: Body
}

/// Which of a `ForEach`'s elements a row shows.
struct RowPlace {
  let offset: Int
  let count: Int
}

/// An `onDelete` or `onMove` action, as one row sees it.
struct RowEdit<Argument> {
  /// Shared by the rows that one call can act on.
  final class Action {
    let perform: (Argument) -> Void

    init(_ perform: @escaping (Argument) -> Void) {
      self.perform = perform
    }
  }

  let action: Action
  private(set) var place: RowPlace?

  init(_ perform: @escaping (Argument) -> Void) {
    action = Action(perform)
  }

  func placed(at place: RowPlace?) -> RowEdit {
    var edit: RowEdit = self
    edit.place = self.place ?? place
    return edit
  }
}
