/// The older way to describe an alert: as a value, with one button or two.
public struct Alert {
  /// A button of an alert.
  public struct Button {
    fileprivate let label: Text
    fileprivate let role: ButtonRole?
    fileprivate let action: (() -> Void)?

    /// An ordinary button.
    public static func `default`(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: nil, action: action)
    }

    /// The button that Escape presses.
    public static func cancel(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: .cancel, action: action)
    }

    /// The button that Escape presses, named Cancel.
    public static func cancel(_ action: (() -> Void)? = {}) -> Button { cancel(Text("Cancel"), action: action) }

    /// A button that destroys something.
    public static func destructive(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: .destructive, action: action)
    }
  }

  fileprivate let title: Text
  fileprivate let message: Text?
  fileprivate let buttons: [Button]

  init(title: Text, message: Text?, buttons: [Button]) {
    (self.title, self.message, self.buttons) = (title, message, buttons)
  }

  /// Creates an alert with one button, by default OK.
  public init(title: Text, message: Text? = nil, dismissButton: Button? = nil) {
    self.init(title: title, message: message, buttons: dismissButton.map { [$0] } ?? [])
  }

  /// Creates an alert with two buttons.
  public init(title: Text, message: Text? = nil, primaryButton: Button, secondaryButton: Button) {
    self.init(title: title, message: message, buttons: [primaryButton, secondaryButton])
  }
}

extension View {
  /// Shows an alert while a flag is set. Each of its buttons clears the flag.
  public func alert(isPresented: Binding<Bool>, content: () -> Alert) -> some View {
    alert(isPresented.wrappedValue ? content() : nil, isPresented: isPresented)
  }

  /// Shows an alert while there is an item. Each of its buttons sets that to nil.
  public func alert<Item: Identifiable>(item: Binding<Item?>, content: (Item) -> Alert) -> some View {
    let isPresented = Binding<Bool>(get: { item.wrappedValue != nil }, set: { _ in item.wrappedValue = nil })
    return alert(item.wrappedValue.map(content), isPresented: isPresented)
  }

  private func alert(_ value: Alert?, isPresented: Binding<Bool>) -> some View {
    let buttons: [Alert.Button] = value?.buttons ?? []
    return alert(value?.title ?? Text(verbatim: ""), isPresented: isPresented) {
      ForEach(buttons.indices) { index in
        Button(role: buttons[index].role, action: buttons[index].action ?? {}) { buttons[index].label }
      }
    } message: {
      value?.message
    }
  }
}
