extension Catalog {
  package struct Attribute: Codable, Equatable, Sendable {
    private enum CodingKeys: String, CodingKey {
      case id, name, originalName, isOptional, isExternal, isPreserved, isRetired, columns, retiredColumns
      case derivedColumns = "orderColumns"
      case form, fullForm, caseNumbers, formerIDs, initialValue, hasOtherSpellings
    }

    package var id: Int = 0
    package var name: String
    package var originalName: String?
    package var isOptional: Bool
    /// Left out of fetches, and loaded when read.
    package var isExternal: Bool = false
    /// Copied into history when its row is deleted.
    package var isPreserved: Bool = false
    package var isRetired: Bool = false
    /// The columns that hold the value, in the order in which they are read and written.
    package var columns: [Column]
    /// Columns of struct members that the type no longer has.
    package var retiredColumns: [Column] = []
    /// For each indexed string among `columns`, a column with its natural-sort key, and for each searched one its words.
    /// Either also has the text that those were made from.
    package var derivedColumns: [Column] = []
    /// The type without its `Optional`. Nil if the columns say all of it.
    package var form: ValueForm?
    /// The same with the members that the type no longer has, if they are inside JSON. Nil if there are none.
    package var fullForm: ValueForm?
    /// See ``CodedShape/caseNumbers``. It is no part of the shape, since a case can be renamed freely.
    package var caseNumbers: [String: Int64]?
    /// The numbers under which history has the attributes of other classes that have become this one.
    package var formerIDs: [Int]?
    /// The default, if any build can give it.
    package var initialValue: InitialValue?
    /// Set if some stored value spells an enum's case in a way that the enum still reads, and no longer writes.
    package var hasOtherSpellings: Bool?

    package init(name: String, originalName: String? = nil, isOptional: Bool, columns: [Column]) {
      self.name = name
      self.originalName = originalName
      self.isOptional = isOptional
      self.columns = columns
    }

    package var allColumns: [Column] { columns + retiredColumns + derivedColumns }

    func derivedColumn(_ role: Column.Role, of column: Column) -> Column? {
      derivedColumns.first { $0.role == role && $0.path == column.path }
    }

    package var valueForm: ValueForm { form ?? ValueForm(columns[0].type) }

    /// All that stored values may hold.
    var storedForm: ValueForm { fullForm ?? valueForm }

    var hasJSONValues: Bool { columns.contains { $0.role == .value && $0.type == .json } }

    /// The columns, retired or not, that hold the same as `others`. Nil unless each has one.
    func twins(of others: [Column]) -> [Column]? {
      let twins: [Column] = others.compactMap { other in
        columns.first(where: other.isTwin) ?? retiredColumns.first(where: other.isTwin)
      }
      return twins.count == others.count ? twins : nil
    }

    /// A scalar that `declared` keeps as another type. A member's JSON is no clash, since decoding decides whether it fits.
    func changedColumn(in declared: Attribute) -> (old: Column, new: Column)? {
      for old in columns where old.role == .value && old.type != .json {
        guard let index = declared.columnIndex(at: old.path) else {
          if old.path.isEmpty { return (old, declared.columns[0]) }
          continue
        }
        let new: Column = declared.columns[index]
        if new.type != old.type, new.type != .json || old.path.isEmpty { return (old, new) }
      }
      guard let index = declared.columnIndex(at: []), declared.columns[index].type != .json,
        !columns.contains(where: { $0.path.isEmpty && $0.type != .json })
      else { return nil }
      return (columns[0], declared.columns[index])
    }

    /// The place in `columns` of the scalar at `path`.
    package func columnIndex(at path: [String]) -> Int? {
      columns.firstIndex { $0.role == .value && $0.path == path }
    }
  }

  package struct Column: Codable, Hashable, Sendable {
    package enum Role: String, Codable, Sendable {
      /// The attribute itself, or the struct member at `path`.
      case value
      /// JSON for whatever the value columns do not hold exactly. A struct's is never null unless the struct is nil.
      case remainder
      /// The natural-sort key of the string at `path`.
      case order
      /// The ``SearchWords`` of the string at `path`.
      case words
      /// The string at `path` as it was when those two were made. SQL can change a string, and cannot compute them.
      case source
    }

    package var name: String = ""
    package var role: Role
    package var path: [String]
    package var type: ScalarType
    /// Whether a struct member may be nil.
    package var isOptional: Bool

    package init(_ role: Role, path: [String] = [], type: ScalarType, isOptional: Bool = false) {
      self.role = role
      self.path = path
      self.type = type
      self.isOptional = isOptional
    }

    package static let remainder: Column = Column(.remainder, type: .json)

    func isTwin(of other: Column) -> Bool { role == other.role && type == other.type && path == other.path }
  }
}
