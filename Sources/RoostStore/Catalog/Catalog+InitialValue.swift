import Foundation

extension Catalog {
  /// A default that a build can give an attribute which it does not declare.
  package struct InitialValue: Codable, Equatable, Sendable {
    package enum Kind: String, Codable, Sendable {
      case constant, uuid, uuidString, now
    }

    /// A larger constant would slow every opening, which reads the catalog.
    private static let longestConstant: Int = 4_096

    package let kind: Kind
    package var json: String?

    /// Tells what kind of default it is by evaluating it twice. Nil if it is none of these, or is nil itself.
    package init?(evaluating make: () throws -> CodedValue?) {
      let start = Date()
      guard let first = try? make(), let second = try? make() else { return nil }
      switch (first, second) {
      case (.date(let one), .date(let other)) where [one, other].allSatisfy((start...max(start, Date())).contains):
        kind = .now
      case (.uuid(let one), .uuid(let other)) where one != other:
        kind = .uuid
      case (.string(let one), .string(let other))
      where one != other && [one, other].allSatisfy { UUID(uuidString: $0)?.uuidString == $0 }:
        kind = .uuidString
      default:
        // A set's order differs from one value to the next.
        let text: String = first.json
        guard text.utf8.count <= Self.longestConstant, text.utf8.sorted() == second.json.utf8.sorted() else {
          return nil
        }
        (kind, json) = (.constant, text)
      }
    }

    /// Gives the default for one row each time that it is called.
    package func maker(for columns: [Column]) throws -> () -> CodedValue {
      switch kind {
      case .uuid: return { .uuid(UUID()) }
      case .uuidString: return { .string(UUID().uuidString) }
      case .now: return { .date(Date()) }
      case .constant:
        var text: String = json ?? ""
        let constant: CodedValue = columns.typing(try text.withUTF8 { try CodedValue(json: $0) })
        return { constant }
      }
    }
  }
}
