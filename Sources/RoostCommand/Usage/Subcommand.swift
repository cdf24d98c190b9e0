enum Subcommand: String, CaseIterable {
  case inspect, diagram, check, history, export, `import`, copy, backup, restore, prune, sync, detach, losses, token

  /// Those in brackets may be left out.
  var operands: [String] {
    switch self {
    case .import: ["STORE", "[FILE]"]
    case .copy: ["FROM", "TO"]
    case .backup: ["STORE", "FILE"]
    case .restore: ["STORE", "BACKUP"]
    case .sync: ["STORE", "URL"]
    case .token: ["ACTION", "FOLDER", "[NAME]"]
    default: ["STORE"]
    }
  }

  var options: [Option] {
    switch self {
    case .inspect, .check, .losses: [.json, .namespace]
    case .diagram: [.format, .namespace]
    case .history: [.follow, .after, .json, .namespace]
    case .export: [.model, .format, .namespace]
    case .import: [.force, .noCheck, .namespace]
    case .copy: [.force, .namespace, .fromNamespace, .toNamespace]
    case .backup: [.force, .namespace]
    case .restore: [.namespace, .fromNamespace]
    case .prune: [.drop, .json, .namespace]
    case .sync: [.follow, .tokenFile, .authority, .namespace]
    case .detach: [.drop, .namespace]
    case .token: [.readOnly, .json]
    }
  }

  var synopsis: String { ([rawValue] + operands).joined(separator: " ") }

  var help: [String] {
    let rows: [[String]] = options.map {
      [[$0.flag, $0.placeholder].compactMap { $0 }.joined(separator: " "), $0.summary(in: self)]
    }
    return ["Usage: roost \(synopsis) [OPTIONS]", "", summary] + details + ["", "Options:"] + rows.aligned(indent: 2)
      + ["", "Examples:"] + examples.map { "  \($0)" }
  }

  static var overview: [String] {
    ["Usage: roost COMMAND [OPTIONS]", "", "Looks into, checks and moves Roost's stores, without the app's code."]
      + ["", "Commands:"] + allCases.map { [$0.synopsis, $0.summary] }.aligned(indent: 2)
      + ["", "A store is the path of an SQLite file, or a postgresql:// URL.", "", "Options:"]
      + [["-h, --help", "Show this, or a command's options."], ["--version", "Show the version."]].aligned(indent: 2)
      + ["", "Examples:"] + [inspect, export, copy].map { "  \($0.examples[0])" }
      + ["", "Exit codes: 0 for success, 1 for a failure or a fault, 2 for wrong arguments."]
  }

  private var summary: String {
    switch self {
    case .inspect: "Show the models, row counts, sizes and versions."
    case .diagram: "Draw the models, for Mermaid or Graphviz."
    case .check: "Look for damage and broken rules."
    case .history: "List the saves."
    case .export: "Write the store as JSON Lines, or a model as CSV."
    case .import: "Make a new store from an export."
    case .copy: "Copy a store, in SQLite or PostgreSQL."
    case .backup: "Copy a store that is in use to an SQLite file."
    case .restore: "Put a backup's content in a store, even one in use."
    case .prune: "List what is retired, and drop it if told to."
    case .sync: "Exchange changes with a sync server."
    case .detach: "Have a store forget the account that it syncs with."
    case .losses: "List the changes that gave way in syncing."
    case .token: "Add, list or revoke a sync server's tokens."
    }
  }

  private var details: [String] {
    switch self {
    case .inspect, .diagram: ["It also reads the files of Apple's SwiftData."]
    case .check: ["The exit code is 1 if there is any fault."]
    case .history: ["Times are in UTC. With --json, each save is one line."]
    case .export: ["Without --model it loses nothing, and roost import restores it."]
    case .import: ["It reads standard input if FILE is missing or -. A bad line changes nothing."]
    case .copy: ["The copy has the same identifiers, order and history, and is whole or absent."]
    case .backup: ["The file holds one moment of the store, and is whole or absent."]
    case .restore: ["What was saved after the backup is lost. A failure changes nothing."]
    case .prune: ["A model or a property is retired when the program no longer declares it."]
    case .sync: ["It takes the token from ROOST_TOKEN, and prints nothing if all goes well."]
    case .detach: ["Its models stay, and go to the account that it next syncs with."]
    case .losses: ["They are kept for 90 days. With --json, each is one line with its whole values."]
    case .token: ["ACTION is add, with an account's name; list; or revoke, with an id from the list."]
    }
  }

  private var examples: [String] {
    switch self {
    case .inspect: ["roost inspect library.store", "roost inspect library.store --json | jq '.models[].name'"]
    case .diagram: ["roost diagram library.store", "roost diagram library.store --format dot | dot -Tsvg > models.svg"]
    case .check: ["roost check library.store", "roost check postgresql:///shop --namespace orders --json"]
    case .history: ["roost history library.store --follow", "roost history library.store --after 120 --json"]
    case .export:
      [
        "roost export library.store --model Book | jq .title", "roost export library.store > library.jsonl",
        "roost export library.store --model Book --format csv > books.csv",
      ]
    case .import: ["roost import new.store library.jsonl", "zcat library.jsonl.gz | roost import new.store"]
    case .copy:
      [
        "roost copy library.store postgresql:///shop --namespace library",
        "roost copy postgresql:///shop library.store --namespace library --force",
      ]
    case .backup: ["roost backup library.store monday.store"]
    case .restore:
      ["roost restore library.store monday.store", "roost restore postgresql:///shop monday.store --namespace library"]
    case .prune: ["roost prune library.store", "roost prune library.store --drop"]
    case .sync: ["roost sync library.store https://sync.example.com --token-file token.txt --follow"]
    case .detach: ["roost detach library.store"]
    case .losses: ["roost losses library.store", "roost losses library.store --json | jq .values"]
    case .token:
      ["roost token add accounts ann", "roost token list accounts", "roost token revoke accounts 5f2c9a01d7be"]
    }
  }
}
