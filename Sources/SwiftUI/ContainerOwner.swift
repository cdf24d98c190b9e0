import SwiftData

/// The arguments of a `modelContainer(for:)` modifier.
struct ContainerSetup {
  let types: [any PersistentModel.Type]
  let isInMemory: Bool
  let isAutosaveEnabled: Bool
  let isUndoEnabled: Bool
  let onSetup: (Result<ModelContainer, any Error>) -> Void

  @MainActor fileprivate func open(undoManager: @autoclosure () -> UndoManager?) -> Result<ModelContainer, any Error> {
    let result = Result<ModelContainer, any Error> {
      try ModelContainer(for: Schema(types), configurations: ModelConfiguration(isStoredInMemoryOnly: isInMemory))
    }
    switch result {
    case .success(let container):
      container.mainContext.autosaveEnabled = isAutosaveEnabled
      if isUndoEnabled { container.mainContext.undoManager = undoManager() }
    case .failure(let error): log("The store cannot be opened. \(error)")
    }
    onSetup(result)
    return result
  }
}

/// Opens a container when it is first shown, and keeps it.
struct ContainerOwner<Content: View>: View {
  /// Opens in `update`, where what `onSetup` reads does not count as read by a body.
  private struct Opener: DynamicProperty {
    final class Outcome {
      var result: Result<ModelContainer, any Error>?
    }

    nonisolated(unsafe) let setup: ContainerSetup
    @State var outcome: Outcome = Outcome()
    @Environment(\.undoManager) var undoManager: UndoManager?

    func update() {
      guard outcome.result == nil else { return }
      nonisolated(unsafe) let opener: Opener = self
      MainActor.assumeIsolated { opener.outcome.result = opener.setup.open(undoManager: opener.undoManager) }
    }
  }

  private let content: Content
  private let opener: Opener

  init(content: Content, setup: ContainerSetup) {
    self.content = content
    opener = Opener(setup: setup)
  }

  var body: some View {
    switch opener.outcome.result {
    case .success(let container): content.modelContainer(container)
    case .failure(let error):
      // Views over no store would take edits only to lose them.
      ContentUnavailableView(
        "The Store Cannot Be Opened", systemImage: "exclamationmark.triangle",
        description: Text(error.localizedDescription))
    case nil: EmptyView()
    }
  }
}

extension ModelContext {
  /// What views get if they were given no context. It knows no models, so that each use of it is an error.
  nonisolated(unsafe) static let placeholder: ModelContext = {
    let advice: String = "A view has no model context. Add a modelContainer modifier to it, or to its scene."
    log(advice)
    let configuration = ModelConfiguration(isStoredInMemoryOnly: true)
    guard let container = try? ModelContainer(for: Schema([]), configurations: configuration) else {
      preconditionFailure(advice)
    }
    return ModelContext(container)
  }()
}
