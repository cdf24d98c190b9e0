import RoostStore

extension StoreError {
  /// Bytes that are not what they should be. Whoever knows their column makes an ``unconvertible(_:of:_:)`` of it.
  static func malformed(_ cause: String) -> StoreError {
    StoreError(.undecodable, cause, remedy: "")
  }

  /// - Parameter part: Names a table or a column, as the subject of a sentence.
  static func unconvertible(_ part: String, of path: String, _ cause: String) -> StoreError {
    StoreError(
      .undecodable, "\(part) of Apple's store at \(path) cannot be read. \(cause)",
      remedy: "The file is unchanged. Declare the models as they were when it was written, or correct a copy of it.")
  }

  /// Runs `body`, and blames what it cannot decode on a part of the file.
  static func blaming<Result>(
    _ part: @autoclosure () -> String, of path: String, _ body: () throws -> Result
  ) throws -> Result {
    do {
      return try body()
    } catch let error as StoreError where [.undecodable, .unencodable, .tooLarge].contains(error.kind) {
      throw unconvertible(part(), of: path, error.cause)
    }
  }
}
