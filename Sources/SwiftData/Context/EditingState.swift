import Foundation

/// Tells a context's changes from those of others.
public struct EditingState: Identifiable, Sendable {
  /// Differs from context to context.
  public let id: UUID
  /// The context's ``ModelContext/author``.
  public var author: String?
}

extension ModelContext {
  /// The context's identity and author.
  public var editingState: EditingState {
    get { EditingState(id: session.editingID, author: author) }
    set { (session.editingID, author) = (newValue.id, newValue.author) }
  }
}
