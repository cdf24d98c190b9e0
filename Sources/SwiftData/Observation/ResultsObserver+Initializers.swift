import Foundation

// Apple's twelve initialisers: a descriptor or its parts, with or without sections, on a context or a new one.

extension ResultsObserver where SectionTitle == Never {
  /// Observes what a descriptor selects.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(fetchDescriptor, sections: nil, context: modelContext, actor: isolation)
  }

  /// Observes what a descriptor selects, in a context of its own.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(fetchDescriptor, sections: nil, context: ModelContext(modelContainer), actor: isolation)
  }

  /// Observes what a predicate selects.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, modelContext: ModelContext,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []), sections: nil, context: modelContext, actor: isolation
    )
  }

  /// Observes what a predicate selects, in a context of its own.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, modelContainer: ModelContainer,
    isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []), sections: nil, context: ModelContext(modelContainer),
      actor: isolation)
  }
}

extension ResultsObserver where SectionTitle == String {
  /// Observes what a descriptor selects, in sections.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), sectionBy: KeyPath<Element, String>,
    modelContext: ModelContext, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor, sections: (sectionBy, { $0[keyPath: sectionBy] }), context: modelContext, actor: isolation)
  }

  /// Observes what a descriptor selects, in sections, in a context of its own.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), sectionBy: KeyPath<Element, String>,
    modelContainer: ModelContainer, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor, sections: (sectionBy, { $0[keyPath: sectionBy] }), context: ModelContext(modelContainer),
      actor: isolation)
  }

  /// Observes what a predicate selects, in sections.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, sectionBy: KeyPath<Element, String>,
    modelContext: ModelContext, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []), sections: (sectionBy, { $0[keyPath: sectionBy] }),
      context: modelContext, actor: isolation)
  }

  /// Observes what a predicate selects, in sections, in a context of its own.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, sectionBy: KeyPath<Element, String>,
    modelContainer: ModelContainer, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []), sections: (sectionBy, { $0[keyPath: sectionBy] }),
      context: ModelContext(modelContainer), actor: isolation)
  }

  /// Observes what a descriptor selects, in sections, with the title "" for nil.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), sectionBy: KeyPath<Element, String?>,
    modelContext: ModelContext, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor, sections: (sectionBy, { $0[keyPath: sectionBy] ?? "" }), context: modelContext, actor: isolation)
  }

  /// Observes what a descriptor selects, in sections, with the title "" for nil, in a context of its own.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), sectionBy: KeyPath<Element, String?>,
    modelContainer: ModelContainer, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      fetchDescriptor, sections: (sectionBy, { $0[keyPath: sectionBy] ?? "" }), context: ModelContext(modelContainer),
      actor: isolation)
  }

  /// Observes what a predicate selects, in sections, with the title "" for nil.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, sectionBy: KeyPath<Element, String?>,
    modelContext: ModelContext, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []),
      sections: (sectionBy, { $0[keyPath: sectionBy] ?? "" }), context: modelContext, actor: isolation)
  }

  /// Observes what a predicate selects, in sections, with the title "" for nil, in a context of its own.
  @_disfavoredOverload public convenience init(
    filterBy: Predicate<Element>? = nil, sortBy: [SortDescriptor<Element>]? = nil, sectionBy: KeyPath<Element, String?>,
    modelContainer: ModelContainer, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(
      FetchDescriptor(predicate: filterBy, sortBy: sortBy ?? []),
      sections: (sectionBy, { $0[keyPath: sectionBy] ?? "" }), context: ModelContext(modelContainer), actor: isolation)
  }
}

extension ResultsObserver where SectionTitle == Never {
  /// Observes what ``ModelContext/search(_:for:)`` finds, or with nil all that the descriptor selects. An addition to
  /// Apple's API.
  public convenience init(
    fetchDescriptor: FetchDescriptor<Element> = FetchDescriptor<Element>(), searching query: SearchQuery?,
    modelContext: ModelContext, isolation: isolated (any Actor)? = #isolation
  ) throws {
    try self.init(fetchDescriptor, searching: query, sections: nil, context: modelContext, actor: isolation)
  }
}
