/// A look of a form. The native one is always used.
public protocol FormStyle {}

/// The type of `.automatic`.
public struct AutomaticFormStyle: FormStyle {
  public init() {}
}

extension FormStyle where Self == AutomaticFormStyle {
  public static var automatic: Self { Self() }
}

/// The type of `.grouped`.
public struct GroupedFormStyle: FormStyle {
  public init() {}
}

extension FormStyle where Self == GroupedFormStyle {
  public static var grouped: Self { Self() }
}

/// The type of `.columns`.
public struct ColumnsFormStyle: FormStyle {
  public init() {}
}

extension FormStyle where Self == ColumnsFormStyle {
  public static var columns: Self { Self() }
}

/// A look of a date picker. The native one is always used.
public protocol DatePickerStyle {}

/// The type of `.compact`.
public struct CompactDatePickerStyle: DatePickerStyle {
  public init() {}
}

/// The type of `.graphical`.
public struct GraphicalDatePickerStyle: DatePickerStyle {
  public init() {}
}

/// The type of `.wheel`.
public struct WheelDatePickerStyle: DatePickerStyle {
  public init() {}
}

/// The type of `.automatic`.
public struct DefaultDatePickerStyle: DatePickerStyle {
  public init() {}
}

extension DatePickerStyle where Self == CompactDatePickerStyle {
  public static var compact: Self { Self() }
}

extension DatePickerStyle where Self == GraphicalDatePickerStyle {
  public static var graphical: Self { Self() }
}

extension DatePickerStyle where Self == WheelDatePickerStyle {
  public static var wheel: Self { Self() }
}

extension DatePickerStyle where Self == DefaultDatePickerStyle {
  public static var automatic: Self { Self() }
}

/// A look of a progress view. Whether it has a value decides how it is drawn.
public protocol ProgressViewStyle {}

/// The type of `.linear`.
public struct LinearProgressViewStyle: ProgressViewStyle {
  public init() {}
}

/// The type of `.circular`.
public struct CircularProgressViewStyle: ProgressViewStyle {
  public init() {}
}

extension ProgressViewStyle where Self == LinearProgressViewStyle {
  public static var linear: Self { Self() }
}

extension ProgressViewStyle where Self == CircularProgressViewStyle {
  public static var circular: Self { Self() }
}

/// A way to share the width among columns. They are always side by side.
public protocol NavigationSplitViewStyle {}

/// The type of `.automatic`.
public struct AutomaticNavigationSplitViewStyle: NavigationSplitViewStyle {
  public init() {}
}

extension NavigationSplitViewStyle where Self == AutomaticNavigationSplitViewStyle {
  public static var automatic: Self { Self() }
}

/// The type of `.balanced`.
public struct BalancedNavigationSplitViewStyle: NavigationSplitViewStyle {
  public init() {}
}

extension NavigationSplitViewStyle where Self == BalancedNavigationSplitViewStyle {
  public static var balanced: Self { Self() }
}

/// The type of `.prominentDetail`.
public struct ProminentDetailNavigationSplitViewStyle: NavigationSplitViewStyle {
  public init() {}
}

extension NavigationSplitViewStyle where Self == ProminentDetailNavigationSplitViewStyle {
  public static var prominentDetail: Self { Self() }
}

extension View {
  /// Has no effect.
  public func formStyle(_ style: some FormStyle) -> some View { self }
  /// Has no effect.
  public func datePickerStyle(_ style: some DatePickerStyle) -> some View { self }
  /// Has no effect.
  public func progressViewStyle(_ style: some ProgressViewStyle) -> some View { self }
  /// Has no effect.
  public func navigationSplitViewStyle(_ style: some NavigationSplitViewStyle) -> some View { self }
}
