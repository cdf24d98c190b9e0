import RoostStore

/// A `SELECT` with models, key paths and values interpolated into it. An addition to Apple's API.
///
/// ```swift
/// let sql: FetchSQL = "SELECT \(\Book.title) FROM \(Book.self) WHERE \(\Book.pages) > \(least)"
/// ```
///
/// Only a literal can be SQL. Whatever is interpolated is a name that Roost gives, or a value that is bound.
public struct FetchSQL: ExpressibleByStringInterpolation {
  enum Part {
    case text(String)
    case model(any PersistentModel.Type)
    case keyPath(AnyKeyPath, root: any PersistentModel.Type)
    case value(Any, type: Any.Type)
  }

  /// Gathers the parts of a literal.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var parts: [Part] = []

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: StaticString) {
      parts.append(.text(literal.description))
    }

    /// The rows of a model and its subclasses. Give them another name with `AS`.
    public mutating func appendInterpolation(_ model: (some PersistentModel).Type) {
      parts.append(.model(model))
    }

    /// The column of an attribute or of a struct's member, or the key of a to-one's target or of `persistentModelID`.
    ///
    /// After a name and a dot it is the column of that table. A to-many is a table with the columns `owner`, `member` and
    /// `position`.
    public mutating func appendInterpolation<Model: PersistentModel, Value>(_ keyPath: KeyPath<Model, Value>) {
      parts.append(.keyPath(keyPath, root: Model.self))
    }

    /// A value as its column would hold it. An array or a set is a list for `IN`, and an identifier is its row's key.
    @_disfavoredOverload public mutating func appendInterpolation<Value: Encodable>(_ value: Value) {
      parts.append(.value(value, type: Value.self))
    }

    /// The same, or null.
    @_disfavoredOverload public mutating func appendInterpolation<Value: Encodable>(_ value: Value?) {
      parts.append(.value(value as Any, type: Value.self))
    }

    /// The same as for an array.
    public mutating func appendInterpolation(_ values: ArraySlice<some Encodable>) {
      appendInterpolation(Array(values))
    }

    /// The same as for a string.
    public mutating func appendInterpolation(_ text: Substring) {
      parts.append(.value(String(text), type: String.self))
    }

    /// The key of a model's row, or null.
    public mutating func appendInterpolation(_ model: (some PersistentModel)?) {
      appendInterpolation(model?.persistentModelID)
    }

    /// The keys of some models, as a list for `IN`.
    public mutating func appendInterpolation(_ models: [some PersistentModel]) {
      appendInterpolation(models.map(\.persistentModelID))
    }

    /// Another piece of SQL, with its own names and values. The label keeps a string literal from passing for one.
    public mutating func appendInterpolation(sql: FetchSQL) {
      parts += sql.parts
    }
  }

  let parts: [Part]

  public init(stringLiteral text: StaticString) {
    parts = [.text(text.description)]
  }

  public init(stringInterpolation: StringInterpolation) {
    parts = stringInterpolation.parts
  }
}
