import RoostStore

/// A key path as one column of a statement, and the way back from that column to a Swift value.
struct Projection {
  let term: Term
  let type: ScalarType
  /// Whether the database orders and adds the column as Swift does the values.
  let isNative: Bool
  /// Set where the column holds the key of a model.
  private(set) var target: EntityBinding?
  private let decode: (Cell) throws -> Any?

  /// Nil if only the models can give the values.
  init?(_ keyPath: AnyKeyPath, translator: Translator) {
    guard let operand = translator.operand(at: keyPath) else { return nil }
    switch operand.form {
    case .scalar(let column, let stored, _):
      guard let scalar = operand.type as? any Scalar.Type else { return nil }
      (term, type, isNative) = (translator.guarded(column, of: operand), stored, stored.hasOrder)
      decode = { cell in
        if stored == .text, case .text(let bytes) = cell {
          CanonicalText.unescaped(bytes)
        } else {
          scalar.init(cell: cell)
        }
      }
    case .choice(let column, let stored, let cases):
      (term, type, isNative) = (translator.guarded(column, of: operand), stored, false)
      let values: [Value: Any] = Dictionary(cases.map { ($0.stored, $0.value) }) { first, _ in first }
      decode = { values[$0.value(as: stored)] }
    case .model(let origin), .identifier(let origin):
      let session: Session = translator.session
      let wantsIdentifier: Bool = operand.type == PersistentIdentifier.self
      guard let binding = session.schema.binding(of: origin.type), wantsIdentifier || origin.type.comparesByIdentity
      else { return nil }
      target = binding
      (term, type, isNative) = (translator.guarded(.key(origin.row), of: operand), .integer, false)
      decode = { cell in
        guard let key = cell.integer,
          let instance = try session.instance(key: key, of: binding)
        else { return nil }
        return wantsIdentifier ? instance.identifier : instance.object
      }
    default:
      return nil
    }
  }

  /// Nil for nil. A cell that holds no such value gives the query up, so that loading its model says what is wrong.
  func value(in cell: Cell) throws -> Any? {
    guard !cell.isNull else { return nil }
    guard let value = try decode(cell) else {
      throw StoreError(.queryTooComplex, "A column holds a value of another type.", remedy: "Load the model.")
    }
    return value
  }

  /// Gives the query up at a NaN, which the database takes for the greatest number and for equal to itself.
  var avoidingNaN: Term {
    type.hasNaN ? .conditional(.isNaN(term), then: .abandon, else: .bool(true)) : .bool(true)
  }
}
