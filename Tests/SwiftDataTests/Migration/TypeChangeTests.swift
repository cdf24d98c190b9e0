import Foundation
import SwiftData
import Testing

@Suite(.except(on: .custom, "A custom store has no catalog.")) struct TypeChangeTests {
  enum Mood: String, Codable { case calm, angry }
  enum Calm: String, Codable { case calm }
  struct Step: Codable, Equatable { var text = "" }
  struct Done: Codable, Equatable { var text = "", isDone = false }
  struct Noted: Codable, Equatable { var text = "", note: String? }
  enum Figure: Codable, Equatable {
    case circle(radius: Int)
    case dot
  }
  enum Round: Codable, Equatable {
    case circle(radius: Double)
    case dot
  }
  enum Ring: Codable, Equatable {
    case circle(width: Int)
    case dot
  }

  enum Whole {
    @Model final class Box: Holder {
      var value = 0
      init() {}
    }
  }
  enum Small {
    @Model final class Box: Holder {
      var value: Int8 = 0
      init() {}
    }
  }
  enum Unsigned {
    @Model final class Box: Holder {
      var value: UInt = 0
      init() {}
    }
  }
  enum Real {
    @Model final class Box: Holder {
      var value = 0.0
      init() {}
    }
  }
  enum Single {
    @Model final class Box: Holder {
      var value: Float = 0
      init() {}
    }
  }
  enum Exact {
    @Model final class Box: Holder {
      var value: Decimal = 0
      init() {}
    }
  }
  enum Day {
    @Model final class Box: Holder {
      var value = Date.distantPast
      init() {}
    }
  }
  enum Text {
    @Model final class Box: Holder {
      var value = "guest"
      init() {}
    }
  }
  enum MaybeText {
    @Model final class Box: Holder {
      var value: String?
      init() {}
    }
  }
  enum Bytes {
    @Model final class Box: Holder {
      var value = Data()
      init() {}
    }
  }
  enum Moods {
    @Model final class Box: Holder {
      var value = Mood.calm
      init() {}
    }
  }
  enum Calms {
    @Model final class Box: Holder {
      var value = Calm.calm
      init() {}
    }
  }
  enum Wholes {
    @Model final class Box: Holder {
      var value: [Int] = []
      init() {}
    }
  }
  enum Reals {
    @Model final class Box: Holder {
      var value: [Double] = []
      init() {}
    }
  }
  enum Steps {
    @Model final class Box: Holder {
      var value: [String: [Step]] = [:]
      init() {}
    }
  }
  enum Dones {
    @Model final class Box: Holder {
      var value: [String: [Done]] = [:]
      init() {}
    }
  }
  enum Notes {
    @Model final class Box: Holder {
      var value: [String: [Noted]] = [:]
      init() {}
    }
  }
  enum Figures {
    @Model final class Box: Holder {
      var value = Figure.dot
      init() {}
    }
  }
  enum Rounds {
    @Model final class Box: Holder {
      var value = Round.dot
      init() {}
    }
  }
  enum Rings {
    @Model final class Box: Holder {
      var value = Ring.dot
      init() {}
    }
  }

  protocol Holder: PersistentModel {
    associatedtype Value: Equatable
    var value: Value { get set }
    init()
  }

  /// The values after each opening in turn, or nil if the last is refused, which must leave the store as it was.
  private func migrate<Old: Holder, New: Holder>(
    _ values: [Old.Value], from _: Old.Type, through: (any PersistentModel.Type)? = nil, to _: New.Type,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> [New.Value]? {
    let store = TestStore()
    do {
      let context = try store.open(Old.self)
      for value in values {
        let box = Old()
        box.value = value
        context.insert(box)
      }
      try context.save()
    }
    if let through { _ = try store.open(through) }
    let before = try store.snapshot()
    if let context = try? store.container(Schema([New.self], version: Schema.Version(2, 0, 0))) {
      return try ModelContext(context).all(New.self).map(\.value)
    }
    StoreInspector.expect(.migrationRequired, saying: "Box.value", "formerValue", sourceLocation: sourceLocation) {
      try store.open(New.self)
    }
    #expect(try store.snapshot() == before, sourceLocation: sourceLocation)
    return nil
  }

  @Test func aNumberTakesANewTypeIfEveryValueConvertsExactly() throws {
    #expect(try migrate([8, -(1 << 53)], from: Whole.Box.self, to: Real.Box.self) == [8, -0x1p53])
    #expect(try migrate([8, 1 << 53 + 1], from: Whole.Box.self, to: Real.Box.self) == nil)
    #expect(try migrate([.max], from: Whole.Box.self, to: Exact.Box.self) == [Decimal(Int.max)])
    #expect(try migrate([127], from: Whole.Box.self, to: Small.Box.self) == [127])
    #expect(try migrate([128], from: Whole.Box.self, to: Small.Box.self) == nil)
    #expect(try migrate([5], from: Whole.Box.self, to: Unsigned.Box.self) == [5])
    #expect(try migrate([-5], from: Whole.Box.self, to: Unsigned.Box.self) == nil)
    #expect(try migrate([2, 0x1p62], from: Real.Box.self, to: Whole.Box.self) == [2, 1 << 62])
    #expect(try migrate([2.5], from: Real.Box.self, to: Whole.Box.self) == nil)
    #expect(try migrate([.nan], from: Real.Box.self, to: Whole.Box.self) == nil)
    #expect(try migrate([0.5, .infinity], from: Real.Box.self, to: Single.Box.self) == [0.5, .infinity])
    #expect(try migrate([0.1], from: Real.Box.self, to: Single.Box.self) == nil)
    #expect(try migrate([19.99], from: Real.Box.self, to: Exact.Box.self) == [Decimal(string: "19.99")!])
    #expect(try migrate([Decimal(string: "19.99")!], from: Exact.Box.self, to: Real.Box.self) == [19.99])
    #expect(try migrate([Decimal(1) / 3], from: Exact.Box.self, to: Real.Box.self) == nil)
  }

  @Test func soDoesOneInsideAnotherValue() throws {
    #expect(try migrate([[1, 2]], from: Wholes.Box.self, to: Reals.Box.self) == [[1, 2]])
    #expect(try migrate([[1 << 53 + 1]], from: Wholes.Box.self, to: Reals.Box.self) == nil)
    #expect(try migrate([[1, 2]], from: Reals.Box.self, to: Wholes.Box.self) == [[1, 2]])
    #expect(try migrate([[1.5]], from: Reals.Box.self, to: Wholes.Box.self) == nil)
    #expect(try migrate([.circle(radius: 2)], from: Figures.Box.self, to: Rounds.Box.self) == [.circle(radius: 2)])
  }

  @Test func aValueIsNeverTakenForAnotherKind() throws {
    #expect(try migrate(["abcd"], from: Text.Box.self, to: Bytes.Box.self) == nil)
    #expect(try migrate(["8"], from: Text.Box.self, to: Whole.Box.self) == nil)
    #expect(try migrate([8], from: Real.Box.self, to: Day.Box.self) == nil)
    #expect(try migrate([], from: Text.Box.self, to: Whole.Box.self) == [])
  }

  @Test func whatNoLongerDecodesIsFoundOnOpening() throws {
    #expect(try migrate([.calm], from: Moods.Box.self, to: Calms.Box.self) == [.calm])
    #expect(try migrate([.calm, .angry], from: Moods.Box.self, to: Calms.Box.self) == nil)
    #expect(try migrate(["angry"], from: Text.Box.self, to: Moods.Box.self) == [.angry])
    #expect(try migrate(["cross"], from: Text.Box.self, to: Moods.Box.self) == nil)
    #expect(try migrate([["a": [Step()]]], from: Steps.Box.self, to: Dones.Box.self) == nil)
    #expect(try migrate([["a": [Step()]]], from: Steps.Box.self, to: Notes.Box.self) == [["a": [Noted()]]])
    #expect(try migrate([.dot], from: Figures.Box.self, to: Rings.Box.self) == [.dot])
    #expect(try migrate([.circle(radius: 1)], from: Figures.Box.self, to: Rings.Box.self) == nil)
  }

  @Test func aMemberThatIsGivenUpInsideACollectionKeepsItsValues() throws {
    let values = [["a": [Noted(note: "kept")]]]
    #expect(try migrate(values, from: Notes.Box.self, through: Steps.Box.self, to: Notes.Box.self) == values)
  }

  @Test func nilTakesTheDefaultOnceItIsRequired() throws {
    #expect(try migrate(["Ann", nil], from: MaybeText.Box.self, to: Text.Box.self) == ["Ann", "guest"])
  }

  @Test func aNarrowerTypeRefusesTheBuildThatCouldOverflowIt() throws {
    let store = TestStore()
    let old = try store.open(Whole.Box.self)
    _ = try store.open(Small.Box.self)
    old.insert(Whole.Box())
    StoreInspector.expect(.storeSchemaChanged, saying: "Box.value has another type") { try old.save() }
  }

  enum Lenient {
    enum Mood: String, Codable {
      case calm, other
      init(from decoder: any Decoder) throws { self = Mood(rawValue: try String(from: decoder)) ?? .other }
    }

    @Model final class Box {
      var value = Mood.calm
      init() {}
    }
  }

  @Test func aPredicateAgreesWithAnEnumThatReadsOldSpellings() throws {
    let store = TestStore()
    let old = try store.open(Moods.Box.self)
    for mood in [Mood.calm, .angry] {
      let box = Moods.Box()
      box.value = mood
      old.insert(box)
    }
    try old.save()
    let (context, other) = (try store.open(Lenient.Box.self), Lenient.Mood.other)
    #expect(try context.all(Lenient.Box.self, #Predicate { $0.value == other }).map(\.value) == [.other])
    #expect(try context.count(Lenient.Box.self, #Predicate { $0.value != other }) == 1)
    #expect(try StoreInspector(store).rows("SELECT value FROM \"Box\" ORDER BY _key") == ["calm", "angry"])
    try context.delete(model: Lenient.Box.self, where: #Predicate { $0.value == other })
    #expect(try context.all(Lenient.Box.self).map(\.value) == [.calm])
  }
}
