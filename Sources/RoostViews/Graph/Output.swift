import Foundation

/// What a view hands to the view around it.
@MainActor struct Output {
  /// For the nearest container.
  var items: [Item] = []
  /// For a page, a navigation stack or the window, however far up.
  var notes: [Note] = []

  /// The nodes for a container that is not a list.
  var nodes: [Node] {
    items.compactMap { $0.traits.role == .content || $0.node?.children.isEmpty == false ? $0.node : nil }
  }

  /// The item for a node that holds these items, with what a row heeds of them.
  func item(for node: Node) -> Item {
    var item = Item(content: .node(node))
    switch node.widget {
    // Their views are many, and none of them speaks for the row.
    case .scroll, .grid: break
    case .menu: if let label = items.first { item.traits.lift(from: label.traits) }
    default: for inner in items { item.traits.lift(from: inner.traits) }
    }
    return item
  }

  mutating func changeTraits(_ change: (inout Traits) -> Void) {
    for index in items.indices { change(&items[index].traits) }
  }
}

extension Output {
  init(joining outputs: [Output]) {
    self.init(items: outputs.flatMap(\.items), notes: outputs.flatMap(\.notes))
  }
}

/// One node or, in a list, any number of rows that are yet to be built.
@MainActor struct Item {
  enum Content {
    case node(Node)
    case rows(any RowSource)
  }

  var content: Content
  var traits: Traits = Traits()

  var node: Node? { if case .node(let node) = content { node } else { nil } }
  var source: (any RowSource)? { if case .rows(let source) = content { source } else { nil } }

  var identity: ObjectIdentifier {
    switch content {
    case .node(let node): ObjectIdentifier(node)
    case .rows(let source): ObjectIdentifier(source)
    }
  }
}

/// What a list, a picker or a tab view needs to know of an item.
@MainActor struct Traits {
  var role: Widget.Row.Role = .content
  /// What selecting it may stand for, the best first.
  var tags: [Any] = []
  /// Its place in the nearest `ForEach`.
  var place: RowPlace?
  var deletion: RowEdit<IndexSet>?
  var move: RowEdit<(from: IndexSet, to: Int)>?
  /// The button or link that a click on its row presses.
  var primary: Node?
  var swipeActions: [Node] = []
  var menu: [Node] = []
  var background: Paint?
  var hasSeparator: Bool?
  var insets: EdgeInsets?
  var zIndex: Double = 0
  var tab: Widget.Choice.Option?
  var isDeleteDisabled: Bool = false
  var isMoveDisabled: Bool = false
  var isSelectionDisabled: Bool = false

  func tag<Value: Hashable>(as type: Value.Type) -> Value? {
    for tag in tags { if let value = tag as? Value { return settled(value) } }
    return nil
  }

  /// Takes what a row heeds of the views inside a stack.
  mutating func lift(from inner: Traits) {
    if primary == nil, inner.primary?.button?.isLink == true { primary = inner.primary }
    swipeActions += inner.swipeActions
    menu += inner.menu
    background = background ?? inner.background
    hasSeparator = hasSeparator ?? inner.hasSeparator
  }

  /// Takes what was applied to the whole of a lazy `ForEach`.
  mutating func inherit(from outer: Traits) {
    tags += outer.tags
    deletion = deletion ?? outer.deletion?.placed(at: place)
    move = move ?? outer.move?.placed(at: place)
    swipeActions += outer.swipeActions
    menu += outer.menu
    background = background ?? outer.background
    hasSeparator = hasSeparator ?? outer.hasSeparator
    insets = insets ?? outer.insets
    isDeleteDisabled = isDeleteDisabled || outer.isDeleteDisabled
    isMoveDisabled = isMoveDisabled || outer.isMoveDisabled
    isSelectionDisabled = isSelectionDisabled || outer.isSelectionDisabled
  }
}

/// A message from a modifier to something that encloses it.
enum Note {
  case title(String)
  /// A toolbar item or a search field.
  case barItem(Node)
  case hidesBar
  case hidesBackButton
  /// The page that shows the bar on behalf of the page that gets this note.
  case heir(PageElement)
  case destination(Destination)
  case presentedPage(PresentedPage)
  case columnWidth(CGFloat)
  /// A sheet or an alert.
  case presentation(Node)
  case preventsDismissal
  case windowTitle(String)
  case windowSize(CGSize)
  case scheme(ColorScheme)
  case preference(key: ObjectIdentifier, value: Any)
}

extension Node {
  package var button: Widget.Button? { if case .button(let button) = widget { button } else { nil } }

  /// The node itself, or the one that its effects apply to.
  package var withoutEffects: Node { if case .effect = widget { children.first?.withoutEffects ?? self } else { self } }

  /// The first SF Symbol in it.
  var symbol: String? {
    if case .image(let image) = widget, case .symbol(let name) = image.source { return name }
    return children.lazy.compactMap(\.symbol).first
  }

  /// The colour of the first symbol or filled shape in it.
  var swatch: Paint? {
    switch widget {
    case .image(let image): image.paint
    case .shape(_, let fill, _): fill
    default: children.lazy.compactMap(\.swatch).first
    }
  }

  /// Whether there is nothing in it to see.
  var isBlank: Bool {
    switch widget {
    case .text(let text): text.string.isEmpty
    case .stack, .label: children.allSatisfy(\.isBlank)
    default: false
    }
  }

  /// Whether it is only text and symbols, which leave their colours and their room to the control that they are in.
  var isUnstyled: Bool {
    switch widget {
    case .text(let text): text.runs.allSatisfy { $0.paint == nil }
    case .image(let image): image.paint == nil && image.contentMode == nil && image.scale <= 1.3
    case .stack, .label, .effect(.accessibilityLabel), .effect(.accessibilityHidden): children.allSatisfy(\.isUnstyled)
    default: false
    }
  }
}
