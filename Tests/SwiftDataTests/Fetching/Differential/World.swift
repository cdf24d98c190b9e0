import Foundation
import SwiftData
import Testing

/// Random fetches over awkward data, each compared with what Swift makes of the same models.
enum Differential {
  enum Rank: String, Codable, Comparable, CaseIterable {
    case junior, senior, chief
    static func < (left: Rank, right: Rank) -> Bool { allCases.firstIndex(of: left)! < allCases.firstIndex(of: right)! }
  }

  enum Mood: Codable, CaseIterable { case calm, cross }

  /// Its keys are crossed, so that a member which is found by its name is the wrong one.
  struct Spot: Codable, Equatable {
    var city: String
    var street: String
    var floor: Int?
    var rank: Rank

    enum CodingKeys: String, CodingKey {
      case city = "street"
      case street = "city"
      case floor = "level \"1\""
      case rank
    }
  }

  @Model class Item {
    #Index<Item>([\.name], [\.number], [\.real], [\.date])
    #SearchIndex<Item>([\.name, \.note, \.spot?.city, \.story], weights: [3, 1, 0.5, 1])
    var name = ""
    var story = ""
    var due: Date?
    var note: String?
    var number = 0
    var spare: Int?
    /// Safe to compute with.
    var small = 0
    var real = 0.0
    var gauge: Double?
    var single: Float = 0
    var price: Decimal = 0
    var big: UInt64 = 0
    var date = Date.distantPast
    var uuid = UUID.samples[0]
    var flag = false
    var maybe: Bool?
    var rank = Rank.junior
    var mood: Mood?
    var spot: Spot?
    var words: [String] = []
    var scores: [Double] = []
    var spots: [Spot] = []
    var parent: Item?
    @Relationship(inverse: \Item.parent) var children: [Item] = []
    @Relationship(inverse: \Tag.items) var tags: [Tag]? = []

    var shout: String { name + (parent?.note ?? "") }

    init() {}
  }

  @Model final class Special: Item {
    var bonus = 0
    override init() { super.init() }
  }

  @Model final class Tag {
    var name = ""
    var items: [Item] = []
    init() {}
  }

  /// A context, and the models that a fetch in it should see.
  final class World {
    let container: ModelContainer
    private(set) var context: ModelContext
    /// In the order of insertion, without the deleted.
    private(set) var items: [Item] = []
    private var tags: [Tag] = []
    private let dice: Dice

    init(dice: Dice) throws {
      self.dice = dice
      container = try .scratch(Item.self, Special.self, Tag.self)
      context = container.quietContext()
      for _ in 0..<3 {
        tags.append(Tag())
        tags.last?.name = dice.sample()
        context.insert(tags[tags.count - 1])
      }
      for _ in 0..<12 { insert() }
    }

    /// Saves, and goes on with the same instances or with a context that has to load its own.
    func save(reloading: Bool) throws {
      try context.save()
      guard reloading else { return }
      context = container.quietContext()
      items = try items.map { try #require(context.model(for: $0.persistentModelID) as? Item) }
      tags = try context.all(Tag.self)
    }

    func change() {
      switch dice.roll(10) {
      case 0, 1: insert()
      case 2 where items.count > 6: context.delete(items.remove(at: dice.roll(items.count)))
      case 3: dice.pick(tags).name = dice.sample()
      default:
        let item = dice.pick(items)
        for edit in edits where dice.roll(4) == 0 { edit(item) }
      }
    }

    private func insert() {
      let item = dice.roll(3) == 0 ? Special() : Item()
      context.insert(item)
      items.append(item)
      for edit in edits { edit(item) }
    }

    private var edits: [(Item) -> Void] {
      func set<Value: Sampled>(_ keyPath: ReferenceWritableKeyPath<Item, Value>) -> (Item) -> Void {
        { [dice] in $0[keyPath: keyPath] = dice.sample() }
      }
      return [
        set(\.name), set(\.note), set(\.number), set(\.spare), set(\.real), set(\.gauge), set(\.single), set(\.price),
        set(\.big), set(\.date), set(\.uuid), set(\.flag), set(\.maybe), set(\.rank), set(\.mood), set(\.spot),
        set(\.words), set(\.scores), set(\.spots),
        { [dice] in $0.story = Prose.sample(dice) },
        // Within some hours of a new year, a change to summer time, and a date from before the zones' present rules.
        { [dice] in
          let day: Double? = dice.pick([nil, 725_760_000, 733_536_000, 562_982_400, -946_771_200])
          $0.due = day.map { Date(timeIntervalSinceReferenceDate: $0 + Double(dice.roll(100) - 50) * 1800) }
        },
        { [dice] in $0.small = dice.roll(7) - 3 },
        { [dice] in ($0 as? Special)?.bonus = dice.sample() },
        { [dice, items] in $0.parent = dice.roll(4) == 0 ? nil : dice.pick(items) },
        { [dice, tags] in $0.tags = tags.filter { _ in dice.roll(3) == 0 } },
      ]
    }
  }

  final class Dice {
    private var random: SeededRandom

    init(seed: Int) {
      random = SeededRandom(seed: seed)
    }

    func roll(_ sides: Int) -> Int { Int(random.next() % UInt64(sides)) }
    func pick<Value>(_ values: [Value]) -> Value { values[roll(values.count)] }
    func sample<Value: Sampled>() -> Value { Value.sample(self) }
  }

  protocol Sampled: Codable, Equatable, Sendable {
    static func sample(_ dice: Dice) -> Self
  }

  protocol Listed: Sampled {
    static var samples: [Self] { get }
  }
}

extension Differential.Listed {
  static func sample(_ dice: Differential.Dice) -> Self { dice.pick(samples) }
}

extension String: Differential.Listed {
  static let samples = [
    "", "a", "A", "b", "a2", "A10", "a02", "ab", "a b", "%", "a_", "'\"", "\0", "a\0b", "\u{1}", "\u{2}", "e", "\u{e9}",
    "e\u{301}", "\u{c9}t\u{e9}", "Cafe\u{301}", "cafe", "\u{301}", "\u{df}", "ss", "\r\n", "\n", "👩", "👩‍👩‍👧", "🇩🇪",
    "\u{d55c}", "\u{1112}\u{1161}\u{11ab}", "\u{ff5e}", "\u{212b}", "\u{3c2}", "NaN", "1", "1.0",
  ]
}

extension Int: Differential.Listed {
  static let samples = [0, 1, 2, 3, -1, 10, .max, .min, 1 << 53 + 1]
}

extension Double: Differential.Listed {
  static let samples = [
    0, -0.0, 1, -1, 0.1, 2.5, 1e16, .nan, .infinity, -.infinity, .greatestFiniteMagnitude, .leastNonzeroMagnitude,
  ]
}

extension Float: Differential.Listed {
  static let samples: [Float] = [0, 0.1, -1, .nan, .infinity, .greatestFiniteMagnitude]
}

extension Decimal: Differential.Listed {
  static let samples: [Decimal] =
    ["0", "1", "-1", "9", "10", "10.5", "-10.5", "0.1", "1e30", "12345678901234567890.123456789"]
    .compactMap { Decimal(string: $0) } + [.nan]
}

extension UInt64: Differential.Listed {
  static let samples: [UInt64] = [0, 1, 1 << 63 - 1, 1 << 63, 1 << 63 + 1, .max]
}

extension Date: Differential.Listed {
  static let samples = [0, 1, -1, 0.1, 1e9, .infinity, .nan].map(Date.init(timeIntervalSinceReferenceDate:))
}

extension UUID: Differential.Listed {
  static let samples = ["00", "7F", "80", "FF"].compactMap {
    UUID(uuidString: $0 + "000000-0000-0000-0000-000000000001")
  }
}

extension Bool: Differential.Listed {
  static let samples = [false, true]
}

extension Differential.Rank: Differential.Listed {
  static let samples = allCases
}

extension Differential.Mood: Differential.Listed {
  static let samples = allCases
}

extension Differential.Spot: Differential.Sampled {
  static func sample(_ dice: Differential.Dice) -> Self {
    Self(city: dice.sample(), street: dice.sample(), floor: dice.sample(), rank: dice.sample())
  }
}

extension Optional: Differential.Sampled where Wrapped: Differential.Sampled {
  static func sample(_ dice: Differential.Dice) -> Self { dice.roll(3) == 0 ? nil : .some(dice.sample()) }
}

extension Array: Differential.Sampled where Element: Differential.Sampled {
  static func sample(_ dice: Differential.Dice) -> Self { (0..<dice.roll(4)).map { _ in dice.sample() } }
}
