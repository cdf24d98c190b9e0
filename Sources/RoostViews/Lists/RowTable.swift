/// What a list's rows leave to the list.
@MainActor protocol RowTableOwner: Element {
  var isEditing: Bool { get }

  func isSelectable(_ traits: Traits) -> Bool
  func isActivatable(_ traits: Traits) -> Bool
  func isSelected(_ position: Int) -> Bool
  func handle(_ event: Node.Event, in row: BuiltRow)
}

/// The rows of a list: it builds them on demand, and lets go of those that are out of sight and hold no state.
@MainActor final class RowTable<Owner: RowTableOwner>: ListRows {
  private(set) var index: RowIndex = RowIndex()
  /// By the identity of their subjects.
  private(set) var built: [ObjectIdentifier: BuiltRow] = [:]

  private weak var owner: Owner?
  private let graph: Graph
  private let list: Node
  /// The splices that the backend has yet to hear of. Until it has, it is answered as if they had not happened.
  private var undelivered: [Splice] = []
  private var isSweepScheduled: Bool = false

  init(owner: Owner, list: Node) {
    self.owner = owner
    self.list = list
    graph = owner.graph
  }

  var count: Int { undelivered.reduce(index.count) { $0 + $1.removed - $1.added } }

  func row(at position: Int) -> Node {
    var position: Int = position
    for splice in undelivered where position >= splice.position {
      guard position >= splice.position + splice.removed else { return Node(.row(Widget.Row())) }
      position += splice.added - splice.removed
    }
    guard let row = build(at: position) else { return Node(.row(Widget.Row())) }
    row.holds += 1
    setVisible(true, row)
    return row.node
  }

  func release(_ node: Node) {
    built.values.first { $0.node === node }?.holds -= 1
    scheduleSweep()
  }

  /// A row whose traits are wanted. If it has to be built for that, it does not appear.
  func inspect(at position: Int) -> BuiltRow? {
    scheduleSweep()
    guard let row = build(at: position) else { return nil }
    if row.holds <= 0 { setVisible(false, row) }
    return row
  }

  /// A row's traits. If it has to be built for them it is discarded at once, so that any number can be asked for.
  func traits(at position: Int) -> Traits? {
    guard let segment = index.segment(at: position) else { return nil }
    let offset: Int = position - segment.range.lowerBound
    let isBuilt: Bool = segment.item.source?.builtRows[offset] != nil
    defer { if !isBuilt { segment.item.source?.discardRow(at: offset) } }
    return items(at: offset, of: segment).first?.traits
  }

  /// Whether a row is still in the list, and built.
  func contains(_ row: BuiltRow) -> Bool { built[ObjectIdentifier(row.subject)] === row }

  func update(with items: [Item]) {
    let splices: [Splice] = index.replace(with: items)
    for splice in list.observer == nil ? [] : splices {
      undelivered.append(splice)
      graph.deliver { [self] in
        undelivered.removeFirst()
        list.observer?(.rows(splice))
      }
    }
    let old: [ObjectIdentifier: BuiltRow] = exchange(&built, with: [:])
    for segment in index.segments {
      let rows: [(offset: Int, key: ObjectIdentifier)] =
        segment.item.source?.builtRows.map { ($0.key, ObjectIdentifier($0.value)) } ?? [(0, segment.item.identity)]
      for (offset, key) in rows {
        guard let row = old[key] else { continue }
        built[key] = row
        configure(row, at: offset, of: segment)
      }
    }
  }

  private func build(at position: Int) -> BuiltRow? {
    guard let owner, owner.isMounted, let segment = index.segment(at: position) else { return nil }
    let offset: Int = position - segment.range.lowerBound
    let subject: AnyObject? = segment.item.source?.buildRow(at: offset) ?? segment.item.node
    guard let subject else { return nil }
    if let row = built[ObjectIdentifier(subject)] { return row }
    let row = BuiltRow(subject: subject)
    built[ObjectIdentifier(subject)] = row
    graph.connect(row.node, to: owner) { [weak self, weak row] owner, event in
      if let row, self?.contains(row) == true { owner.handle(event, in: row) }
    }
    configure(row, at: offset, of: segment)
    return row
  }

  private func setVisible(_ isVisible: Bool, _ row: BuiltRow) {
    guard let segment = index.segment(at: row.position) else { return }
    segment.item.source?.setVisible(isVisible, rowAt: row.position - segment.range.lowerBound)
  }

  private func items(at offset: Int, of segment: RowIndex.Segment) -> [Item] {
    guard let source = segment.item.source else { return [segment.item] }
    var output: Output = source.output(of: source.buildRow(at: offset), at: offset)
    output.changeTraits { $0.inherit(from: segment.item.traits) }
    return output.items
  }

  private func configure(_ row: BuiltRow, at offset: Int, of segment: RowIndex.Segment) {
    guard let owner else { return }
    let items: [Item] = items(at: offset, of: segment)
    (row.position, row.traits) = (segment.range.lowerBound + offset, items.first?.traits ?? Traits())
    let widget: Widget.Row = widget(for: row, in: owner)
    let nodes: [Node] = Output(items: items).nodes
    var children: [Node] = nodes.isEmpty ? [] : [graph.join(nodes, along: .vertical, in: &row.stack)]
    children += row.traits.swipeActions + row.traits.menu
    if widget.canDelete, !children.dropFirst().contains(where: \.isDestructive) {
      children.append(row.deleteButton)
    }
    graph.set(row.node, to: .row(widget), children: children, isEnabled: owner.environment.isEnabled)
  }

  private func widget(for row: BuiltRow, in owner: Owner) -> Widget.Row {
    let traits: Traits = row.traits
    guard traits.role == .content else { return Widget.Row(role: traits.role) }
    return Widget.Row(
      isFirst: index.segment(at: row.position - 1)?.item.traits.role != .content,
      isLast: index.segment(at: row.position + 1)?.item.traits.role != .content,
      isSelectable: owner.isSelectable(traits), isActivatable: owner.isActivatable(traits),
      isLink: traits.primary?.button?.isLink == true && !owner.environment.navigation.leadsToNextColumn,
      canDelete: traits.canDelete, canMove: traits.move != nil && !traits.isMoveDisabled,
      isEditing: owner.isEditing, background: traits.background,
      hasSeparator: traits.hasSeparator ?? true, insets: traits.insets)
  }

  private func scheduleSweep() {
    guard !isSweepScheduled else { return }
    isSweepScheduled = true
    graph.later { [self] in
      isSweepScheduled = false
      if let owner, owner.isMounted { sweep(for: owner) }
    }
  }

  private func sweep(for owner: Owner) {
    for (key, row) in built where row.holds <= 0 {
      guard let segment = index.segment(at: row.position), let source = segment.item.source else { continue }
      let offset: Int = row.position - segment.range.lowerBound
      if source.buildRow(at: offset).holdsState || owner.isSelected(row.position) {
        source.setVisible(false, rowAt: offset)
      } else {
        source.discardRow(at: offset)
        built[key] = nil
      }
    }
  }
}
