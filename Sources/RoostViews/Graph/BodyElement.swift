/// The element of a view that has a body. It runs the body again only if something that the body read has changed.
final class BodyElement<Content: View>: ViewElement<Content> {
  private let properties: [DynamicField] = TypeLayout.of(Content.self).dynamicFields
  private lazy var slots: [AnyObject?] = Array(repeating: nil, count: properties.count)
  private var body: Content.Body?

  override func differs(from new: Content) -> Bool { !isSame(view, new) }

  override var holdsState: Bool {
    slots.contains { ($0 as? any StateSlot)?.hasBeenSet == true } || super.holdsState
  }

  override func evaluate() {
    var bound: Content = view
    let hasNewInput: Bool = withUnsafeMutablePointer(to: &bound) { bind(UnsafeMutableRawPointer($0)) }
    if body == nil || isViewNew || isOutdated || hasNewInput {
      body = tracking { bound.body }
    }
    if let body { show(body, in: environment) }
  }

  /// Returns whether a value that the view has read from the environment has changed.
  private func bind(_ view: UnsafeMutableRawPointer) -> Bool {
    var hasNewInput: Bool = false
    for (index, property) in properties.enumerated() {
      if let type = property.type as? any BoundProperty.Type {
        let isFirst: Bool = slots[index] == nil
        hasNewInput = type.bind(at: view + property.offset, to: &slots[index], in: environment) || hasNewInput
        if isFirst, let slot = slots[index] as? any ElementSlot {
          slot.invalidate = { [weak self, inbox = graph.services.inbox] in
            inbox.post { [weak self] in self?.invalidate() }
          }
        }
      } else {
        property.type.update(at: view + property.offset)
      }
    }
    return hasNewInput
  }
}
