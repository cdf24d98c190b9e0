#if Postgres
  import CPostgres

  /// The server's types that values travel as, by their fixed object identifiers.
  enum WireType: Oid, CaseIterable {
    case bool = 16
    case bytea = 17
    case name = 19
    case int8 = 20
    case int2 = 21
    case int4 = 23
    case text = 25
    case float8 = 701
    case numeric = 1700
    case uuid = 2950

    case boolArray = 1000
    case byteaArray = 1001
    case textArray = 1009
    case int8Array = 1016
    case float8Array = 1022
    case numericArray = 1231
    case uuidArray = 2951

    /// The type that the dialect casts to by this name.
    init?(name: String) {
      let scalars: [String: WireType] = [
        "boolean": .bool, "bytea": .bytea, "integer": .int4, "bigint": .int8, "text": .text, "float8": .float8,
        "numeric": .numeric,
        "uuid": .uuid,
      ]
      let isArray: Bool = name.hasSuffix("[]")
      guard let scalar = scalars[String(name.dropLast(isArray ? 2 : 0))],
        let type = isArray ? Self.allCases.first(where: { $0.element == scalar }) : scalar
      else { return nil }
      self = type
    }

    /// `json`, `char` and `varchar`, which only a program's own SQL gives, travel as text does.
    init?(ofResult type: Oid) {
      self.init(rawValue: [114, 1042, 1043].contains(type) ? Self.text.rawValue : type)
    }

    var element: WireType? {
      switch self {
      case .boolArray: .bool
      case .byteaArray: .bytea
      case .textArray: .text
      case .int8Array: .int8
      case .float8Array: .float8
      case .numericArray: .numeric
      case .uuidArray: .uuid
      default: nil
      }
    }
  }
#endif
