import Foundation

/// Tells a context's changes from those of others.
public struct EditingState: Identifiable, Sendable {
  /// Differs from context to context.
  public let id: UUID
  /// The context's ``ModelContext/author``.
  public var author: String?

  init(id: UUID = UUID(), author: String?) {
    self.id = id
    self.author = author
  }
}

extension ModelContext {
  /// The context's identity and author, which a custom store gets with each request.
  public var editingState: EditingState {
    get { session.editingState }
    set {
      let isAnother: Bool = newValue.id != session.settings.editingID
      if isAnother { session.tellCustomStores { $0.invalidateState(for: $1) } }
      (session.settings.editingID, author) = (newValue.id, newValue.author)
      if isAnother { session.tellCustomStores { $0.initializeState(for: $1) } }
    }
  }
}

extension Session {
  var editingState: EditingState { EditingState(id: settings.editingID, author: settings.author) }
}
