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
    let plan = try FetchPlan(FetchDescriptor<T>(predicate: descriptor.predicate), in: session)
    var seen: Set<SearchTerm> = []
    let words: Int = bind(query.wanted.flatMap(\.words).filter { seen.insert($0).inserted }, in: plan)
    return try session.failures.throwingReports {
      if let ranking = try rankInStore(plan, words: words) {
        let page: (hits: [Scored], isWhole: Bool) = try page(of: descriptor, among: ranking)
        // SQL can change or delete a row and leave the index as it was.
        if page.isWhole, page.hits.compactMap(\.match.instance).allSatisfy({ matches($0.object) }) { return page.hits }
      }
      return try page(of: descriptor, among: rankInMemory(plan, words: words)).hits
    }
  }

  private func matches(_ model: AnyObject) -> Bool { query.matches(texts.map { $0.words(in: model) }) }

  /// Makes the first of some words an argument of a plan, which from then on depends on the searched strings.
  private func bind(_ words: [SearchTerm], in plan: FetchPlan) -> Int {
    for text in texts {
      plan.translator.noteReading(of: text.attribute, at: Operand.Origin(row: .root, type: declarer.type))
    }
    return plan.translator.place(of: SearchTerm.argument(for: words.prefix(SearchTerm.mostWords)))
  }

  // MARK: - Finding

  /// Nil if the store cannot do all of it.
  private func rankInStore(_ whole: FetchPlan, words: Int) throws -> Ranking? {
    guard whole.isFilterExact, query.wanted.count + query.excluded.count <= SearchTerm.mostWords else { return nil }
    func needles(_ terms: [SearchTerm]) -> [WordCounts.Needle] {
      terms.map { WordCounts.Needle(argument: whole.translator.place(of: .text($0.needle)), isPrefix: $0.isPrefix) }
    }
    let request = WordCounts(
      entity: declarer.id, words: words,
      texts: texts.map { .derived(.words, .root, attribute: declarer.id(of: $0.attribute), index: $0.column) },
      wanted: needles(query.wanted), excluded: needles(query.excluded))
    var ranking = Ranking(query, in: texts)
    let affected: AffectedModels?
    do {
      affected = try AffectedModels(by: whole, in: session)
      let (query, arguments): (Query, [Value]) = whole.storedQuery(.wordCounts(request), without: affected)
      try session.read(query, arguments, in: declarer.storeIndex) { row in
        guard let key = row[0].integer, affected?.contains(key: key) != true else { return }
        ranking.add(Match(binding: whole.binding, key: key), counted: row.dropFirst())
      }
    } catch let error as StoreError where error.kind == .queryTooComplex {
      return nil
    }
    for instance in affected?.candidates ?? [] where try whole.matches(instance.object) {
      ranking.add(Match(instance, in: session), model: instance.object)
    }
    return ranking
  }

  /// Loads the models that have the words, or all of them if the store has no index to ask.
  private func rankInMemory(_ whole: FetchPlan, words: Int) throws -> Ranking {
    var plan: FetchPlan = whole
    plan.filter = .allOf([.hasWords(index: declarer.id, argument: words), whole.filter])
    (plan.isFilterExact, plan.matches) = (false, { try matches($0) && whole.matches($0) })
    var ranking = Ranking(query, in: texts)
    for match in try session.retryingInMemory(plan, { try session.mergedMatches($0, loading: true) }) {
      if let instance = match.instance { ranking.add(match, model: instance.object) }
    }
    return ranking
  }

  // MARK: - Scoring

  /// - Returns: The hits, and whether each match up to the end of the page still had its row.
  private func page<T>(of descriptor: FetchDescriptor<T>, among ranking: Ranking) throws -> (
    hits: [Scored], isWhole: Bool
  ) {
    guard !ranking.matches.isEmpty else { return ([], true) }
    let scores: [Double] = ranking.scores(rarities: try rarities(of: ranking.terms))
    var unfiltered: FetchDescriptor<T> = descriptor
    unfiltered.predicate = nil
    var plan = try FetchPlan(unfiltered, in: session)
    let places: [Int]
    var skipped: [Match] = []
    if plan.orders.isEmpty {
      let leading: [Int] = best(plan.extent ?? .max, of: scores, keys: ranking.matches.map(\.key))
      (places, skipped) = (plan.page(of: leading), leading.prefix(plan.offset).map { ranking.matches[$0] })
    } else {
      let all = [Int64: Int](zip(ranking.matches.map(\.identity), 0...)) { first, _ in first }
      narrow(&plan, to: ranking.matches)
      places = try session.retryingInMemory(plan) { try session.mergedMatches($0, loading: false) }.compactMap {
        all[$0.identity]
      }
    }
    let byIdentity = [Int64: Double](places.map { (ranking.matches[$0].identity, scores[$0]) }) { first, _ in first }
    let loaded: [Match] = try session.load(places.map { ranking.matches[$0] }[...], of: plan.binding)
    return (loaded.map { ($0, byIdentity[$0.identity] ?? 0) }, try loaded.count == places.count && allExist(skipped))
  }

  private func narrow(_ plan: inout FetchPlan, to matches: [Match]) {
    let identities = Set<Int64>(matches.map(\.identity))
    // Not an equality even for one key, since that would rule out the unsaved models.
    let keys: Int = plan.translator.place(of: Value(keys: matches.map(\.key)))
    plan.filter = .isIn(.key(.root), argument: keys, .integer)
    plan.matches = { identities.contains(Match(Instance(declarer.type.model($0)), in: session).identity) }
  }

  private func allExist(_ matches: [Match]) throws -> Bool {
    guard !matches.isEmpty else { return true }
    var plan = try FetchPlan(allOf: declarer.type, in: session)
    narrow(&plan, to: matches)
    return try session.count(plan) == matches.count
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
      let words: [SearchTerm] = Array(term.words.prefix(SearchTerm.mostWords))
      plan.filter = .hasWords(index: declarer.id, argument: bind(words, in: plan))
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
