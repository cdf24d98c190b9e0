import Foundation
import SwiftData
import Testing

@Suite struct IdentifierTests {
  private let store = TestStore()

  private func recoded(_ identifier: PersistentIdentifier) throws -> PersistentIdentifier {
    try JSONDecoder().decode(PersistentIdentifier.self, from: JSONEncoder().encode(identifier))
  }

  @Test func aTemporaryIdentifierOutlastsTheSave() throws {
    let context = try store.open(Orchard.Shed.self)
    let shed = Orchard.Shed()
    let temporary = try recoded(shed.id)
    #expect(temporary == shed.id && temporary.isTemporary && temporary.storeIdentifier == nil)
    #expect(context.registeredModel(for: temporary) as Orchard.Shed? == nil)
    context.insert(shed)
    #expect(context.model(for: temporary) === shed)
    let set: Set = [shed]
    try context.save()
    #expect(shed.id != temporary && !shed.id.isTemporary && shed.id.entityName == "Shed")
    #expect(context.model(for: temporary) === shed && context.registeredModel(for: temporary) == shed)
    #expect(ModelContext(context.container).model(for: temporary).persistentModelID == shed.id)
    #expect(set.contains(shed))
  }

  @Test func aPermanentIdentifierWorksAfterReopening() throws {
    let context = try store.open(Orchard.Tree.self)
    let tree = Orchard.Tree("a")
    context.insert(tree)
    try context.save()
    let identifier = try recoded(tree.id)
    #expect(identifier.storeIdentifier.flatMap(UUID.init) != nil)

    let later = try store.open(Orchard.Tree.self)
    #expect(later.registeredModel(for: identifier) as Orchard.Tree? == nil)
    let copy = try #require(later.model(for: identifier) as? Orchard.Tree)
    #expect(copy.name == "a" && copy != tree && copy.id == identifier)
    #expect(later.registeredModel(for: identifier) == copy)
    #expect(later.registeredModel(for: identifier) as Orchard.Fruit? == nil)
    #expect(try later.all(Orchard.Tree.self) == [copy])
  }

  @Test func identifiersAreNeverReused() throws {
    var identifiers: [PersistentIdentifier] = []
    for round in 0..<4 {
      let context = try store.open(Orchard.Shed.self)
      let shed = Orchard.Shed()
      context.insert(shed)
      try context.save()
      identifiers.append(shed.id)
      if round.isMultiple(of: 2) { try context.delete(model: Orchard.Shed.self) } else { try context.container.erase() }
    }
    #expect(Set(identifiers).count == 4 && identifiers == identifiers.sorted())
  }

  @Test func anIdentifierWithoutARowGivesAPlaceholder() throws {
    let context = try store.open(Orchard.Tree.self)
    let tree = Orchard.Tree("a", fruits: [Orchard.Fruit("pear")])
    context.insert(tree)
    try context.save()
    let (treeID, fruitID) = (tree.id, tree.fruits[0].id)
    let elsewhere = try TestStore().open(Orchard.Tree.self)
    elsewhere.insert(Orchard.Tree("b"))
    try elsewhere.save()
    #expect(elsewhere.model(for: treeID).modelContext == nil)

    context.delete(tree)
    try context.save()
    let gone = try #require(context.model(for: treeID) as? Orchard.Tree)
    #expect(gone.name == "" && gone.height == 1 && gone.fruits == [] && gone.modelContext == nil && gone.id == treeID)
    #expect((context.model(for: fruitID) as? Orchard.Fruit)?.kind == "")
    #expect(context.model(for: Orchard.Shed().id).modelContext == nil)
    #expect(!context.hasChanges)
  }

  @Test func theCodedFormIsApples() throws {
    let json = """
      {"implementation":{"entityName":"Tree","isTemporary":false,"primaryKey":"p7","storeIdentifier":"S",\
      "uriRepresentation":"x-coredata://S/Tree/p7"}}
      """
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let identifier = try JSONDecoder().decode(PersistentIdentifier.self, from: Data(json.utf8))
    #expect(String(decoding: try encoder.encode(identifier), as: UTF8.self) == json)
    #expect(throws: DecodingError.self) {
      try JSONDecoder().decode(PersistentIdentifier.self, from: Data(json.replacing("p7", with: "7").utf8))
    }
    let custom = try PersistentIdentifier.identifier(for: "S", entityName: "Tree", primaryKey: "p7")
    #expect(try recoded(custom) == custom && custom != identifier)
  }
}
