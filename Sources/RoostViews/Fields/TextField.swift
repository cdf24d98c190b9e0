import Foundation

/// A control for entering text, or a value that can be written as text.
public struct TextField<Label: View>: View {
  private let source: any FieldSource
  private let prompt: Text?
  private let label: Label
  private var kind: Widget.TextField.Kind = .line
  private var onEditingChanged: (Bool) -> Void = { _ in }
  private var onCommit: (() -> Void)?

  @State private var draft: FieldDraft?
  @State private var isPointedOut: Bool = false
  @Environment(\.actions) private var actions: ControlActions
  @Environment(\.context.place) private var place: Widget.Place
  @Environment(\.conventions) private var conventions: Conventions
  @Environment(\.textStyle) private var style: TextAttributes
  @Environment(\.styles.fieldHasBorder) private var hasBorder: Bool?

  /// Creates a field, which has several lines if its axis is vertical. The label is its prompt too, unless one is given.
  public init(text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal, @ViewBuilder label: () -> Label) {
    self.init(text, kind: axis == .vertical ? .lines(1...1) : .line, prompt: prompt, label: label())
  }

  init(_ source: any FieldSource, kind: Widget.TextField.Kind = .line, prompt: Text?, label: Label) {
    (self.source, self.kind, self.prompt, self.label) = (source, kind, prompt, label)
  }

  public var body: some View {
    Labeled(label: label, hidesLabel: true) { name in
      let stored: String = source.text(in: conventions)
      let current: FieldDraft? = draft?.stored == stored ? draft : nil
      let field = Widget.TextField(
        kind: limitedKind, name: name, prompt: prompt?.string ?? name, text: current?.typed ?? stored, place: place,
        isFocused: isPointedOut ? true : actions.focus?.wrappedValue,
        hasSubmitAction: actions.submitText != nil || onCommit != nil || current?.problem != nil,
        problem: current?.problem, font: style.typeface, paint: style.paint, alignment: style.alignment,
        hasBorder: hasBorder)
      NodeView(.textField(field), handle: handle)
        .annotated(with: field.problem.map { _ in Refusal { isPointedOut = true } }) { _, _ in }
        .onChange(of: stored) { if let draft, draft.stored != source.text(in: conventions) { self.draft = nil } }
    }
  }

  private var limitedKind: Widget.TextField.Kind {
    guard case .lines = kind else { return kind }
    let least: Int = max(style.leastLines, 1)
    return .lines(least...max(style.lineLimit ?? .max, least))
  }

  private func handle(_ event: Node.Event) {
    switch event {
    case .setText(let typed):
      let new: FieldDraft? = source.take(typed, after: draft, in: conventions)
      if new != nil || draft != nil { draft = new }
    case .submit:
      let isRefused: Bool = draft?.problem != nil
      if draft != nil { draft = nil }
      guard !isRefused else { return }
      onCommit?()
      actions.submitText?()
    case .setFocus(let isFocused):
      // What could not be taken stays in sight, with the reason.
      if !isFocused, let draft, draft.problem == nil { self.draft = nil }
      if !isFocused, isPointedOut { isPointedOut = false }
      actions.focus?.wrappedValue = isFocused
      onEditingChanged(isFocused)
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

  /// The older way to hear of the focus and of Return.
  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, text: Binding<String>, onEditingChanged: @escaping (Bool) -> Void,
    onCommit: (() -> Void)? = nil
  ) {
    self.init(title, text: text)
    (self.onEditingChanged, self.onCommit) = (onEditingChanged, onCommit)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, onCommit: @escaping () -> Void) {
    self.init(title, text: text, onEditingChanged: { _ in }, onCommit: onCommit)
  }
}

/// A text field that hides what is typed.
public struct SecureField<Label: View>: View {
  private let field: TextField<Label>

  /// Creates a field with a label.
  public init(text: Binding<String>, prompt: Text? = nil, @ViewBuilder label: () -> Label) {
    field = TextField(text, kind: .secure, prompt: prompt, label: label())
  }

  /// Creates a field with a title.
  public init(_ titleKey: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil) where Label == Text {
    self.init(text: text, prompt: prompt) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, prompt: Text? = nil) where Label == Text {
    self.init(text: text, prompt: prompt) { Text(title) }
  }

  public var body: some View { field }
}

/// A control for entering many lines of text.
public struct TextEditor: View {
  private let text: Binding<String>

  public init(text: Binding<String>) {
    self.text = text
  }

  public var body: some View { TextField(text, kind: .editor, prompt: nil, label: EmptyView()) }
}
