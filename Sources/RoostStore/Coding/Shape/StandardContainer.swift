/// What a container of the standard library holds.
enum ContainerContent {
  case optional(Any.Type)
  case elements(Any.Type)
  case pairs(key: Any.Type, value: Any.Type)
}

protocol StandardContainer {
  static var content: ContainerContent { get }
}

extension Optional: StandardContainer {
  static var content: ContainerContent { .optional(Wrapped.self) }
}

extension Array: StandardContainer {
  static var content: ContainerContent { .elements(Element.self) }
}

extension Set: StandardContainer {
  static var content: ContainerContent { .elements(Element.self) }
}

extension Dictionary: StandardContainer {
  static var content: ContainerContent { .pairs(key: Key.self, value: Value.self) }
}
