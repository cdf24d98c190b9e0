/// Which of the native looks a standard style stands for.
public struct _StyleChoice: Sendable {
  var button: Widget.ButtonKind = .automatic
  var list: Widget.ListKind?
  var picker: Widget.PickerKind = .menu
}

/// One of the standard looks of a button.
public protocol PrimitiveButtonStyle {
  var _choice: _StyleChoice { get }
}

/// The type of `.automatic`.
public struct DefaultButtonStyle: PrimitiveButtonStyle {
  public init() {}

  public var _choice: _StyleChoice { _StyleChoice(button: .automatic) }
}

extension PrimitiveButtonStyle where Self == DefaultButtonStyle {
  public static var automatic: Self { Self() }
}

/// The type of `.plain`.
public struct PlainButtonStyle: PrimitiveButtonStyle {
  public init() {}

  public var _choice: _StyleChoice { _StyleChoice(button: .plain) }
}

extension PrimitiveButtonStyle where Self == PlainButtonStyle {
  public static var plain: Self { Self() }
}

/// The type of `.borderless`.
public struct BorderlessButtonStyle: PrimitiveButtonStyle {
  public init() {}

  public var _choice: _StyleChoice { _StyleChoice(button: .borderless) }
}

extension PrimitiveButtonStyle where Self == BorderlessButtonStyle {
  public static var borderless: Self { Self() }
}

/// The type of `.bordered`.
public struct BorderedButtonStyle: PrimitiveButtonStyle {
  public init() {}

  public var _choice: _StyleChoice { _StyleChoice(button: .bordered) }
}

extension PrimitiveButtonStyle where Self == BorderedButtonStyle {
  public static var bordered: Self { Self() }
}

/// The type of `.borderedProminent`.
public struct BorderedProminentButtonStyle: PrimitiveButtonStyle {
  public init() {}

  public var _choice: _StyleChoice { _StyleChoice(button: .prominent) }
}

extension PrimitiveButtonStyle where Self == BorderedProminentButtonStyle {
  public static var borderedProminent: Self { Self() }
}

extension PrimitiveButtonStyle where Self == BorderedButtonStyle {
  /// The same as `.bordered`.
  public static var glass: Self { Self() }
}

extension PrimitiveButtonStyle where Self == BorderedProminentButtonStyle {
  /// The same as `.borderedProminent`.
  public static var glassProminent: Self { Self() }
}

extension View {
  /// Chooses the look of the buttons within the view.
  public func buttonStyle(_ style: some PrimitiveButtonStyle) -> some View {
    let kind: Widget.ButtonKind = style._choice.button
    return changingEnvironment { ($0.styles.button, $0.styles.customButton) = (kind, nil) }
  }
}
