/// A view that has an element of its own kind, and no body.
@MainActor protocol Primitive: View {
  /// Whether every view of the type resolves to exactly one item.
  static var isSingleItem: Bool { get }

  func makeElement(in parent: Element) -> Element
}

extension Primitive {
  static func makeElement<Content>(erased view: Content, in parent: Element) -> Element {
    unsafeBitCast(view, to: Self.self).makeElement(in: parent)
  }
}

extension View {
  /// The body of a view that has none.
  var noBody: Never { preconditionFailure("\(Self.self) has no body. Use the view itself in place of its 'body'.") }

  /// Whether the type alone says that a view makes exactly one row, so that a list can count rows without building them.
  static var makesOneRow: Bool {
    if let primitive = self as? any Primitive.Type { return primitive.isSingleItem }
    let key = ObjectIdentifier(self)
    if let known = rowCounts[key] { return known }
    // This is also the answer for a view that contains itself.
    rowCounts[key] = false
    let answer: Bool = Body.makesOneRow
    rowCounts[key] = answer
    return answer
  }
}

@MainActor private var rowCounts: [ObjectIdentifier: Bool] = [:]

/// A primitive that only passes other views through.
protocol StructuralView: Primitive {
  func showChildren(in element: Element)
}

extension StructuralView {
  func makeElement(in parent: Element) -> Element { StructuralElement(self, in: parent) }
}

private final class StructuralElement<Content: StructuralView>: ViewElement<Content> {
  override func evaluate() {
    view.showChildren(in: self)
  }
}
