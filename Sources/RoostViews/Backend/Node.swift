import Foundation

/// One widget in the retained tree that views resolve to. A backend draws this tree and reports what the user does.
///
/// A node lives as long as the identity of the view that made it, and never changes its kind of widget.
@MainActor package final class Node {
  /// What a backend has to bring up to date. Changes are delivered once the whole tree is consistent.
  package enum Change: Equatable {
    /// `widget`, `isEnabled` or `tint`.
    case widget
    case children
    /// A list's rows. Its `rows` already reflect this splice, and none that is still to come.
    case rows(Splice)
    /// There is a `scrollRequest`.
    case scroll
  }

  /// What the user did. Each kind of ``Widget`` names the events that it takes.
  package enum Event: Equatable {
    case activate
    case setText(String)
    case submit
    case setFocus(Bool)
    case setOn(Bool)
    case setDate(Date)
    case setNumber(Double)
    case setColor(Paint)
    case chooseFiles([URL])
    case drag(from: CGPoint, by: CGSize, isOver: Bool)
    case hover(Bool)
    /// The desktop's appearance.
    case setScheme(ColorScheme)
    case step(Int)
    case choose(Int)
    case select(IndexSet)
    case delete
    case move(by: Int)
    case resize(CGSize)
    case dismiss
    case undo
    case redo
  }

  package internal(set) var widget: Widget
  package internal(set) var children: [Node] = []
  package internal(set) var isEnabled: Bool = true
  /// The colour of a control, in place of the theme's.
  package internal(set) var tint: Paint?
  /// For a backend to take, and carry out.
  package var scrollRequest: ScrollRequest?
  /// The rows of a list, which has no children.
  package internal(set) weak var rows: (any ListRows)?
  /// For a backend to set.
  package var observer: ((Change) -> Void)?
  /// Keeps a backend's counterpart alive, which should refer to the node weakly.
  package var peer: AnyObject?

  var receive: ((Event) -> Void)?
  var undelivered: [Change] = []

  init(_ widget: Widget) {
    self.widget = widget
  }

  /// Acts on an event, and brings the tree up to date before returning. Sent by an observer, it waits its turn.
  ///
  /// A control that refuses a new value reports ``Change/widget``, so that a backend puts the old one back.
  package func send(_ event: Event) {
    receive?(event)
  }

  /// The texts of the node and its descendants as one line, for titles and accessible names.
  package var plainText: String {
    if case .text(let text) = widget { return text.string }
    if case .effect(.accessibilityLabel(let label)) = widget { return label }
    return children.map(\.plainText).filter { !$0.isEmpty }.joined(separator: " ")
  }
}

/// Asks for a node, or for a row of a list, to be brought into sight.
package struct ScrollRequest {
  package let row: Int?
  /// Nil to scroll as little as possible.
  package let anchor: UnitPoint?
}

/// The replacement of some consecutive rows.
package struct Splice: Equatable {
  package var position: Int
  package var removed: Int
  package var added: Int
}

/// The rows of a list, headers and footers included, which are built when they are asked for.
@MainActor package protocol ListRows: AnyObject {
  var count: Int { get }

  /// Builds a ``Widget/row(_:)``, or returns the node that the row already has. Balance it with ``release(_:)``.
  func row(at position: Int) -> Node
  /// Says that a row is out of sight. It keeps its node if it is asked for again before the next update.
  func release(_ row: Node)
}
