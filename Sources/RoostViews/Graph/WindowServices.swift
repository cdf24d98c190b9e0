/// What the views of one window share.
package final class WindowServices: Sendable {
  private struct WeakSource {
    weak var source: (any UndoSource)?
  }

  package let inbox: Inbox = Inbox()
  /// Stands in while no source has an undo manager.
  package nonisolated(unsafe) var ownUndoer: (any Undoer)?
  /// Whether a row's element has been deleted. Nil for one that does not know, as any but a model.
  package nonisolated(unsafe) var isDeleted: (Any) -> Bool? = { _ in nil }
  private nonisolated(unsafe) var undoSources: [WeakSource] = []

  /// What the window's undo and redo commands go to. Sources are asked each time, as an app may set a manager late.
  package var undoer: (any Undoer)? {
    undoSources.reversed().lazy.compactMap { $0.source?.undoer }.first ?? ownUndoer
  }

  /// Prefers a source's undo manager to those of earlier ones, for as long as the source lives.
  package func adopt(_ source: any UndoSource) {
    undoSources.removeAll { $0.source == nil || $0.source === source }
    undoSources.append(WeakSource(source: source))
  }
}

/// An undo manager, which Foundation lacks on Linux.
package protocol Undoer: AnyObject {
  func undoIfPossible()
  func redoIfPossible()
}

/// Something that may have an undo manager.
package protocol UndoSource: AnyObject {
  var undoer: (any Undoer)? { get }
}
