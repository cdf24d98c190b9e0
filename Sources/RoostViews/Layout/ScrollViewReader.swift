/// Lets its content scroll to one of its views.
public struct ScrollViewReader<Content: View>: View, Primitive {
  public var content: (ScrollViewProxy) -> Content

  public init(@ViewBuilder content: @escaping (ScrollViewProxy) -> Content) {
    self.content = content
  }

  static var isSingleItem: Bool { Content.makesOneRow }
  public var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { ReaderElement(self, in: parent) }
}

/// Scrolls the lists and scroll views within a reader.
public struct ScrollViewProxy {
  fileprivate weak var reader: Element?

  /// Brings into sight the view that has an `id`, or the row of a `ForEach` that has it. The view may be about to appear.
  @MainActor @preconcurrency public func scrollTo(_ id: some Hashable, anchor: UnitPoint? = nil) {
    // The second wait lets the views follow what the action has changed.
    reader?.graph.later { reader?.graph.later { _ = reader?.scroll(to: id, anchor: anchor, in: nil) } }
  }
}

private final class ReaderElement<Content: View>: ViewElement<ScrollViewReader<Content>> {
  override func evaluate() {
    show(Deferred { [view, proxy = ScrollViewProxy(reader: self)] in view.content(proxy) }, in: environment)
  }
}

/// An element that gives views their identifiers.
@MainActor protocol ScrollTargets {
  /// Those of its children that it keeps apart from `children`.
  var rowElements: [Element] { get }

  /// The item with an identifier and, if that is many rows, which of them.
  func target(for id: any Hashable) -> (item: Item, offset: Int)?
}

extension ScrollTargets {
  var rowElements: [Element] { [] }
}

/// An element that scrolls by rows.
@MainActor protocol ScrollingList {
  /// Returns whether the item is among its rows.
  func scroll(to item: Item, offset: Int, anchor: UnitPoint?) -> Bool
}

extension Element {
  /// Returns whether the view was found.
  fileprivate func scroll(to id: any Hashable, anchor: UnitPoint?, in list: (any ScrollingList)?) -> Bool {
    let targets: (any ScrollTargets)? = self as? any ScrollTargets
    if let (item, offset) = targets?.target(for: id) {
      if list?.scroll(to: item, offset: offset, anchor: anchor) != true, let node = item.node {
        graph.scroll(node, as: ScrollRequest(row: nil, anchor: anchor))
      }
      return true
    }
    return (children + (targets?.rowElements ?? [])).contains {
      $0.scroll(to: id, anchor: anchor, in: self as? any ScrollingList ?? list)
    }
  }
}
