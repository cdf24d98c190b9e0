/// Whether something is shown.
public enum Visibility: Hashable, CaseIterable, Sendable {
  case automatic, visible, hidden
}

extension View {
  /// Shows an alert while a flag is set. Each of its buttons clears the flag.
  public func alert<Actions: View, Message: View>(
    _ title: Text, isPresented: Binding<Bool>, @ViewBuilder actions: () -> Actions,
    @ViewBuilder message: () -> Message = { EmptyView() }
  ) -> some View {
    presenting(AlertView(title: title, isPresented: isPresented, actions: actions(), message: message()))
  }

  public func alert<Actions: View, Message: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, @ViewBuilder actions: () -> Actions,
    @ViewBuilder message: () -> Message = { EmptyView() }
  ) -> some View {
    alert(Text(titleKey), isPresented: isPresented, actions: actions, message: message)
  }

  @_disfavoredOverload
  public func alert<Actions: View, Message: View>(
    _ title: some StringProtocol, isPresented: Binding<Bool>, @ViewBuilder actions: () -> Actions,
    @ViewBuilder message: () -> Message = { EmptyView() }
  ) -> some View {
    alert(Text(title), isPresented: isPresented, actions: actions, message: message)
  }

  /// Shows an alert about a value while a flag is set.
  public func alert<Actions: View, Message: View, Value>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Value?,
    @ViewBuilder actions: (Value) -> Actions,
    @ViewBuilder message: (Value) -> Message
  ) -> some View {
    alert(Text(titleKey), isPresented: isPresented, actions: { data.map(actions) }, message: { data.map(message) })
  }

  @_disfavoredOverload
  public func alert<Actions: View, Message: View, Value>(
    _ title: some StringProtocol, isPresented: Binding<Bool>, presenting data: Value?,
    @ViewBuilder actions: (Value) -> Actions,
    @ViewBuilder message: (Value) -> Message
  ) -> some View {
    alert(Text(title), isPresented: isPresented, actions: { data.map(actions) }, message: { data.map(message) })
  }

  public func alert<Actions: View, Value>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Value?,
    @ViewBuilder actions: (Value) -> Actions
  ) -> some View {
    alert(Text(titleKey), isPresented: isPresented) { data.map(actions) }
  }

  @_disfavoredOverload
  public func alert<Actions: View, Value>(
    _ title: some StringProtocol, isPresented: Binding<Bool>, presenting data: Value?,
    @ViewBuilder actions: (Value) -> Actions
  ) -> some View {
    alert(Text(title), isPresented: isPresented) { data.map(actions) }
  }

  /// Shows an alert whose title is an error's description.
  public func alert<Failure: LocalizedError, Actions: View>(
    isPresented: Binding<Bool>, error: Failure?, @ViewBuilder actions: () -> Actions
  ) -> some View {
    alert(error?.errorDescription ?? "", isPresented: isPresented, actions: actions)
  }

  /// Shows an alert whose title is an error's description.
  public func alert<Failure: LocalizedError, Actions: View, Message: View>(
    isPresented: Binding<Bool>, error: Failure?, @ViewBuilder actions: (Failure) -> Actions,
    @ViewBuilder message: (Failure) -> Message
  ) -> some View {
    alert(
      error?.errorDescription ?? "", isPresented: isPresented, presenting: error, actions: actions, message: message)
  }
}

/// What an alert and a confirmation dialog both are.
struct AlertView<Actions: View, Message: View>: View {
  let title: Text
  @Binding var isPresented: Bool
  let actions: Actions
  let message: Message
  var alwaysCancels: Bool = false

  var body: some View { Presenter(isWanted: isPresented, content: alert) }

  private var alert: some View {
    NodeView(parts, widget: widget) { event, parts in
      guard event == .dismiss else { return }
      let cancel: Node? = parts.nodes.dropFirst(4).map(\.withoutEffects).first { $0.button?.isCancel == true }
      if let cancel { cancel.send(.activate) } else { isPresented = false }
    }
    .changingEnvironment { ($0.context.place, $0.actions.afterButton) = (.alert, { isPresented = false }) }
  }

  @ViewBuilder private var parts: some View {
    Single(message)
    Button("OK") {}
    Button("Cancel", role: .cancel) {}
    title
    actions
  }

  /// Takes the title and the message out, and keeps a standard button only where the actions would leave no way out.
  private func widget(from parts: inout Output) -> Widget {
    let standard: [Item] = Array(parts.items.prefix(4))
    parts.items.removeFirst(4)
    let buttons: [Widget.Button] = parts.nodes.compactMap(\.withoutEffects.button)
    if alwaysCancels || buttons.contains(where: \.isDestructive) {
      if !buttons.contains(where: \.isCancel) { parts.items.append(standard[2]) }
    } else if buttons.isEmpty {
      parts.items.append(standard[1])
    }
    return .alert(title: standard[3].node?.plainText ?? "", message: standard[0].node?.plainText ?? "")
  }
}
