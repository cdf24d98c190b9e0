import SwiftSyntax
import SwiftSyntaxBuilder

extension DeclGroupSyntax {
  /// An extension that adds `conformances` and is as available as this declaration; none if there are none to add.
  func extensions(of type: some TypeSyntaxProtocol, conformingTo conformances: [String]) throws -> [ExtensionDeclSyntax]
  {
    guard !conformances.isEmpty else { return [] }
    let availability: String = attributes.all.filter { $0.name == "available" }.map { "\($0.trimmed)\n" }.joined()
    let list: String = conformances.joined(separator: ", ")
    // Otherwise a module that is on the main actor by default would isolate the conformances to it.
    return [try ExtensionDeclSyntax("\(raw: availability)nonisolated extension \(type.trimmed): \(raw: list) {}")]
  }
}
