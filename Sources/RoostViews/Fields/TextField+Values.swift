import Foundation

// Each of these sets its value whenever what is typed stands for one. Other text is refused, with the reason below the
// field. An optional value is nil while the field is empty.
extension TextField {
  /// Creates a field for a value in a format, with a label.
  public init<Format: ParseableFormatStyle>(
    value: Binding<Format.FormatInput?>, format: Format, prompt: Text? = nil, @ViewBuilder label: () -> Label
  ) where Format.FormatOutput == String {
    self.init(FormattedValue(value: value) { TextCoding($0.applied(to: format)) }, prompt: prompt, label: label())
  }

  public init<Format: ParseableFormatStyle>(
    value: Binding<Format.FormatInput>, format: Format, prompt: Text? = nil, @ViewBuilder label: () -> Label
  ) where Format.FormatOutput == String {
    self.init(value: Binding<Format.FormatInput?>(value), format: format, prompt: prompt, label: label)
  }

  /// Creates a field for a number that a formatter writes, with a label.
  public init<Value: Numeric>(
    value: Binding<Value?>, formatter: NumberFormatter, prompt: Text? = nil, @ViewBuilder label: () -> Label
  ) {
    self.init(FormattedValue(value: value) { TextCoding($0.applied(to: formatter)) }, prompt: prompt, label: label())
  }

  public init<Value: Numeric>(
    value: Binding<Value>, formatter: NumberFormatter, prompt: Text? = nil, @ViewBuilder label: () -> Label
  ) {
    self.init(value: Binding<Value?>(value), formatter: formatter, prompt: prompt, label: label)
  }
}

extension TextField where Label == Text {
  /// Creates a field for a value in a format, with a title.
  public init<Format: ParseableFormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Format.FormatInput>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init<Format: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Format.FormatInput>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  public init<Format: ParseableFormatStyle>(
    _ titleKey: LocalizedStringKey, value: Binding<Format.FormatInput?>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init<Format: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Format.FormatInput?>, format: Format, prompt: Text? = nil
  ) where Format.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  /// Creates a field for a number that a formatter writes, with a title.
  public init<Value: Numeric>(
    _ titleKey: LocalizedStringKey, value: Binding<Value>, formatter: NumberFormatter, prompt: Text? = nil
  ) {
    self.init(value: value, formatter: formatter, prompt: prompt) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init<Value: Numeric>(
    _ title: some StringProtocol, value: Binding<Value>, formatter: NumberFormatter, prompt: Text? = nil
  ) {
    self.init(value: value, formatter: formatter, prompt: prompt) { Text(title) }
  }

  @_disfavoredOverload
  public init<Value: Numeric>(
    _ title: some StringProtocol, value: Binding<Value?>, formatter: NumberFormatter, prompt: Text? = nil
  ) {
    self.init(value: value, formatter: formatter, prompt: prompt) { Text(title) }
  }
}
