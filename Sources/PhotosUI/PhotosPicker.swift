@_exported import RoostViews

/// A button that lets the user choose pictures, from their files.
public struct PhotosPicker<Label: View>: View {
  private let selection: Selection
  private let filter: PHPickerFilter?
  private let label: Label

  @State private var isChoosing: Bool = false

  /// Creates a picker for one picture.
  public init(
    selection: Binding<PhotosPickerItem?>, matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: PhotosPickerItem.EncodingDisambiguationPolicy = .automatic,
    photoLibrary: PHPhotoLibrary = .shared(), @ViewBuilder label: () -> Label
  ) {
    (self.selection, self.filter, self.label) = (Selection(selection), filter, label())
  }

  /// Creates a picker for several.
  public init(
    selection: Binding<[PhotosPickerItem]>, maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default, matching filter: PHPickerFilter? = nil,
    preferredItemEncoding: PhotosPickerItem.EncodingDisambiguationPolicy = .automatic,
    photoLibrary: PHPhotoLibrary = .shared(), @ViewBuilder label: () -> Label
  ) {
    (self.selection, self.filter, self.label) = (Selection(selection, limit: maxSelectionCount), filter, label())
  }

  public var body: some View {
    Button(action: { isChoosing = true }, label: { label })
      .choosingPhotos(isPresented: $isChoosing, selection, filter: filter)
  }
}

extension PhotosPicker where Label == Text {
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<PhotosPickerItem?>, matching filter: PHPickerFilter? = nil,
    photoLibrary: PHPhotoLibrary = .shared()
  ) {
    self.init(selection: selection, matching: filter) { Text(titleKey) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<PhotosPickerItem?>, matching filter: PHPickerFilter? = nil,
    photoLibrary: PHPhotoLibrary = .shared()
  ) {
    self.init(selection: selection, matching: filter) { Text(title) }
  }

  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<[PhotosPickerItem]>, maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default, matching filter: PHPickerFilter? = nil,
    photoLibrary: PHPhotoLibrary = .shared()
  ) {
    self.init(selection: selection, maxSelectionCount: maxSelectionCount, matching: filter) { Text(titleKey) }
  }
}

extension View {
  /// Lets the user choose a picture while a flag is set.
  public func photosPicker(
    isPresented: Binding<Bool>, selection: Binding<PhotosPickerItem?>, matching filter: PHPickerFilter? = nil,
    photoLibrary: PHPhotoLibrary = .shared()
  ) -> some View {
    choosingPhotos(isPresented: isPresented, Selection(selection), filter: filter)
  }

  /// The same, for several.
  public func photosPicker(
    isPresented: Binding<Bool>, selection: Binding<[PhotosPickerItem]>, maxSelectionCount: Int? = nil,
    selectionBehavior: PhotosPickerSelectionBehavior = .default, matching filter: PHPickerFilter? = nil,
    photoLibrary: PHPhotoLibrary = .shared()
  ) -> some View {
    choosingPhotos(isPresented: isPresented, Selection(selection, limit: maxSelectionCount), filter: filter)
  }

  fileprivate func choosingPhotos(isPresented: Binding<Bool>, _ selection: Selection, filter: PHPickerFilter?)
    -> some View
  {
    fileImporter(
      isPresented: isPresented, allowedContentTypes: filter?.types ?? [.image, .movie],
      allowsMultipleSelection: selection.limit != 1
    ) { result in
      if case .success(let files) = result { selection.set(files.prefix(selection.limit).map(PhotosPickerItem.init)) }
    }
  }
}

private struct Selection {
  let limit: Int
  let set: ([PhotosPickerItem]) -> Void

  init(_ item: Binding<PhotosPickerItem?>) {
    (limit, set) = (1, { item.wrappedValue = $0.first })
  }

  init(_ items: Binding<[PhotosPickerItem]>, limit: Int?) {
    (self.limit, set) = (limit.flatMap { $0 > 0 ? $0 : nil } ?? .max, { items.wrappedValue = $0 })
  }
}
