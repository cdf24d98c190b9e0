import Foundation

/// A type of the toolchain whose values encode exactly as another type's do.
protocol NotedType {
  static var note: ValueForm.Note { get }
}

extension Set: NotedType {
  static var note: ValueForm.Note { .set }
}

extension Range: NotedType {
  static var note: ValueForm.Note { .meaning("Range") }
}

extension ClosedRange: NotedType {
  static var note: ValueForm.Note { .meaning("ClosedRange") }
}

extension PartialRangeFrom: NotedType {
  static var note: ValueForm.Note { .meaning("PartialRangeFrom") }
}

extension PartialRangeThrough: NotedType {
  static var note: ValueForm.Note { .meaning("PartialRangeThrough") }
}

extension PartialRangeUpTo: NotedType {
  static var note: ValueForm.Note { .meaning("PartialRangeUpTo") }
}

extension Measurement: NotedType {
  static var note: ValueForm.Note { .meaning(_typeName(UnitType.self, qualified: false)) }
}
