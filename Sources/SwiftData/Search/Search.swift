import RoostStore

/// One search under way. The store's index finds the rows that have the words, and ``Ranking`` does the rest.
struct Search {
  typealias Scored = (match: Match, score: Double)

  private let query: SearchQuery
  /// That of the class which declares the index.
  private let declarer: EntityBinding
  private let session: Session

  private var texts: [SearchedText] { declarer.type.searchedTexts }

  init(_ query: SearchQuery, in declarer: EntityBinding, session: Session) {
    (self.query, self.declarer, self.session) = (query, declarer, session)
  }

  func page<T>(of descriptor: FetchDescriptor<T>) throws -> [Scored] {
    try session.catchUp(with: declarer.storeIndex)
    var plan = try FetchPlan(FetchDescriptor<T>(predicate: descriptor.predicate), in: session)
    var seen: Set<SearchTerm> = []
    requireWords(query.wanted.lazy.flatMap(\.words).filter { seen.insert($0).inserted }, in: &plan)
    return try session.failures.throwingReports {
      let page: [Scored] = try page(of: descriptor, among: session.retryingInMemory(plan, rank))
      // SQL can change a string and cannot compute its words, so a row may have been found by words that it has lost.
      guard plan.isFilterExact, !page.compactMap(\.match.instance).allSatisfy({ matches($0.object) }) else {
        return page
      }
      plan.isFilterExact = false
      return try self.page(of: descriptor, among: session.retryingInMemory(plan, rank))
    }
  }

  private func matches(_ model: AnyObject) -> Bool { query.matches(texts.map { $0.words(in: model) }) }

  /// Narrows the store's part of a plan to the rows that have the first of some words, and returns those.
  @discardableResult private func requireWords(_ words: some Sequence<SearchTerm>, in plan: inout FetchPlan)
    -> [SearchTerm]
  {
    var first: [SearchTerm] = []
    for word in words where first.count < SearchTerm.mostWords { first.append(word) }
    let translator: Translator = plan.translator
    for text in texts {
      translator.noteReading(of: text.attribute, at: Operand.Origin(row: .root, type: declarer.type))
    }
    _ = translator.argument(SearchTerm.argument(for: first), .text)
    plan.filter = .allOf([.hasWords(index: declarer.id, argument: translator.arguments.count - 1), plan.filter])
    return first
  }

  // MARK: - Finding

  private func rank(_ plan: FetchPlan) throws -> Ranking {
    var ranking = Ranking(query, in: texts)
    let words: [Term] = texts.map {
      .derived(.words, .root, attribute: declarer.id(of: $0.attribute), index: $0.column)
    }
    guard plan.isFilterExact, let measures = ranking.measures(of: words, translator: plan.translator) else {
      var judged: FetchPlan = plan
      (judged.isFilterExact, judged.matches) = (false, { try matches($0) && plan.matches($0) })
      for match in try session.mergedMatches(judged, loading: true) {
        if let instance = match.instance { ranking.add(match, model: instance.object) }
      }
      return ranking
    }
    let affected: AffectedModels? = try AffectedModels(by: plan, in: session)
    let table: SessionTable = session.table(plan.binding.table)
    let (query, arguments): (Query, [Value]) = plan.excluding(affected).query(
      .keysAnd(measures, types: measures.map { _ in .integer }))
    try session.read(query, arguments, in: declarer.storeIndex) { row in
      let match = Match(binding: try table.binding(of: row), key: try table.key(of: row))
      ranking.add(match, measured: Row(rebasing: row.suffix(measures.count)))
    }
    for instance in affected?.candidates ?? [] where try plan.matches(instance.object) {
      ranking.add(Match(instance, in: session), model: instance.object)
    }
    return ranking
  }

  // MARK: - Scoring

  private func page<T>(of descriptor: FetchDescriptor<T>, among ranking: Ranking) throws -> [Scored] {
    guard !ranking.matches.isEmpty else { return [] }
    let scores: [Double] = ranking.scores(rarities: try rarities(of: ranking.terms))
    var unfiltered: FetchDescriptor<T> = descriptor
    unfiltered.predicate = nil
    var plan = try FetchPlan(unfiltered, in: session)
    let places: [Int]
    if plan.orders.isEmpty {
      places = plan.page(of: best(plan.extent ?? .max, of: scores, keys: ranking.matches.map(\.key)))
    } else {
      let all = [Int64: Int](zip(ranking.matches.map(\.identity), 0...)) { first, _ in first }
      let keys: [Value] = ranking.matches.filter { $0.key != 0 }.map { .integer($0.key) }
      plan.filter = plan.translator.term(.key(.root), isOneOf: keys, .integer)
      plan.matches = { all[Match(Instance(declarer.type.model($0)), in: session).identity] != nil }
      places = try session.retryingInMemory(plan) { try session.mergedMatches($0, loading: false) }.compactMap {
        all[$0.identity]
      }
    }
    let byIdentity = [Int64: Double](places.map { (ranking.matches[$0].identity, scores[$0]) }) { first, _ in first }
    return try session.load(places.map { ranking.matches[$0] }[...], of: plan.binding).map {
      ($0, byIdentity[$0.identity] ?? 0)
    }
  }

  /// The places of the highest scores. Ties follow the keys, and new models come last.
  private func best(_ count: Int, of scores: [Double], keys: [Key]) -> [Int] {
    func precedes(_ first: Int, _ second: Int) -> Bool {
      guard scores[first] == scores[second] else { return scores[first] > scores[second] }
      return (keys[first] == 0 ? .max : keys[first], first) < (keys[second] == 0 ? .max : keys[second], second)
    }
    // Cutting back whenever the list has doubled keeps a short page of many matches linear.
    var (best, worst): ([Int], Int?) = ([], nil)
    for place in scores.indices where worst.map({ precedes(place, $0) }) ?? true {
      best.append(place)
      guard best.count / 2 >= count else { continue }
      best = Array(best.sorted(by: precedes).prefix(count))
      worst = best.last
    }
    return best.sorted(by: precedes)
  }

  /// One term's rarity would scale all scores alike, so it is not worth a statement.
  private func rarities(of terms: [SearchTerm]) throws -> [Double] {
    guard terms.count > 1 else { return [1] }
    let total: Int = try modelCount()
    return try terms.map { term in
      var plan = try FetchPlan(allOf: declarer.type, in: session)
      let words: [SearchTerm] = requireWords(term.words, in: &plan)
      plan.matches = { [texts] model in
        let found: [String] = texts.map { $0.words(in: model) }
        return words.allSatisfy { word in found.contains { word.occurrences(in: $0) > 0 } }
      }
      return Ranking.rarity(rows: try session.count(plan), of: total)
    }
  }

  /// Counting reads a whole index, so the answer is kept until the next save.
  private func modelCount() throws -> Int {
    let head: Head = session.stores[declarer.storeIndex].cursor.head
    let isAsStored: Bool = session.changes.isEmpty
    if isAsStored, let known = declarer.knownCount.withLock({ $0 }), known.head == head { return known.count }
    let count: Int = try session.count(FetchPlan(allOf: declarer.type, in: session))
    if isAsStored { declarer.knownCount.withLock { $0 = (head, count) } }
    return count
  }
}
