/// A node as a user meets it: with the names that it goes by, and without what is covered.
@MainActor struct Sight {
  let node: Node
  private(set) var children: [Sight] = []
  /// What is in its menu, once that is opened.
  private(set) var menu: [Sight] = []
  /// For a row, its list and its position there.
  private(set) var place: (list: Node, position: Int)?
  /// Those that enclosing modifiers and labels give it.
  private let givenNames: [String]

  init(_ node: Node, names: [String] = [], rows: (Node) -> [(position: Int, node: Node)]) {
    self.node = node
    givenNames = names
    var (shown, hidden): (ArraySlice<Node>, ArraySlice<Node>) = (node.children[...], [])
    var passedNames: [String] = []
    switch node.widget {
    case .navigationStack: shown = shown.suffix(1)
    case .splitView(let split): shown = shown[split.shown]
    case .tabs(let choice): shown = shown.dropFirst(choice.selected ?? 0).prefix(1)
    case .row, .menu, .effect(.contextMenu): (shown, hidden) = (shown.prefix(1), shown.dropFirst())
    case .effect(.accessibilityLabel(let name)), .effect(.accessibilityIdentifier(let name)), .effect(.help(let name)):
      passedNames = names + [name]
    case .effect(.opacity(0)): shown = []
    case .effect: passedNames = names
    case .labeled: passedNames = names + node.children.prefix(1).map(\.plainText)
    default: break
    }
    children = shown.map { Sight($0, names: passedNames, rows: rows) }
    menu = hidden.map { Sight($0, rows: rows) }
    for (position, row) in rows(node) {
      children.append(Sight(row, rows: rows))
      children[children.count - 1].place = (node, position)
    }
  }

  /// Itself and all that is in sight within it.
  var all: [Sight] { [self] + children.flatMap(\.all) }

  private var clickable: [Sight] {
    node.widget == .effect(.hitTesting(false)) ? [] : [self] + children.flatMap(\.clickable)
  }

  /// What of that a click can reach, followed by what the menus of toolbars and buttons hold.
  var reachable: [Sight] {
    let all: [Sight] = clickable
    return all + all.filter { if case .menu = $0.node.widget { true } else { false } }.flatMap(\.menuItems)
  }

  var menuItems: [Sight] { menu.flatMap(\.reachable) }

  var rows: [Sight] { all.filter { if case .row(let row) = $0.node.widget { row.role == .content } else { false } } }

  var isSelected: Bool {
    guard let place, case .list(let list) = place.list.widget else { return false }
    return list.selection.contains(place.position)
  }

  var title: String? {
    switch node.widget {
    case .page(let page) where !page.title.isEmpty: page.title
    case .alert(let title, _): title
    default: nil
    }
  }

  /// What a control that has one is set to, as the user reads it.
  var value: String? {
    switch node.widget {
    case .textField(let field): field.kind == .secure ? String(repeating: "•", count: field.text.count) : field.text
    case .search(let text, _): text
    case .fileChooser(let chooser): if case .save(let name) = chooser.purpose { name } else { nil }
    case .picker(_, let choice, _), .tabs(let choice): choice.selected.map { choice.options[$0].name } ?? ""
    case .toggle(_, let isOn): isOn ? "On" : "Off"
    case .datePicker(let picker):
      [picker.showsDate ? picker.dayText : nil, picker.showsTime ? picker.timeText : nil].compactMap { $0 }
        .joined(separator: " at ")
    case .slider(_, let value, _, _): value.formatted()
    default: nil
    }
  }

  var texts: [String] {
    var own: [String?] = [title, value]
    if case .text(let text) = node.widget { own = [text.string] }
    if case .alert(_, let message) = node.widget { own.append(message) }
    if case .textField(let field) = node.widget { own.append(field.problem) }
    return own.compactMap { $0 }.filter { !$0.isEmpty } + children.flatMap(\.texts)
  }

  var line: String { texts.joined(separator: ", ") }

  func isNamed(_ name: String) -> Bool {
    if givenNames.contains(name) { return true }
    switch node.widget {
    case .textField(let field): return [field.name, field.prompt].contains(name)
    case .search(_, let own), .toggle(let own, _), .picker(let own, _, _), .stepper(let own, _, _),
      .slider(let own, _, _, _), .colorPicker(let own, _, _):
      return own == name
    case .datePicker(let picker): return picker.name == name
    default:
      let texts: [String] = texts
      return texts.contains(name) || line == name || (texts.isEmpty && node.symbol == name)
        || children.flatMap(\.all).contains { $0.givenNames.contains(name) }
    }
  }
}

extension Widget.Choice.Option {
  /// Its title, or its symbol if it shows nothing else.
  var name: String { title.isEmpty ? symbol ?? "" : title }
}
