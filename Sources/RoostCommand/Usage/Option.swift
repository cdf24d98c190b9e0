enum Option: String, CaseIterable {
  case json, format, model, follow, after, force, drop, namespace, authority
  case tokenFile = "token-file"
  case readOnly = "read-only"
  case noCheck = "no-check"
  case fromNamespace = "from-namespace"
  case toNamespace = "to-namespace"

  var flag: String { "--\(rawValue)" }

  /// What help calls its value, if it takes one.
  var placeholder: String? {
    switch self {
    case .json, .follow, .force, .drop, .noCheck, .readOnly: nil
    case .authority, .tokenFile: "FILE"
    case .format: "FORMAT"
    case .after: "NUMBER"
    case .model, .namespace, .fromNamespace, .toNamespace: "NAME"
    }
  }

  func summary(in subcommand: Subcommand) -> String {
    switch self {
    case .json: "Print JSON."
    case .format where subcommand == .export: "jsonl (the default), or csv for one model in a spreadsheet."
    case .format: "mermaid (the default), or graphviz, also called dot."
    case .model: "Only the rows of this model and its subclasses."
    case .follow where subcommand == .sync: "Keep syncing until it is interrupted."
    case .follow: "Keep printing saves as they are made."
    case .after: "Only the saves after this one."
    case .force: "Replace what is there."
    case .drop where subcommand == .detach: "Also drop the ids by which servers know its models."
    case .drop: "Drop what is listed. It cannot be undone."
    case .authority: "The certificates to trust, as PEM, in place of the system's."
    case .tokenFile: "The file with the token, in place of ROOST_TOKEN."
    case .readOnly: "Add a token that may only receive."
    case .noCheck: "Keep faults, such as links to missing rows."
    case .namespace: "The PostgreSQL schema that the store is in."
    case .fromNamespace: "The same, for FROM or BACKUP alone."
    case .toNamespace: "The same, for TO alone."
    }
  }
}
