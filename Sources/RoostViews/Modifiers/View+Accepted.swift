import Foundation

// These tune the look of another platform, or a touch screen. They are here so that source compiles.
extension View {
  /// Has no effect.
  public func navigationBarTitleDisplayMode(_ displayMode: NavigationBarItem.TitleDisplayMode) -> some View { self }
  /// Has no effect.
  public func toolbarTitleDisplayMode(_ mode: ToolbarTitleDisplayMode) -> some View { self }
  /// Has no effect.
  public func toolbarBackground(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View { self }
  /// Has no effect.
  public func toolbarBackground(_ style: some ShapeStyle, for bars: ToolbarPlacement...) -> some View { self }
  /// Has no effect.
  public func toolbarColorScheme(_ colorScheme: ColorScheme?, for bars: ToolbarPlacement...) -> some View { self }
  /// Has no effect.
  public func presentationDetents(_ detents: Set<PresentationDetent>) -> some View { self }
  /// Has no effect.
  public func presentationDragIndicator(_ visibility: Visibility) -> some View { self }
  /// Has no effect.
  public func presentationCornerRadius(_ cornerRadius: CGFloat?) -> some View { self }
  /// Has no effect.
  public func listRowSeparatorTint(_ color: Color?, edges: VerticalEdge.Set = .all) -> some View { self }
  /// Has no effect.
  public func listSectionSeparator(_ visibility: Visibility, edges: VerticalEdge.Set = .all) -> some View { self }
  /// Has no effect.
  public func listSectionSpacing(_ spacing: CGFloat) -> some View { self }
  /// Has no effect.
  public func headerProminence(_ prominence: Prominence) -> some View { self }
  /// Has no effect.
  public func listRowSpacing(_ spacing: CGFloat?) -> some View { self }
  /// Has no effect.
  public func scrollIndicators(_ visibility: ScrollIndicatorVisibility, axes: Axis.Set = .vertical) -> some View {
    self
  }
  /// Has no effect.
  public func scrollDismissesKeyboard(_ mode: ScrollDismissesKeyboardMode) -> some View { self }
  /// Has no effect.
  public func scrollClipDisabled(_ disabled: Bool = true) -> some View { self }
  /// Has no effect.
  public func scrollTargetLayout(isEnabled: Bool = true) -> some View { self }
  /// Has no effect.
  public func contentMargins(_ length: CGFloat, for placement: ContentMarginPlacement = .automatic) -> some View {
    self
  }
  /// Has no effect.
  public func contentMargins(
    _ edges: Edge.Set = .all, _ length: CGFloat?, for placement: ContentMarginPlacement = .automatic
  ) -> some View { self }
  /// Has no effect.
  public func contentMargins(
    _ edges: Edge.Set = .all, _ insets: EdgeInsets, for placement: ContentMarginPlacement = .automatic
  ) -> some View { self }

  /// Has no effect.
  public func keyboardType(_ type: UIKeyboardType) -> some View { self }
  /// Has no effect.
  public func textInputAutocapitalization(_ autocapitalization: TextInputAutocapitalization?) -> some View { self }
  /// Has no effect.
  public func autocorrectionDisabled(_ disable: Bool = true) -> some View { self }
  /// Has no effect.
  public func disableAutocorrection(_ disable: Bool?) -> some View { self }
  /// Has no effect.
  public func submitLabel(_ submitLabel: SubmitLabel) -> some View { self }
  /// Has no effect.
  public func textContentType(_ textContentType: UITextContentType?) -> some View { self }
  /// Has no effect.
  public func buttonBorderShape(_ shape: ButtonBorderShape) -> some View { self }
  /// Has no effect.
  public func controlSize(_ controlSize: ControlSize) -> some View { self }

  /// Has no effect.
  public func contentShape(_ shape: some Shape) -> some View { self }
  /// Has no effect.
  public func ignoresSafeArea(_ regions: SafeAreaRegions = .all, edges: Edge.Set = .all) -> some View { self }
  /// Has no effect.
  public func edgesIgnoringSafeArea(_ edges: Edge.Set) -> some View { self }
  /// Has no effect.
  public func layoutPriority(_ value: Double) -> some View { self }
  /// Has no effect.
  public func contentTransition(_ transition: ContentTransition) -> some View { self }
  /// Has no effect.
  public func lineSpacing(_ lineSpacing: CGFloat) -> some View { self }
  /// Has no effect.
  public func baselineOffset(_ baselineOffset: CGFloat) -> some View { self }
  /// Has no effect.
  public func allowsTightening(_ flag: Bool) -> some View { self }
  /// Has no effect.
  public func minimumScaleFactor(_ factor: CGFloat) -> some View { self }
  /// Has no effect.
  public func symbolRenderingMode(_ mode: SymbolRenderingMode?) -> some View { self }
}

// These give a text back, so that it can still be joined to another.
extension Text {
  /// Has no effect.
  public func baselineOffset(_ baselineOffset: CGFloat) -> Text { self }
}
