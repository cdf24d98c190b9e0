/// Names a value that views hand up to those around them.
public protocol PreferenceKey {
  associatedtype Value

  static var defaultValue: Value { get }

  /// Combines the values of several views, in their order.
  static func reduce(value: inout Value, nextValue: () -> Value)
}

extension View {
  /// Hands a value up, in place of any from within the view.
  public func preference<Key: PreferenceKey>(key: Key.Type = Key.self, value: Key.Value) -> some View {
    annotated(with: EmptyView()) { output, _ in
      output.notes.removeAll { $0.value(of: key) != nil }
      output.notes.append(.preference(key: ObjectIdentifier(key), value: value))
    }
  }

  /// Runs an action with the value that is handed up from within the view, at first and whenever it changes.
  public func onPreferenceChange<Key: PreferenceKey>(
    _ key: Key.Type = Key.self, perform action: @escaping (Key.Value) -> Void
  ) -> some View where Key.Value: Equatable {
    PreferenceWatch<Self, Key>(content: self, action: action)
  }
}

extension Note {
  fileprivate func value<Key: PreferenceKey>(of wanted: Key.Type) -> Key.Value? {
    if case .preference(ObjectIdentifier(wanted), let value) = self { value as? Key.Value } else { nil }
  }
}

private struct PreferenceWatch<Content: View, Key: PreferenceKey>: Primitive where Key.Value: Equatable {
  let content: Content
  let action: (Key.Value) -> Void

  static var isSingleItem: Bool { Content.makesOneRow }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { PreferenceElement(self, in: parent) }
}

private final class PreferenceElement<Content: View, Key: PreferenceKey>: ViewElement<PreferenceWatch<Content, Key>>
where Key.Value: Equatable {
  private var last: Key.Value?

  override func evaluate() {
    show(view.content, in: environment)
  }

  override func assemble() {
    super.assemble()
    let given: [Key.Value] = output.notes.compactMap { $0.value(of: Key.self) }
    let value: Key.Value = given.dropFirst().reduce(into: given.first ?? Key.defaultValue) { sum, next in
      Key.reduce(value: &sum) { next }
    }
    guard exchange(&last, with: .some(value)) != .some(value) else { return }
    graph.later { [self] in if isMounted { view.action(value) } }
  }
}
