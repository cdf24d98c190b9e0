/// A row that a backend has asked for.
@MainActor final class BuiltRow {
  let node: Node = Node(.row(Widget.Row()))
  /// Its element or, if it is not lazy, its content.
  let subject: AnyObject
  var position: Int = 0
  var traits: Traits = Traits()
  /// How many more times it has been asked for than released.
  var holds: Int = 0
  /// Holds its content, should that be several nodes.
  var stack: Node?

  /// For the context menu of a row that can be deleted.
  private(set) lazy var deleteButton: Node = {
    let button = Node(.button(Widget.Button(kind: .automatic, place: .menu, isDestructive: true)))
    button.children = [Node(.text(Text(verbatim: "Delete").resolved(in: EnvironmentValues())))]
    button.receive = { [weak node] _ in node?.send(.delete) }
    return button
  }()

  init(subject: AnyObject) {
    self.subject = subject
  }
}

extension Traits {
  /// Without an `onDelete`, a destructive swipe action is how a row is deleted.
  var canDelete: Bool { deletion != nil ? !isDeleteDisabled : swipeActions.contains(where: \.isDestructive) }
}

extension Node {
  var isDestructive: Bool { withoutEffects.button?.isDestructive == true && withoutEffects.isEnabled }
}
