import PhotosUI
import SwiftUI
import Testing
import UniformTypeIdentifiers

@MainActor @Suite struct FileTests {
  struct Note: FileDocument {
    static let readableContentTypes = [UTType.commaSeparatedText]
    var text: String?

    init(text: String?) { self.text = text }

    init(configuration: ReadConfiguration) {
      text = configuration.file.regularFileContents.map { String(decoding: $0, as: UTF8.self) }
    }

    func fileWrapper(configuration: WriteConfiguration) throws -> FileWrapper {
      guard let text else { throw CancellationError() }
      return FileWrapper(regularFileWithContents: Data(text.utf8))
    }
  }

  struct Exporter: View {
    let note: Note
    var name = "Notes"
    @State private var isOpen = true
    @State private var outcome = ""

    var body: some View {
      Text(outcome).fileExporter(
        isPresented: $isOpen, document: note, contentType: .commaSeparatedText, defaultFilename: name
      ) {
        outcome = (try? $0.get().lastPathComponent) ?? "failed"
      }
    }
  }

  private let folder = Folder()

  @Test(arguments: ["new", nil]) func anExportReplacesAFileWholeOrNotAtAll(text: String?) throws {
    let file = try folder.write("old", to: "notes.csv")
    let host = HeadlessHost(Exporter(note: Note(text: text)))
    try host.choose(files: [file])
    #expect(host.texts == [text == nil ? "failed" : "notes.csv"])
    #expect(try String(contentsOf: file, encoding: .utf8) == text ?? "old")
  }

  @Test(arguments: [("a/../b", "a-..-b.csv"), ("v1.2", "v1.2.csv"), ("list.CSV", "list.CSV")])
  func theNameThatIsOfferedHasItsEndingAndNoFolder(given: String, offered: String) {
    let host = HeadlessHost(Exporter(note: Note(text: ""), name: given))
    #expect(host.texts == [offered])
  }

  @Test func anImportThatIsCancelledOnlyCloses() throws {
    struct Importer: View {
      @State private var isOpen = false
      @State private var names = ["none"]

      var body: some View {
        Button(names.joined(separator: " ")) { isOpen = true }
          .fileImporter(isPresented: $isOpen, allowedContentTypes: [.json], allowsMultipleSelection: true) {
            names = (try? $0.get().map(\.lastPathComponent)) ?? []
          }
      }
    }
    let host = HeadlessHost(Importer())
    try host.tap("none")
    try host.dismiss()
    try host.tap("none")
    try host.choose(files: [URL(filePath: "/a.json"), URL(filePath: "/b.json")])
    #expect(host.texts == ["a.json b.json"])
    #expect(throws: HeadlessHost.Failure.self) { try host.choose(files: []) }
  }

  @Test func aPhotosPickerGivesTheFilesData() async throws {
    struct Album: View {
      @State private var items: [PhotosPickerItem] = []
      @State private var content = ""

      var body: some View {
        PhotosPicker("Add \(content)", selection: $items, maxSelectionCount: 2, matching: .images).task(id: items) {
          [items] in
          for item in items {
            content += String(decoding: (try? await item.loadTransferable(type: Data.self)) ?? Data(), as: UTF8.self)
          }
        }
      }
    }
    let host = HeadlessHost(Album())
    try host.tap("Add ")
    try host.choose(files: ["a", "b", "c"].map { try folder.write($0, to: "\($0).png") })
    try await host.wait { host.texts == ["Add ab"] }
  }

  @Test func typesKnowTheirEndingsAndTheirKin() {
    #expect(
      UTType(filenameExtension: "JPG") == .jpeg && UTType.jpeg.conforms(to: .image) && !UTType.image.conforms(to: .jpeg)
    )
    #expect(UTType.image.allEndings?.contains("png") == true && UTType.json.allEndings == ["json"])
    #expect(UTType.data.allEndings == nil && UTType(exportedAs: "org.example.shelf").allEndings == nil)
    #expect(UTType(filenameExtension: "shelf")?.allEndings == ["shelf"])
  }
}
