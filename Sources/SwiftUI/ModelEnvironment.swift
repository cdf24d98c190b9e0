import SwiftData

@_exported import class SwiftData.UndoManager

extension EnvironmentValues {
  private enum ContextKey: EnvironmentKey {
    static var defaultValue: ModelContext? { nil }
  }

  /// The context that queries fetch from, and that views make their changes in.
  ///
  /// Without a `modelContainer` or `modelContext` modifier further out, it can store nothing, and says so.
  public var modelContext: ModelContext {
    get { self[ContextKey.self] ?? .placeholder }
    set { self[ContextKey.self] = newValue }
  }

  /// The window's undo manager, which Ctrl+Z and Ctrl+Shift+Z go to.
  public var undoManager: UndoManager? {
    guard let window else { return nil }
    if window.undoer == nil { window.ownUndoer = UndoManager() }
    return window.undoer as? UndoManager
  }
}

extension View {
  /// Sets the context for the views within this one. Its undo manager, if it has one, becomes the window's.
  public func modelContext(_ modelContext: ModelContext) -> some View {
    changingEnvironment { environment in
      environment.modelContext = modelContext
      environment.window?.adopt(modelContext)
      environment.window?.isDeleted = { ($0 as? any PersistentModel).map { $0.isDeleted || $0.modelContext == nil } }
    }
  }

  /// Sets a container's main context for the views within this one.
  public func modelContainer(_ container: ModelContainer) -> some View {
    modelContext(container.mainContext)
  }

  /// Opens the default store for a model and all that it reaches, once, and sets its main context for the views within
  /// this one. If it cannot be opened, `onSetup` is told, and the reason is shown in place of the view.
  public func modelContainer(
    for modelType: any PersistentModel.Type, inMemory: Bool = false, isAutosaveEnabled: Bool = true,
    isUndoEnabled: Bool = false, onSetup: @escaping (Result<ModelContainer, any Error>) -> Void = { _ in }
  ) -> some View {
    modelContainer(
      for: [modelType], inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled, isUndoEnabled: isUndoEnabled,
      onSetup: onSetup)
  }

  /// The same, for several models.
  public func modelContainer(
    for modelTypes: [any PersistentModel.Type], inMemory: Bool = false, isAutosaveEnabled: Bool = true,
    isUndoEnabled: Bool = false, onSetup: @escaping (Result<ModelContainer, any Error>) -> Void = { _ in }
  ) -> some View {
    let setup = ContainerSetup(
      types: modelTypes, isInMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled, isUndoEnabled: isUndoEnabled,
      onSetup: onSetup)
    return ContainerOwner(content: self, setup: setup)
  }
}

extension Scene {
  /// Sets the context for the scene's views.
  public func modelContext(_ modelContext: ModelContext) -> some Scene {
    changingView { $0.modelContext(modelContext) }
  }

  /// Sets a container's main context for the scene's views.
  public func modelContainer(_ container: ModelContainer) -> some Scene {
    changingView { $0.modelContainer(container) }
  }

  /// Opens the default store for a model and all that it reaches, and sets its main context for the scene's views.
  public func modelContainer(
    for modelType: any PersistentModel.Type, inMemory: Bool = false, isAutosaveEnabled: Bool = true,
    isUndoEnabled: Bool = false, onSetup: @escaping (Result<ModelContainer, any Error>) -> Void = { _ in }
  ) -> some Scene {
    modelContainer(
      for: [modelType], inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled, isUndoEnabled: isUndoEnabled,
      onSetup: onSetup)
  }

  /// The same, for several models.
  public func modelContainer(
    for modelTypes: [any PersistentModel.Type], inMemory: Bool = false, isAutosaveEnabled: Bool = true,
    isUndoEnabled: Bool = false, onSetup: @escaping (Result<ModelContainer, any Error>) -> Void = { _ in }
  ) -> some Scene {
    changingView {
      $0.modelContainer(
        for: modelTypes, inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled, isUndoEnabled: isUndoEnabled,
        onSetup: onSetup)
    }
  }
}

extension ModelContext: UndoSource {
  package var undoer: (any Undoer)? { undoManager }
}

extension UndoManager: Undoer {
  package func undoIfPossible() {
    if canUndo { undo() }
  }

  package func redoIfPossible() {
    if canRedo { redo() }
  }
}
