/// Where in a value an encoder or a decoder is. It bounds the recursion, and remembers where a failure began.
///
/// The errors of `Codable` travel unchanged through the user's code, which may catch them. Only at the top do they
/// become a ``StoreError``, without their own text, which can quote values.
struct CodingPlace {
  /// A position in an array, or the key of a superclass.
  enum Key: CodingKey {
    case index(Int)
    case superclass

    init?(stringValue: String) { nil }
    init?(intValue: Int) { self = .index(intValue) }
    var intValue: Int? { if case .index(let index) = self { index } else { nil } }
    var stringValue: String { intValue.map { "Index \($0)" } ?? "super" }
  }

  private indirect enum Path {
    case root
    case member(any CodingKey, of: Path)
  }

  private final class Log {
    var failure: (path: Path, type: Any.Type)?
  }

  static let tooDeep: StoreError = StoreError(
    .tooLarge, "A value is nested more than \(Limits.nesting) levels deep, or contains itself.",
    remedy: "Flatten the value, or make its parts models with relationships.")

  private let log: Log = Log()
  private var path: Path = .root
  /// The arrays and objects around this place.
  private var depth: Int = 0
  /// Also counts optionals and wrappers, which recurse without nesting.
  private var steps: Int = 0

  var codingPath: [any CodingKey] { Self.keys(of: path) }

  /// The place of a member or, without a key, of a wrapped value.
  func entering(_ key: (some CodingKey)?) -> CodingPlace {
    var place: CodingPlace = self
    place.steps += 1
    if let key {
      place.path = .member(key, of: path)
      place.depth += 1
    }
    return place
  }

  /// Throws if an array or an object here would be one too many.
  func checkRoomForContainer() throws {
    guard depth < Limits.nesting else { throw Self.tooDeep }
  }

  /// Runs the coding of a `type` here. The innermost failure that nobody recovers from is the one reported.
  func coding<Result>(_ type: Any.Type, _ body: () throws -> Result) throws -> Result {
    guard depth <= Limits.nesting, steps <= 4 * Limits.nesting else { throw Self.tooDeep }
    log.failure = nil
    do {
      let result: Result = try body()
      log.failure = nil
      return result
    } catch {
      if log.failure == nil { log.failure = (path, type) }
      throw error
    }
  }

  /// Notes that the `type` wanted here is not to be had, and gives the error to throw.
  func failing(_ type: Any.Type, with error: DecodingError) -> DecodingError {
    log.failure = (path, type)
    return error
  }

  func context(expecting type: Any.Type) -> DecodingError.Context {
    DecodingError.Context(codingPath: codingPath, debugDescription: "Expected \(type).")
  }

  /// What the caller sees when coding a whole `type` has thrown.
  func report(_ error: any Error, as kind: StoreError.Kind, of type: Any.Type) -> StoreError {
    if let error = error as? StoreError, error.kind == .tooLarge { return error }
    let failure: (path: Path, type: Any.Type) = log.failure ?? (.root, type)
    let location: String = "\(type)" + Self.keys(of: failure.path).map(Self.publicName).joined()
    if error is AmbiguousNil {
      return StoreError(
        kind, "The \(failure.type) at \(location) is .some(nil), which would read back as nil.",
        remedy: "Use an enum for the two kinds of nothing, or make the value a struct's member.")
    }
    return kind == .unencodable
      ? StoreError(
        kind, "The \(failure.type) at \(location) cannot be encoded (\(Swift.type(of: error))).",
        remedy: "Change the value, or the type's encode(to:).")
      : StoreError(
        kind, "What is stored at \(location) cannot be decoded as \(failure.type) (\(Self.reason(for: error))).",
        remedy: "Let the type's init(from:) accept what is stored, or convert it in a migration.")
  }

  private static func reason(for error: any Error) -> String {
    switch error as? DecodingError {
    case .keyNotFound?, .valueNotFound?: "it is missing"
    case .typeMismatch?: "it is of another type"
    case .dataCorrupted?: "the type refuses it"
    default: "\(type(of: error))"
    }
  }

  private static func keys(of path: Path) -> [any CodingKey] {
    guard case .member(let key, let parent) = path else { return [] }
    return keys(of: parent) + [key]
  }

  /// Only a plain enum case is sure to come from the program. Any other key may be data, as a dictionary's is.
  private static func publicName(of key: any CodingKey) -> String {
    if let key = key as? Key { return key.intValue.map { "[\($0)]" } ?? ".super" }
    let mirror = Mirror(reflecting: key)
    return mirror.displayStyle == .enum && mirror.children.isEmpty ? ".\(key.stringValue)" : "[key]"
  }
}
