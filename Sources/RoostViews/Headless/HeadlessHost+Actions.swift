import Foundation

/// Each of these throws ``HeadlessHost/Failure`` if what it names is not in sight, or is disabled. Of several things
/// with one name it takes the first, unless it is told which row to look in.
extension HeadlessHost {
  /// Presses a button, a link, a toggle or an item of a menu, or clicks a row. A button that shows only a symbol goes
  /// by the symbol's name.
  public func tap(_ name: String, inRow row: String? = nil) throws {
    let candidates: [Sight] = try scope(row).filter { $0.isNamed(name) }
    let controls: [Sight] = candidates.filter {
      switch $0.node.widget {
      case .button, .toggle, .effect(.tap): true
      default: false
      }
    }
    // A click on a link goes to its row, which may be selected by it too.
    let control: Sight? = controls.first { $0.node.button?.isLink != true || $0.node.button?.place != .row }
    let clicked: Sight? = candidates.first { if case .row(let row) = $0.node.widget { row.isClickable } else { false } }
    let target: Sight = try usable(control ?? clicked ?? controls.first, "button or row", name)
    if case .toggle(_, let isOn) = target.node.widget { return target.node.send(.setOn(!isOn)) }
    if case .row(let row) = target.node.widget, !row.isActivatable { return try select(name) }
    target.node.send(.activate)
  }

  /// Replaces the text of a field.
  public func type(_ text: String, into field: String, inRow row: String? = nil) throws {
    let node: Node = try textField(field, inRow: row)
    node.send(.setFocus(true))
    node.send(.setText(text))
  }

  /// Presses Return in a field.
  public func submit(_ field: String, inRow row: String? = nil) throws {
    try textField(field, inRow: row).send(.submit)
  }

  /// Replaces the text of the search field.
  public func search(_ text: String) throws {
    let field: Sight? = front.all.first { if case .search = $0.node.widget { true } else { false } }
    try usable(field, "field", "Search").node.send(.setText(text))
  }

  /// Chooses an option of a picker or, with no picker named, of the first picker or tab view that has it.
  public func choose(_ option: String, in picker: String? = nil) throws {
    for sight in front.reachable where picker.map(sight.isNamed) ?? true {
      switch sight.node.widget {
      case .picker(_, let choice, _), .tabs(let choice):
        guard let index = choice.options.firstIndex(where: { $0.name == option }) else { continue }
        return try usable(sight, "option", option).node.send(.choose(index))
      default: continue
      }
    }
    throw failure("There is no option named “\(option)”.")
  }

  /// Sets a date picker.
  public func set(_ picker: String, to date: Date) throws {
    try control(picker, "date picker") { if case .datePicker = $0 { true } else { false } }.send(.setDate(date))
  }

  /// Sets a colour picker.
  public func set(_ picker: String, to color: Color) throws {
    try control(picker, "colour picker") { if case .colorPicker = $0 { true } else { false } }.send(
      .setColor(color.paint))
  }

  /// Answers the file chooser that is open, for an importer, an exporter or a photos picker.
  public func choose(files: [URL]) throws {
    guard case .fileChooser = front.node.widget else { throw failure("No file chooser is open.") }
    front.node.send(.chooseFiles(files))
  }

  /// Holds a click on the view that shows a text.
  public func longPress(_ name: String) throws {
    try control(name, "view that takes a long press and is") { $0 == .effect(.longPress) }.send(.activate)
  }

  /// Drags the view that shows a text.
  public func drag(_ name: String, by distance: CGSize) throws {
    let node: Node = try control(name, "view that can be dragged and is") {
      if case .effect(.drag) = $0 { true } else { false }
    }
    for isOver in [false, true] { node.send(.drag(from: .zero, by: distance, isOver: isOver)) }
  }

  /// Sets a slider.
  public func set(_ slider: String, to value: Double) throws {
    try control(slider, "slider") { if case .slider = $0 { true } else { false } }.send(.setNumber(value))
  }

  /// Presses a stepper some number of times, downwards if that is negative.
  public func step(_ stepper: String, by count: Int = 1) throws {
    let node: Node = try control(stepper, "stepper") { if case .stepper = $0 { true } else { false } }
    for _ in 0..<abs(count) { node.send(.step(count.signum())) }
  }

  /// Selects the rows that show these texts, and no others of their list.
  public func select(_ first: String, _ others: String...) throws {
    let rows: [Sight] = try ([first] + others).map { try row($0, "be selected", \.isSelectable) }
    rows[0].place?.list.send(.select(IndexSet(rows.compactMap(\.place?.position))))
  }

  /// Deletes the row that shows a text.
  public func delete(_ text: String) throws {
    try row(text, "be deleted", \.canDelete).node.send(.delete)
  }

  /// Presses Delete in the last list that has a selection.
  public func deleteSelection() throws {
    guard let list = front.rows.last(where: \.isSelected)?.place?.list else { throw failure("No row is selected.") }
    list.send(.delete)
  }

  /// Moves the row that shows a text down, or up if the distance is negative.
  public func move(_ text: String, by distance: Int) throws {
    try row(text, "be moved", \.canMove).node.send(.move(by: distance))
  }

  /// Presses the back button.
  public func goBack() throws {
    let page: Sight? = front.all.last { if case .page(let page) = $0.node.widget { page.canGoBack } else { false } }
    try usable(page, "button", "Back").node.send(.dismiss)
  }

  /// Closes the topmost sheet or alert without pressing any of its buttons, if it allows that.
  public func dismiss() throws {
    guard isPresenting else { throw failure("No sheet or alert is open.") }
    front.node.send(.dismiss)
  }

  /// Presses Ctrl+Z.
  public func undo() {
    graph.window.send(.undo)
  }

  /// Presses Ctrl+Shift+Z.
  public func redo() {
    graph.window.send(.redo)
  }

  /// What a field, a picker, a toggle or a slider shows.
  public func value(of name: String, inRow row: String? = nil) throws -> String {
    guard let value = try scope(row).first(where: { $0.value != nil && $0.isNamed(name) })?.value else {
      throw failure("There is no control named “\(name)” that has a value.")
    }
    return value
  }

  /// Whether a button or another control takes input.
  public func isEnabled(_ name: String) throws -> Bool {
    let control: Sight? = front.reachable.first { ($0.node.button != nil || $0.value != nil) && $0.isNamed(name) }
    guard let control else { throw failure("There is no control named “\(name)”.") }
    return control.node.isEnabled
  }

  /// All that can be reached or, within a row, that and its context menu.
  private func scope(_ text: String?) throws -> [Sight] {
    guard let text else { return front.reachable }
    let row: Sight = try usable(front.rows.first { $0.isNamed(text) }, "row", text)
    return row.reachable + row.menuItems
  }

  private func textField(_ name: String, inRow row: String?) throws -> Node {
    try control(name, "field", inRow: row) {
      switch $0 {
      case .textField, .search: true
      default: false
      }
    }
  }

  private func control(_ name: String, _ kind: String, inRow row: String? = nil, matches: (Widget) -> Bool) throws
    -> Node
  {
    try usable(scope(row).first { matches($0.node.widget) && $0.isNamed(name) }, kind, name).node
  }

  private func row(_ text: String, _ ability: String, _ isAble: (Widget.Row) -> Bool) throws -> Sight {
    let row: Sight? = front.rows.first {
      if case .row(let row) = $0.node.widget { isAble(row) && $0.isNamed(text) } else { false }
    }
    return try usable(row, "row that can \(ability) and is", text)
  }

  private func usable(_ sight: Sight?, _ kind: String, _ name: String) throws -> Sight {
    guard let sight else { throw failure("There is no \(kind) named “\(name)”.") }
    guard sight.node.isEnabled else { throw failure("“\(name)” is disabled.") }
    return sight
  }
}

extension Widget.Row {
  fileprivate var isClickable: Bool { isActivatable || isSelectable }
}
