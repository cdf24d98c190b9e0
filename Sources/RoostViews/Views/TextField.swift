import Foundation

/// A control for entering a line of text, or a value that can be written as one.
public struct TextField<Label: View>: View {
  /// Turns what is typed into a value.
  private struct Conversion {
    let formatted: () -> String
    let parse: (String) -> Void
  }

  private enum Source {
    case text(Binding<String>)
    case value(Conversion)
  }

  private let source: Source
  private let prompt: Text?
  private let label: Label
  fileprivate var kind: Widget.TextField.Kind = .line
  /// What has been typed, which is shown until the value changes in some other way or the user leaves.
  @State private var draft: (typed: String, formatted: String)?
  @Environment(\.actions) private var actions: ControlActions
  @Environment(\.context.place) private var place: Widget.Place

  /// Creates a field, which has several lines if its axis is vertical. The label is its prompt too, unless one is given.
  public init(text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal, @ViewBuilder label: () -> Label) {
    self.init(.text(text), prompt: prompt, label: label())
    if axis == .vertical { kind = .multiline }
  }

  private init(_ source: Source, prompt: Text?, label: Label) {
    self.source = source
    self.prompt = prompt
    self.label = label
  }

  public var body: some View {
    Labeled(label: label, hidesLabel: true) { name in
      let field = Widget.TextField(
        kind: kind, name: name, prompt: prompt?.string ?? name, text: text, place: place,
        isFocused: actions.focus?.wrappedValue, hasSubmitAction: actions.submitText != nil)
      NodeView(.textField(field), handle: handle)
    }
  }

  private var text: String {
    switch source {
    case .text(let text): return text.wrappedValue
    case .value(let conversion):
      let formatted: String = conversion.formatted()
      return draft?.formatted == formatted ? draft?.typed ?? formatted : formatted
    }
  }

  private func handle(_ event: Node.Event) {
    switch (event, source) {
    case (.setText(let typed), .text(let text)): text.wrappedValue = typed
    case (.setText(let typed), .value(let conversion)):
      conversion.parse(typed)
      draft = (typed, conversion.formatted())
    case (.submit, _):
      if draft != nil { draft = nil }
      actions.submitText?()
    case (.setFocus(let isFocused), _):
      if !isFocused, draft != nil { draft = nil }
      actions.focus?.wrappedValue = isFocused
    default: break
    }
  }
}

extension TextField where Label == Text {
  /// Creates a field with a title.
  public init(_ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal) {
    self.init(text: text, prompt: prompt, axis: axis) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal) {
    self.init(text: text, prompt: prompt, axis: axis) { Text(title) }
  }

  /// Creates a field that sets its value whenever what is typed can be parsed.
  public init<Format: ParseableFormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Format.FormatInput>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(Text(titleKey), value: Binding<Format.FormatInput?>(value), format: format, prompt: prompt)
  }

  @_disfavoredOverload
  public init<Format: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Format.FormatInput>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(Text(title), value: Binding<Format.FormatInput?>(value), format: format, prompt: prompt)
  }

  /// Creates a field whose value is nil while what is typed cannot be parsed.
  public init<Format: ParseableFormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Format.FormatInput?>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(Text(titleKey), value: value, format: format, prompt: prompt)
  }

  @_disfavoredOverload
  public init<Format: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Format.FormatInput?>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(Text(title), value: value, format: format, prompt: prompt)
  }

  private init<Format: ParseableFormatStyle>(
    _ label: Text, value: Binding<Format.FormatInput?>, format: Format, prompt: Text?
  ) where Format.FormatOutput == String {
    self.init(label, value: value, prompt: prompt, format: format.format) { try? format.parseStrategy.parse($0) }
  }

  init<Value>(
    _ label: Text, value: Binding<Value?>, prompt: Text?, format: @escaping (Value) -> String?,
    parse: @escaping (String) -> Value?
  ) {
    let conversion = Conversion(
      formatted: { value.wrappedValue.flatMap(format) ?? "" }, parse: { value.wrappedValue = parse($0) })
    self.init(.value(conversion), prompt: prompt, label: label)
  }
}

/// A text field that hides what is typed.
public struct SecureField<Label: View>: View {
  private var field: TextField<Label>

  /// Creates a field with a title.
  public init(_ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil) where Label == Text {
    field = TextField(titleKey, text: text, prompt: prompt)
    field.kind = .secure
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, prompt: Text? = nil) where Label == Text {
    field = TextField(title, text: text, prompt: prompt)
    field.kind = .secure
  }

  public var body: some View { field }
}

/// A control for entering many lines of text.
public struct TextEditor: View {
  private let text: Binding<String>

  public init(text: Binding<String>) {
    self.text = text
  }

  public var body: some View { TextField("", text: text, axis: .vertical) }
}
