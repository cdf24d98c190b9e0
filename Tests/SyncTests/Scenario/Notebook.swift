#if Sync && SyncServer
  import Foundation
  import SwiftData

  /// Models with each kind of link and of rule. `born` names a model on every device.
  enum Notebook {
    static var schema: Schema {
      Schema([Folder.self, Note.self, Sketch.self, Shelf.self, Tag.self, Cover.self, Binder.self, Bookmark.self])
    }

    static var kin: AnyKeyPath { \Note.kin }
    static var twin: AnyKeyPath { \Note.twin }

    @Model final class Folder {
      @Attribute(.unique) var name: String
      var title = 0
      @Relationship(deleteRule: .cascade, inverse: \Note.folder) var notes: [Note] = []
      @Relationship(deleteRule: .cascade, inverse: \Bookmark.folder) var bookmarks: [Bookmark] = []

      init(_ name: String, title: Int = 0) {
        self.name = name
        self.title = title
      }
    }

    @Model class Note {
      var born: Int
      var title: Int
      var text = ""
      var folder: Folder
      var shelf: Shelf?
      @Relationship(inverse: \Tag.notes) var tags: [Tag] = []
      @Relationship(deleteRule: .cascade, inverse: \Cover.note) var cover: Cover?
      @Relationship(inverse: Notebook.kin) var kin: [Note] = []
      @Relationship(inverse: Notebook.twin) var twin: Note?

      init(_ born: Int, in folder: Folder) {
        self.born = born
        self.title = born
        self.folder = folder
      }
    }

    @Model final class Sketch: Note {
      @Attribute(.externalStorage) var picture: Data?
    }

    @Model final class Shelf {
      var born: Int
      @Relationship(deleteRule: .deny, maximumModelCount: 2, inverse: \Note.shelf) var notes: [Note] = []

      init(_ born: Int) { self.born = born }
    }

    @Model final class Tag {
      @Attribute(.unique) var name: String
      var title = 0
      var notes: [Note] = []

      init(_ name: String, title: Int = 0) {
        self.name = name
        self.title = title
      }
    }

    @Model final class Cover {
      var born: Int
      var note: Note?

      init(_ born: Int) { self.born = born }
    }

    @Model final class Binder {
      var born: Int
      @Relationship(minimumModelCount: 1, maximumModelCount: 3) var tags: [Tag] = []

      init(_ born: Int) { self.born = born }
    }

    @Model final class Bookmark {
      #Unique<Bookmark>([\.folder, \.slot])
      var folder: Folder?
      var slot: Int
      var title = 0

      init(slot: Int, title: Int = 0) {
        self.slot = slot
        self.title = title
      }
    }

    /// A store that has had these keeps the column of the one-to-one in its notes, and any other in its covers.
    enum Earlier {
      @Model final class Note {
        var cover: Cover?

        init() {}
      }

      @Model final class Cover {
        init() {}
      }
    }

    /// Every value and link, with each list in its order.
    static func content(of context: ModelContext) throws -> [String] {
      var lines = try context.all(Folder.self).map {
        "folder \($0.name) \($0.title) \($0.notes.map(\.born)) \($0.bookmarks.map(\.slot))"
      }
      lines += try context.all(Note.self).map {
        """
        \(type(of: $0)) \($0.born) \($0.title) \($0.text) in \($0.folder.name) on \($0.shelf?.born ?? 0) \($0.tags.map(\.name)) \
        cover \($0.cover?.born ?? 0) kin \($0.kin.map(\.born)) twin \($0.twin?.born ?? 0)
        """
      }
      lines += try context.all(Shelf.self).map { "shelf \($0.born) \($0.notes.map(\.born))" }
      lines += try context.all(Tag.self).map { "tag \($0.name) \($0.title) \($0.notes.map(\.born))" }
      lines += try context.all(Cover.self).map { "cover \($0.born) \($0.note?.born ?? 0)" }
      lines += try context.all(Binder.self).map { "binder \($0.born) \($0.tags.map(\.name))" }
      lines += try context.all(Bookmark.self).map { "bookmark \($0.folder?.name ?? "") \($0.slot) \($0.title)" }
      return lines.sorted()
    }
  }
#endif
