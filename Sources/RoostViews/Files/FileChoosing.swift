import Foundation

extension View {
  /// Lets the user choose files while a flag is set.
  public func fileImporter(
    isPresented: Binding<Bool>, allowedContentTypes: [UTType], allowsMultipleSelection: Bool,
    onCompletion: @escaping (Result<[URL], any Error>) -> Void, onCancellation: @escaping () -> Void = {}
  ) -> some View {
    let endings: [[String]?] = allowedContentTypes.filter { $0 != .folder }.map(\.allEndings)
    let chooser = Widget.FileChooser(
      purpose: allowedContentTypes == [.folder] ? .openFolder : allowsMultipleSelection ? .openSeveral : .open,
      endings: endings.isEmpty || endings.contains(nil) ? nil : endings.flatMap { $0 ?? [] })
    return presenting(
      FileChooser(isPresented: isPresented, chooser: chooser) {
        $0.isEmpty ? onCancellation() : onCompletion(.success($0))
      })
  }

  /// The same, for one file.
  public func fileImporter(
    isPresented: Binding<Bool>, allowedContentTypes: [UTType], onCompletion: @escaping (Result<URL, any Error>) -> Void
  ) -> some View {
    fileImporter(isPresented: isPresented, allowedContentTypes: allowedContentTypes, allowsMultipleSelection: false) {
      onCompletion($0.map { $0[0] })
    }
  }

  /// Lets the user choose where to write a document while a flag is set. A file that is there is replaced whole, or not at all.
  public func fileExporter(
    isPresented: Binding<Bool>, document: (some FileDocument)?, contentType: UTType, defaultFilename: String? = nil,
    onCompletion: @escaping (Result<URL, any Error>) -> Void
  ) -> some View {
    // The name is often made of the user's text, and must not lead to another folder.
    var name: String = (defaultFilename ?? "Untitled").replacing("/", with: "-")
    if let ending = contentType.preferredFilenameExtension,
      contentType.allEndings?.contains(URL(filePath: name).pathExtension.lowercased()) != true
    {
      name += "." + ending
    }
    let isShown = Binding<Bool>(
      get: { isPresented.wrappedValue && document != nil }, set: { isPresented.wrappedValue = $0 })
    return presenting(
      FileChooser(isPresented: isShown, chooser: Widget.FileChooser(purpose: .save(name: name))) { files in
        guard let document, let file = files.first else { return }
        onCompletion(Result { try document.write(to: file, as: contentType) }.map { file })
      })
  }
}

private struct FileChooser: View {
  @Binding var isPresented: Bool
  let chooser: Widget.FileChooser
  /// Takes no files if the user has cancelled.
  let finish: ([URL]) -> Void

  var body: some View {
    Presenter(
      isWanted: isPresented,
      content: NodeView(.fileChooser(chooser)) { event in
        isPresented = false
        if case .chooseFiles(let files) = event { finish(files) } else { finish([]) }
      })
  }
}
