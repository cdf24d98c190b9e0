#if Postgres
  import RoostStore

  /// A search index as GIN over a row's words, which bypass the server's own parser and dictionaries.
  struct PostgresSearch: SearchDialect {
    /// A `tsvector` holds a megabyte. A row with more bytes of words than this is indexed under a star, which every search
    /// also asks for, and is then read.
    private static let mostBytes: Int = 200_000

    let dialect: PostgresDialect
    let upkeep: (any SearchUpkeep)? = nil

    func creation(of index: TableIndex, option: String) -> [String] {
      let vector: String = vector(of: words(in: index, qualifier: ""))
      return ["CREATE INDEX \(option)\(index.name.quoted) ON \(dialect.table(index.table)) USING gin ((\(vector)))"]
    }

    func removal(of index: TableIndex) -> String { "DROP INDEX IF EXISTS \(dialect.table(index.name))" }

    func condition(_ alias: String, hasWords argument: String, in index: TableIndex) -> String {
      let words: String = words(in: index, qualifier: alias + ".")
      let query: String = "('(' || replace(replace(\(argument), ' ', '&'), '*', ':*') || ')|*')::tsquery"
      let missing: String = """
        SELECT FROM unnest(string_to_array(\(argument), ' ')) wanted \
        WHERE strpos(\(words), replace(' ' || wanted || ' ', '* ', '')) = 0
        """
      return "\(vector(of: words)) @@ \(query) AND (\(isSmall(words)) OR NOT EXISTS (\(missing)))"
    }

    func count(ofRowsWithWords _: String, in _: TableIndex) -> String? { nil }

    func counting(_ request: WordCounts, in columns: [String], of alias: String, with index: TableIndex) -> WordCounting
    {
      let texts: [String] = columns.map { "coalesce(\(alias).\($0.quoted), '')" }
      func bound(_ argument: Int) -> String { dialect.placeholder(argument, type: .text) }
      func has(_ needle: WordCounts.Needle) -> String {
        "(" + texts.map { "strpos(\($0), \(bound(needle.argument))) > 0" }.joined(separator: " OR ") + ")"
      }
      func bytes(of part: String, in text: String) -> String {
        "(octet_length(\(text)) - octet_length(replace(\(text), \(part), '')))"
      }
      let hits: [String] = request.wanted.map { bound($0.argument) }.flatMap { needle in
        texts.map { "\(bytes(of: needle, in: $0)) / octet_length(\(needle))" }
      }
      let conditions: [String] =
        [condition(alias, hasWords: bound(request.words), in: index)] + request.wanted.map(has)
        + request.excluded.map { "NOT " + has($0) }
      return WordCounting(
        source: nil, condition: conditions.joined(separator: " AND "),
        counts: texts.map { bytes(of: "' '", in: $0) + " / 2" } + hits)
    }

    private func words(in index: TableIndex, qualifier: String) -> String {
      "(" + index.columns.map { "coalesce(\(qualifier)\($0.quoted), '')" }.joined(separator: " || ") + ")"
    }

    private func isSmall(_ words: String) -> String { "octet_length(\(words)) <= \(Self.mostBytes)" }

    private func vector(of words: String) -> String {
      """
      array_to_tsvector(CASE WHEN \(isSmall(words)) THEN array_remove(string_to_array(\(words), ' '), '') \
      ELSE ARRAY['*'] END)
      """
    }
  }
#endif
