import Testing

@testable import RoostStore
@testable import SwiftData

@Suite struct ReflectionTests {
  class Base {
    let flag = true
    var computed: Int { 0 }
  }

  final class Derived<Value>: Base {
    let value: Value
    init(_ value: Value) { self.value = value }
  }

  struct Point {
    var tag: UInt8
    var x: Double?
  }

  @Test func classFieldsStartWithTheSuperclass() throws {
    let fields = StoredField.all(of: Derived<String>.self)
    try #require(fields.map(\.name) == ["flag", "value"])
    #expect(fields[0].type == Bool.self && fields[1].type == String.self)
    let object = Derived("here")
    withExtendedLifetime(object) {
      let address = Unmanaged.passUnretained(object).toOpaque()
      #expect(address.load(fromByteOffset: fields[1].offset, as: String.self) == "here")
    }
  }

  @Test func structFieldsMatchTheMemoryLayout() {
    let fields = StoredField.all(of: Point.self)
    #expect(fields.map(\.name) == ["tag", "x"])
    #expect(fields.map(\.offset) == [MemoryLayout<Point>.offset(of: \.tag), MemoryLayout<Point>.offset(of: \.x)])
    #expect(fields.last?.type == Double?.self)
  }

  @Test func otherTypesHaveNoFields() {
    let types: [Any.Type] = [Point?.self, Result<Int, any Error>.self, (Int, Int).self, Any.self, (() -> Void).self]
    #expect(types.flatMap(StoredField.all).isEmpty)
  }

  @Test func superclassesEndAtTheRoot() {
    #expect(superclass(of: Derived<Int>.self) == Base.self)
    #expect(superclass(of: Base.self) == nil)
  }

  @Test func mangledNamesLeadBackToTheirTypes() throws {
    let name = try #require(MangledName.of([Point]?.self))
    #expect(MangledName.type(named: name) == [Point]?.self)
    #expect(MangledName.type(named: "7Missing4TypeV") == nil)
  }
}
