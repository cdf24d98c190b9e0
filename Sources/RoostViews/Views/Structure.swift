/// No view.
public struct EmptyView {
  public init() {}
}

extension EmptyView: View, StructuralView {
  static var isSingleItem: Bool { false }
  public var body: Never { noBody }

  func showChildren(in element: Element) {}
}

/// The views of several statements.
public struct TupleView<T> {
  public var value: T

  public init(_ value: T) {
    self.value = value
  }
}

extension TupleView: View, StructuralView {
  static var isSingleItem: Bool { false }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    func show<Content: View>(_ type: Content.Type, from address: UnsafeRawPointer, at index: Int) {
      element.show(address.load(as: type), at: index, in: element.environment)
    }
    let fields: [TypeLayout.Field] = T.self is any View.Type ? [(0, T.self)] : TypeLayout.of(T.self).fields
    withUnsafePointer(to: value) { tuple in
      for (index, field) in fields.enumerated() {
        if let type = field.type as? any View.Type {
          show(type, from: UnsafeRawPointer(tuple) + field.offset, at: index)
        }
      }
    }
  }
}

/// The view of one branch of an `if` or a `switch`.
public struct _ConditionalContent<First, Second> {
  enum Branch {
    case first(First)
    case second(Second)
  }

  let branch: Branch
}

extension _ConditionalContent: View, Primitive, StructuralView where First: View, Second: View {
  static var isSingleItem: Bool { First.makesOneRow && Second.makesOneRow }
  public var body: Never { noBody }

  /// The branches have different identities even if their types are the same.
  func showChildren(in element: Element) {
    switch branch {
    case .first(let view): element.show(view.id(true), in: element.environment)
    case .second(let view): element.show(view.id(false), in: element.environment)
    }
  }
}

extension Optional: View, Primitive, StructuralView where Wrapped: View {
  static var isSingleItem: Bool { false }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    if let self { element.show(self, in: element.environment) } else { element.removeChildren() }
  }
}

/// A view of any type. Its state lasts for as long as that type stays the same.
public struct AnyView: View, StructuralView {
  private let view: any View

  public init(_ view: some View) {
    self.view = view
  }

  public init(erasing view: some View) {
    self.view = view
  }

  static var isSingleItem: Bool { false }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    element.show(view, in: element.environment)
  }
}

/// Several views as one, without a layout of their own.
public struct Group<Content: View>: View, StructuralView {
  private let content: Content

  public init(@ViewBuilder content: () -> Content) {
    self.content = content()
  }

  static var isSingleItem: Bool { Content.makesOneRow }
  public var body: Never { noBody }

  func showChildren(in element: Element) {
    element.show(content, in: element.environment)
  }
}

extension View {
  /// Ties the view's state to a value: when that changes, the view starts afresh.
  public func id<ID: Hashable>(_ id: ID) -> some View {
    Identified(content: self, id: id)
  }
}

private struct Identified<Content: View, ID: Hashable>: Primitive {
  let content: Content
  let id: ID

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { IdentifiedElement(self, in: parent) }
}

private final class IdentifiedElement<Content: View, ID: Hashable>: ViewElement<Identified<Content, ID>>, ScrollTargets
{
  private var shown: ID?

  override func evaluate() {
    if let shown, shown != view.id, settled(shown) != settled(view.id) { removeChildren() }
    shown = view.id
    show(view.content, in: environment)
  }

  func target(for id: any Hashable) -> (item: Item, offset: Int)? {
    (id as? ID).map(settled) == settled(view.id) ? output.items.first.map { ($0, 0) } : nil
  }
}

/// Evaluates a closure as a body of its own, so that what the closure reads redraws only this.
struct Deferred<Content: View>: View {
  @ViewBuilder let content: () -> Content

  var body: Content { content() }
}
