import Foundation

/// Shows views without a display, for a test to read and use as a person would. An addition to Apple's API.
///
/// ```swift
/// let host = HeadlessHost(AuthorList().modelContainer(container))
/// try host.tap("Add Author")
/// try host.type("Jane Austen", into: "Name")
/// try host.tap("Save")
/// #expect(host.rows == ["Jane Austen"])
/// ```
///
/// It reads and reaches only what is in front: the topmost sheet or alert if there is one, and otherwise the top page
/// of each stack. A control is named by its text, its accessibility label or its accessibility identifier.
@MainActor public final class HeadlessHost {
  /// Says that a control is missing or takes no input, and what there is to see.
  public struct Failure: Error, CustomStringConvertible {
    /// The problem, and the texts that were in sight.
    public let description: String
  }

  let graph: Graph
  private let visibleRows: Int
  private var windows: [ObjectIdentifier: RowWindow] = [:]

  /// - Parameter visibleRows: How many rows of each list are in sight, and so are built.
  public init(_ view: some View, visibleRows: Int = 100) {
    self.visibleRows = visibleRows
    graph = Graph(view)
    settle()
  }

  /// Shows an app's window, with the containers and the environment that its scene sets up.
  public convenience init(app: some App, visibleRows: Int = 100) {
    self.init(app.rootView, visibleRows: visibleRows)
  }

  isolated deinit {
    graph.close()
  }

  /// The texts in sight, in reading order, with titles and the contents of fields, but not the items of menus.
  public var texts: [String] { front.texts }

  /// The title of the alert that is open, or else those of the pages in sight.
  public var titles: [String] { front.all.compactMap(\.title) }

  /// The rows in sight, without headers and footers, each as its texts joined by commas.
  public var rows: [String] { front.rows.map(\.line) }

  /// Those of ``rows`` that are selected.
  public var selectedRows: [String] { front.rows.filter(\.isSelected).map(\.line) }

  /// Whether a sheet or an alert is open.
  public var isPresenting: Bool {
    settle()
    return graph.window.children.count > 1
  }

  /// Lets tasks, autosaves and changes from elsewhere run until a condition holds.
  ///
  /// - Throws: ``Failure`` if it still does not hold after `timeout`.
  public func wait(timeout: Duration = .seconds(30), until condition: () throws -> Bool) async throws {
    let deadline: ContinuousClock.Instant = .now + timeout
    settle()
    while try !condition() {
      guard .now < deadline else { throw failure("The condition did not come to hold within \(timeout).") }
      try await Task.sleep(for: .milliseconds(5))
      settle()
    }
  }

  /// Scrolls the longest list in sight so that it begins at a row.
  public func scroll(toRow position: Int) throws {
    let lists: [Node] = front.all.map(\.node).filter { $0.rows != nil }
    guard let list = lists.max(by: { $0.rows?.count ?? 0 < $1.rows?.count ?? 0 }) else {
      throw failure("There is no list to scroll.")
    }
    windows[ObjectIdentifier(list)]?.start = position
    settle()
  }

  /// Gives the window a size. Below a width of 600, a split view shows one column at a time.
  public func resize(width: CGFloat, height: CGFloat) {
    graph.window.send(.resize(CGSize(width: width, height: height)))
  }

  /// Closes the window, as a user would.
  public func close() {
    graph.window.send(.dismiss)
  }

  var front: Sight {
    settle()
    return Sight(graph.window.children.last ?? graph.window) { self.windows[ObjectIdentifier($0)]?.rows ?? [] }
  }

  func failure(_ problem: String) -> Failure {
    Failure(description: "\(problem) In sight: \(texts).")
  }

  /// Updates, and builds the rows that are in sight, until that changes nothing more.
  private func settle() {
    var isSettled: Bool = false
    while !isSettled {
      graph.update()
      var gone: [ObjectIdentifier: RowWindow] = exchange(&windows, with: [:])
      var pending: [Node] = [graph.window]
      isSettled = true
      while let node = pending.popLast() {
        pending += node.children
        guard node.rows != nil else { continue }
        var window: RowWindow = gone.removeValue(forKey: ObjectIdentifier(node)) ?? RowWindow(list: node)
        if let row = node.scrollRequest.take()?.row { window.start = row }
        if window.refill(count: visibleRows) { isSettled = false }
        pending += window.rows.map(\.node)
        windows[ObjectIdentifier(node)] = window
      }
    }
    graph.update()
  }
}

/// The rows of a list that are in sight.
@MainActor private struct RowWindow {
  let list: Node
  var start: Int = 0
  var rows: [(position: Int, node: Node)] = []

  /// Returns whether they are other rows than before.
  mutating func refill(count: Int) -> Bool {
    guard let source = list.rows else { return false }
    let first: Int = max(min(start, source.count - count), 0)
    let old: [Node] = rows.map(\.node)
    rows = (first..<min(first + count, source.count)).map { ($0, source.row(at: $0)) }
    for row in old { source.release(row) }
    return !old.elementsEqual(rows.map(\.node), by: ===)
  }
}
