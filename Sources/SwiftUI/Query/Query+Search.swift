import SwiftData

/// Finds what `ModelContext.search(_:for:)` does, or with nil all that the descriptor selects. An addition to Apple's API.
@attached(accessor) @attached(peer, names: prefixed(`_`))
public macro Query<Element: PersistentModel>(_ descriptor: FetchDescriptor<Element>, searching query: SearchQuery?) =
  #externalMacro(module: "RoostMacros", type: "QueryMacro")

extension Query where Result == [Element] {
  /// Creates a query for what a search finds, or with nil for all that the descriptor selects. An addition to Apple's API.
  ///
  /// ```swift
  /// _books = Query(FetchDescriptor(), searching: text.isEmpty ? nil : SearchQuery(text, completesLastWord: true))
  /// ```
  ///
  /// Without a sort, the best matches come first.
  public init(_ descriptor: FetchDescriptor<Element>, searching query: SearchQuery?) {
    self.init(all: descriptor, search: query)
  }
}
