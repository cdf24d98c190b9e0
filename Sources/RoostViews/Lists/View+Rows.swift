extension View {
  /// Says which value the view stands for in a list, a picker or a tab view.
  public func tag<Value: Hashable>(_ tag: Value, includeOptional: Bool = true) -> some View {
    changingTraits { $0.tags.insert(tag, at: 0) }
  }

  /// Adds buttons to a row's context menu. The Delete key presses a destructive one, if the row has no `onDelete`.
  public func swipeActions<Actions: View>(
    edge: HorizontalEdge = .trailing, allowsFullSwipe: Bool = true, @ViewBuilder content: () -> Actions
  ) -> some View {
    annotated(with: content().detached(to: .menu)) { output, actions in
      output.changeTraits { $0.swipeActions += actions.nodes }
    }
  }

  /// Gives the view a menu that opens on a right click.
  public func contextMenu<MenuItems: View>(@ViewBuilder menuItems: () -> MenuItems) -> some View {
    ContextMenuHost(content: self, items: menuItems().detached(to: .menu))
  }

  /// The same. The preview is not shown.
  public func contextMenu(@ViewBuilder menuItems: () -> some View, @ViewBuilder preview: () -> some View) -> some View {
    contextMenu(menuItems: menuItems)
  }

  /// Keeps a row from being deleted.
  public func deleteDisabled(_ isDisabled: Bool) -> some View {
    changingTraits { $0.isDeleteDisabled = isDisabled }
  }

  /// Keeps a row from being moved.
  public func moveDisabled(_ isDisabled: Bool) -> some View {
    changingTraits { $0.isMoveDisabled = isDisabled }
  }

  /// Keeps a row from being selected.
  public func selectionDisabled(_ isDisabled: Bool = true) -> some View {
    changingTraits { $0.isSelectionDisabled = isDisabled }
  }

  /// Colours a row. Of a view that is not a colour or a filled shape, only the colour of its first shape is drawn.
  public func listRowBackground<Background: View>(_ view: Background?) -> some View {
    annotated(with: view) { output, background in
      output.changeTraits { $0.background = $0.background ?? background.nodes.first?.swatch }
    }
  }

  /// Shows or hides the line below a row.
  public func listRowSeparator(_ visibility: Visibility, edges: VerticalEdge.Set = .all) -> some View {
    changingTraits { $0.hasSeparator = $0.hasSeparator ?? (visibility != .hidden) }
  }

  /// Sets the room around a row's content.
  public func listRowInsets(_ insets: EdgeInsets?) -> some View {
    changingTraits { $0.insets = $0.insets ?? insets }
  }

  /// Lets what is behind the lists within the view show through.
  public func scrollContentBackground(_ visibility: Visibility) -> some View {
    environment(\.styles.listHasBackground, visibility != .hidden)
  }

  /// Shows a number, other than zero, at the end of a row.
  public func badge(_ count: Int) -> some View {
    badge(count == 0 ? nil : Text("\(count)"))
  }

  /// Shows a text at the end of a row.
  public func badge(_ label: Text?) -> some View {
    Badged(content: self, label: label)
  }

  public func badge(_ titleKey: LocalizedStringKey) -> some View {
    badge(Text(titleKey))
  }

  @_disfavoredOverload
  public func badge(_ title: some StringProtocol) -> some View {
    badge(Text(title))
  }

  func detached(to place: Widget.Place) -> some View {
    changingEnvironment { $0.detach(to: place) }
  }
}

/// In a list the menu belongs to the whole row.
private struct ContextMenuHost<Content: View, Items: View>: View {
  let content: Content
  let items: Items
  @Environment(\.context.place) var place: Widget.Place

  var body: some View {
    if place == .row {
      content.annotated(with: items) { output, items in output.changeTraits { $0.menu += items.nodes } }
    } else {
      Wrapped(content: content, side: items) { _, items in (.effect(.contextMenu), items) }
    }
  }
}

private struct Badged<Content: View>: View {
  let content: Content
  let label: Text?
  @Environment(\.context.place) var place: Widget.Place

  var body: some View {
    Wrapped(content: content, side: place == .row ? label?.foregroundStyle(.secondary) : nil) { _, label in
      label.isEmpty ? nil : (.labeled(isInRow: true), label)
    }
  }
}
