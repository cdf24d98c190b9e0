import SwiftSyntax
import SwiftSyntaxBuilder

extension DeclGroupSyntax {
  /// An extension that adds `conformances` and is as available as this declaration; none if there are none to add.
  func extensions(of type: some TypeSyntaxProtocol, conformingTo conformances: [String]) throws -> [ExtensionDeclSyntax]
  {
    guard !conformances.isEmpty else { return [] }
    let availability: String = attributes.all.filter { $0.name == "available" }.map { "\($0.trimmed)\n" }.joined()
    let list: String = conformances.joined(separator: ", ")
    return [try ExtensionDeclSyntax("\(raw: availability)extension \(type.trimmed): \(raw: list) {}")]
  }
}
