import Foundation

// More of what tunes a phone's looks, its scrolling or its feel. They are here so that source compiles.
extension View {
  /// Has no effect.
  public func tabViewStyle(_ style: TabViewStyle) -> some View { self }

  /// Has no effect.
  public func indexViewStyle(_ style: IndexViewStyle) -> some View { self }

  /// Has no effect.
  public func navigationViewStyle(_ style: some NavigationViewStyle) -> some View { self }

  /// Has no effect.
  public func toolbarRole(_ role: ToolbarRole) -> some View { self }

  /// Has no effect.
  public func toolbarBackgroundVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View { self }

  /// Has no effect.
  public func statusBarHidden(_ hidden: Bool = true) -> some View { self }

  /// Has no effect.
  public func statusBar(hidden: Bool) -> some View { self }

  /// Has no effect.
  public func persistentSystemOverlays(_ visibility: Visibility) -> some View { self }

  /// Has no effect.
  public func presentationBackground(_ style: some ShapeStyle) -> some View { self }

  /// Has no effect.
  public func presentationBackground(alignment: Alignment = .center, @ViewBuilder content: () -> some View) -> some View
  { self }

  /// Has no effect.
  public func presentationDetents(_ detents: Set<PresentationDetent>, selection: Binding<PresentationDetent>)
    -> some View
  { self }

  /// Has no effect.
  public func presentationCompactAdaptation(_ adaptation: PresentationAdaptation) -> some View { self }

  /// Has no effect.
  public func presentationBackgroundInteraction(_ interaction: _Behavior) -> some View { self }

  /// Has no effect.
  public func presentationContentInteraction(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func presentationSizing(_ sizing: _Behavior) -> some View { self }

  /// Has no effect.
  public func scrollBounceBehavior(_ behavior: _Behavior, axes: Axis.Set = .vertical) -> some View { self }

  /// Has no effect.
  public func scrollTargetBehavior(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func scrollEdgeEffectStyle(_ style: _Behavior?, for edges: Edge.Set) -> some View { self }

  /// Has no effect.
  public func scrollDisabled(_ disabled: Bool) -> some View { self }

  /// Has no effect.
  public func scrollIndicatorsFlash(onAppear: Bool) -> some View { self }

  /// Has no effect.
  public func defaultScrollAnchor(_ anchor: UnitPoint?) -> some View { self }

  /// Has no effect.
  public func coordinateSpace(name: some Hashable) -> some View { self }

  /// Has no effect.
  public func coordinateSpace(_ name: CoordinateSpace) -> some View { self }

  /// Has no effect.
  public func searchPresentationToolbarBehavior(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func searchToolbarBehavior(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func tabBarMinimizeBehavior(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func listSectionSpacing(_ spacing: _Behavior) -> some View { self }

  /// Has no effect.
  public func listSectionSeparatorTint(_ color: Color?, edges: VerticalEdge.Set = .all) -> some View { self }

  /// Has no effect.
  public func listItemTint(_ tint: Color?) -> some View { self }

  /// Has no effect.
  public func menuStyle(_ style: _Behavior) -> some View { self }

  /// Has no effect.
  public func menuOrder(_ order: _Behavior) -> some View { self }

  /// Has no effect.
  public func menuIndicator(_ visibility: Visibility) -> some View { self }

  /// Has no effect.
  public func controlGroupStyle(_ style: _Behavior) -> some View { self }

  /// Has no effect.
  public func hoverEffect(_ effect: _Behavior = .automatic) -> some View { self }

  /// Has no effect.
  public func buttonRepeatBehavior(_ behavior: _Behavior) -> some View { self }

  /// Has no effect.
  public func contentShape(_ kind: _Behavior, _ shape: some Shape) -> some View { self }

  /// Has no effect.
  public func textScale(_ scale: _Behavior) -> some View { self }

  /// Has no effect.
  public func fontWidth(_ width: _Behavior?) -> some View { self }

  /// Has no effect.
  public func dynamicTypeSize(_ size: DynamicTypeSize) -> some View { self }

  /// Has no effect.
  public func dynamicTypeSize(_ range: some RangeExpression<DynamicTypeSize>) -> some View { self }

  /// Has no effect.
  public func autocapitalization(_ style: UITextAutocapitalizationType) -> some View { self }

  /// Has no effect.
  public func focusable(_ isFocusable: Bool = true) -> some View { self }

  /// Has no effect.
  public func focusEffectDisabled(_ disabled: Bool = true) -> some View { self }

  /// Has no effect.
  public func privacySensitive(_ sensitive: Bool = true) -> some View { self }

  /// Has no effect.
  public func alignmentGuide(_ guide: HorizontalAlignment, computeValue: @escaping (ViewDimensions) -> CGFloat)
    -> some View
  { self }

  /// Has no effect.
  public func alignmentGuide(_ guide: VerticalAlignment, computeValue: @escaping (ViewDimensions) -> CGFloat)
    -> some View
  { self }

  /// Has no effect.
  public func gridCellColumns(_ count: Int) -> some View { self }

  /// Has no effect.
  public func gridColumnAlignment(_ guide: HorizontalAlignment) -> some View { self }

  /// Has no effect.
  public func gridCellUnsizedAxes(_ axes: Axis.Set) -> some View { self }

  /// Has no effect.
  public func blendMode(_ blendMode: BlendMode) -> some View { self }

  /// Has no effect.
  public func hueRotation(_ angle: Angle) -> some View { self }

  /// Has no effect.
  public func colorMultiply(_ color: Color) -> some View { self }

  /// Has no effect.
  public func backgroundStyle(_ style: some ShapeStyle) -> some View { self }

  /// Has no effect.
  public func compositingGroup() -> some View { self }

  /// Has no effect.
  public func drawingGroup(opaque: Bool = false) -> some View { self }

  /// Has no effect.
  public func geometryGroup() -> some View { self }

  /// Has no effect, since nothing opens a window with a URL.
  public func onOpenURL(perform action: @escaping (URL) -> Void) -> some View { self }

  /// Has no effect, since a desktop cannot vibrate.
  public func sensoryFeedback(_ feedback: SensoryFeedback, trigger: some Equatable) -> some View { self }

  /// Has no effect.
  public func sensoryFeedback<Value: Equatable>(
    _ feedback: SensoryFeedback, trigger: Value, condition: @escaping (Value, Value) -> Bool
  ) -> some View { self }

  /// Has no effect.
  public func sensoryFeedback<Value: Equatable>(
    trigger: Value, _ feedback: @escaping (Value, Value) -> SensoryFeedback?
  )
    -> some View
  { self }
}

/// The options of the modifiers that have no effect, where apps name only the option and never its type.
public enum _Behavior: Sendable {
  case automatic, enabled, disabled, always, never, fixed, `default`, compact, secondary
  case basedOnSize, paging, viewAligned, soft, hard, scrolls, resizes, page, form, fitted
  case avoidHidingContent, minimize, onScrollDown, onScrollUp, priority, button, borderlessButton, compactMenu, palette
  case navigation, highlight, lift, interaction, dragPreview, contextMenuPreview, hoverEffect
  case standard, condensed, compressed, expanded
}

/// A look of a tab view. Its pages always have a row of buttons.
public typealias TabViewStyle = PageTabViewStyle

/// The type of `.page`.
public struct PageTabViewStyle: Sendable {
  /// Whether there are dots for the pages.
  public enum IndexDisplayMode: Sendable {
    case automatic, always, never, interactive
  }

  public init(indexDisplayMode: IndexDisplayMode = .automatic) {}

  public static let automatic: Self = Self()
  public static let page: Self = Self()
  public static let sidebarAdaptable: Self = Self()
  public static let tabBarOnly: Self = Self()

  public static func page(indexDisplayMode: IndexDisplayMode) -> Self { .page }
}

/// A look of the dots for a tab view's pages.
public typealias IndexViewStyle = PageIndexViewStyle

/// The type of `.page`.
public struct PageIndexViewStyle: Sendable {
  public init(backgroundDisplayMode: PageTabViewStyle.IndexDisplayMode = .automatic) {}

  public static let page: Self = Self()

  public static func page(backgroundDisplayMode: PageTabViewStyle.IndexDisplayMode) -> Self { .page }
}

/// A look of a navigation view. It is always a stack.
public protocol NavigationViewStyle {}

/// The type of `.stack`.
public struct StackNavigationViewStyle: NavigationViewStyle {
  public init() {}
}

extension NavigationViewStyle where Self == StackNavigationViewStyle {
  public static var stack: Self { Self() }
  public static var automatic: Self { Self() }
}

/// What a toolbar is for.
public enum ToolbarRole: Sendable {
  case automatic, navigationStack, browser, editor
}

/// What a popover becomes on a phone.
public enum PresentationAdaptation: Sendable {
  case automatic, none, popover, sheet, fullScreenCover
}

/// Which letters the keyboard on a screen makes capitals.
public enum UITextAutocapitalizationType: Sendable {
  case none, words, sentences, allCharacters
}

/// How a view is mixed with what lies behind it.
public enum BlendMode: Sendable {
  case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, softLight, hardLight, difference
  case exclusion, hue, saturation, color, luminosity, sourceAtop, destinationOver, destinationOut, plusDarker,
    plusLighter
}

/// The size of a view, for an alignment guide.
public struct ViewDimensions {
  public let width: CGFloat
  public let height: CGFloat

  public subscript(guide: HorizontalAlignment) -> CGFloat {
    guide == .leading ? 0 : guide == .center ? width / 2 : width
  }
  public subscript(guide: VerticalAlignment) -> CGFloat { guide == .top ? 0 : guide == .center ? height / 2 : height }
}

/// A way for a phone to vibrate.
public enum SensoryFeedback: Equatable, Sendable {
  /// How heavy a knock is.
  public enum Weight: Sendable {
    case light, medium, heavy
  }

  /// How hard a knock is.
  public enum Flexibility: Sendable {
    case rigid, solid, soft
  }

  case success, warning, error, selection, increase, decrease, start, stop, alignment, levelChange, impact

  public static func impact(weight: Weight = .medium, intensity: Double = 1) -> Self { .impact }
  public static func impact(flexibility: Flexibility, intensity: Double = 1) -> Self { .impact }
}
