import Foundation
import SwiftData
import Testing

@Suite struct BackingDataTests {
  @Test func accessorsActAsThePropertiesDo() throws {
    let store = TestStore()
    let context = try store.open(Orchard.Tree.self)
    let (tree, fruit) = (Orchard.Tree("a"), Orchard.Fruit("pear"))
    context.insert(tree)
    try context.save()
    tree.setValue(forKey: \.height, to: 4)
    tree.persistentBackingData.setValue(forKey: \.fruits, to: [fruit])
    #expect(fruit.getValue(forKey: \.tree) === tree)
    #expect(tree.persistentBackingData.getValue(forKey: \.height) == 4)
    #expect(tree.persistentBackingData.persistentModelID == tree.id)
    try context.save()
    let copy = try #require(try store.open(Orchard.Tree.self).all(Orchard.Tree.self).first)
    #expect(copy.height == 4 && copy.fruits.map(\.kind) == ["pear"])
  }

  @Test func aModelIsMadeFromBackingData() {
    func blank<T: PersistentModel>(_ type: T.Type) -> any BackingData<T> { T.createBackingData() }
    let data = blank(Orchard.Tree.self)
    data.setValue(forKey: \.name, to: "made")
    let tree = Orchard.Tree(backingData: data)
    #expect(tree.name == "made" && tree.height == 1 && tree.fruits == [])

    let constant = blank(Orchard.Fruit.self)
    constant.setValue(forKey: \.kind, to: "plum")
    #expect(Orchard.Fruit(backingData: constant).kind == "plum")
  }

  @Test func metadataListsPropertiesAndDefaults() {
    let names = Orchard.Tree.schemaMetadata.map { Mirror(reflecting: $0).descendant("name") as? String }
    #expect(names == ["name", "height", "spot", "notes", "isMarked", "fruits", "SwiftData.Schema.Index"])
    #expect(Mirror(reflecting: Orchard.Tree.schemaMetadata[1]).descendant("defaultValue") as? Int == 1)
  }
}
