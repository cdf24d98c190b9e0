import Foundation

/// What a ``Node`` shows, as plain data. All strings are the user's text, and never markup.
package enum Widget: Equatable {
  /// The root. Children: a page, then the open sheets and alerts, lowest first. Takes `undo`, `redo`, `dismiss`,
  /// `resize` and `setScheme`.
  case window(Window)
  /// Children: the content, then any `toolbarItem`s and `search`. Takes `dismiss`, which goes back.
  case page(Page)
  /// Children: the controls.
  case toolbarItem(ToolbarPlacement)
  /// Takes `setText` and `submit`.
  case search(text: String, prompt: String)
  /// Children: pages, of which the last is in view.
  case navigationStack
  /// Children: two or three `navigationStack`s.
  case splitView(SplitView)
  /// Children: a page for each option. Takes `choose`.
  case tabs(Choice)
  /// Child: a page. Takes `dismiss`.
  case sheet(isDismissible: Bool)
  /// Children: any text fields, and buttons, which close it. Takes `dismiss`, which cancels.
  case alert(title: String, message: String)
  /// Takes `chooseFiles` and `dismiss`.
  case fileChooser(FileChooser)

  /// Has ``Node/rows``. Takes `select`, and `delete` for the selection.
  case list(List)
  /// Children: the content, if there is any, then the items of its context menu. Takes `activate`, `delete` and `move`.
  case row(Row)

  /// With no axis, the children lie on top of one another.
  case stack(axis: Axis?, alignment: Alignment, spacing: CGFloat)
  /// With no number of columns, there are as many as fit.
  case grid(columns: Int?, minimumWidth: CGFloat, spacing: CGFloat)
  /// Child: the content.
  case scroll(Axis.Set)
  /// Expands along the axis, or both ways.
  case spacer(axis: Axis?, minimum: CGFloat)
  /// A line along the axis.
  case divider(Axis)
  /// Fills the room that it is given. Child: the content. Takes `resize`.
  case geometry
  /// Children: the view that it applies to, then whatever the effect names.
  case effect(Effect)

  case text(Text)
  case image(Image)
  /// Expands both ways.
  case shape(Outline, fill: Paint?, stroke: Stroke?)
  /// Children: an icon and a title.
  case label(LabelParts)
  /// Children: a label and a value or control, which in a row go to opposite ends.
  case labeled(isInRow: Bool)
  /// With no fraction, a spinner.
  case progress(Double?)

  /// Child: the label. Takes `activate`. A navigation link is one too.
  case button(Button)
  /// Children: the label, then the items, which may be any controls and dividers.
  case menu(Place)
  /// Takes `setText`, `submit` and `setFocus`.
  case textField(TextField)
  /// Takes `setOn`.
  case toggle(name: String, isOn: Bool)
  /// Takes `choose`.
  case picker(name: String, Choice, style: PickerKind)
  /// Takes `setDate`.
  case datePicker(DatePicker)
  /// Takes `setColor`.
  case colorPicker(name: String, color: Paint, hasOpacity: Bool)
  /// Takes `step` with 1 or -1.
  case stepper(name: String, canDecrement: Bool, canIncrement: Bool)
  /// Takes `setNumber`.
  case slider(name: String, value: Double, range: ClosedRange<Double>, step: Double?)
}

/// A change to how a view looks, or to what it does when it is clicked.
package enum Effect: Equatable {
  case padding(EdgeInsets)
  case frame(Widget.Frame)
  /// A background that is a filled shape.
  case fill(Paint, Outline)
  /// An overlay that is a stroked shape.
  case border(Stroke, Outline)
  /// The second child lies behind the first, which alone sets the size.
  case background(Alignment)
  /// The second child lies in front of the first, which alone sets the size.
  case overlay(Alignment)
  case clip(Outline)
  /// The first child shows only where the second is opaque.
  case mask(Alignment)
  case opacity(Double)
  case filter(Filter)
  /// Moves the view, and leaves its room where it is.
  case transform(Transform)
  /// Puts the view's middle at a point of all the room that there is.
  case position(CGPoint)
  /// Gives the view its natural length, and no other, along the axes.
  case fixedSize(Axis.Set)
  /// Keeps the view's width at so many times its height.
  case ratio(CGFloat)
  case shadow(Paint, radius: CGFloat, x: CGFloat, y: CGFloat)
  /// Takes `activate` after that many clicks.
  case tap(count: Int)
  /// Takes `activate` after a click that is held.
  case longPress
  /// Takes `drag` once the pointer has come that far.
  case drag(minimumDistance: CGFloat)
  /// Takes `hover`.
  case hover
  /// If false, clicks go to whatever lies behind.
  case hitTesting(Bool)
  /// Further children are the menu's items.
  case contextMenu
  case accessibilityLabel(String)
  case accessibilityIdentifier(String)
  case accessibilityDescription(String)
  case accessibilityHidden(Bool)
  /// A tooltip.
  case help(String)
}

extension Effect {
  package enum Filter: Equatable {
    case blur(radius: CGFloat)
    /// From 0 for grey, through 1 for no change.
    case saturation(Double)
    /// Each of red, green and blue is multiplied, and then added to.
    case levels(scale: Double, offset: Double)
  }

  package struct Transform: Equatable {
    package var offset: CGSize = .zero
    package var scale: CGSize = CGSize(width: 1, height: 1)
    package var degrees: Double = 0
    package var anchor: UnitPoint = .center
  }
}
