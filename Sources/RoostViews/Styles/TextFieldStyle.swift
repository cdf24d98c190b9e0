/// A look of a text field.
@MainActor @preconcurrency public protocol TextFieldStyle {
  /// For an app's own `_body(configuration:)`, which is not called.
  typealias _Label = Text
}

/// The type of `.automatic`.
public struct DefaultTextFieldStyle: TextFieldStyle {
  public init() {}
}

extension TextFieldStyle where Self == DefaultTextFieldStyle {
  public static var automatic: Self { Self() }
}

/// The type of `.plain`.
public struct PlainTextFieldStyle: TextFieldStyle {
  public init() {}
}

extension TextFieldStyle where Self == PlainTextFieldStyle {
  public static var plain: Self { Self() }
}

/// The type of `.roundedBorder`.
public struct RoundedBorderTextFieldStyle: TextFieldStyle {
  public init() {}
}

extension TextFieldStyle where Self == RoundedBorderTextFieldStyle {
  public static var roundedBorder: Self { Self() }
}

extension View {
  /// Chooses whether the fields within the view have a border. An app's own style is drawn as `.roundedBorder`.
  public func textFieldStyle(_ style: some TextFieldStyle) -> some View {
    environment(\.styles.fieldHasBorder, style is DefaultTextFieldStyle ? nil : !(style is PlainTextFieldStyle))
  }
}
