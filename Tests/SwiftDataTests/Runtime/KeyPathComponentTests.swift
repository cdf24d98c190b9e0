import Testing

@testable import RoostStore
@testable import SwiftData

private protocol Keyed: AnyObject, Identifiable {}

extension Keyed {
  var key: Int { 1 }
  var id: Int { key }
}

private protocol Named { var name: String { get } }
private protocol Titled { var title: String { get set } }

@Suite struct KeyPathComponentTests {
  fileprivate struct Address {
    var number = 0
    var city = ""
    var format: () -> String = { "" }
  }

  fileprivate class Person: Keyed, Named, Titled {
    let born = 0
    private var storage = ""
    var name: String {
      @storageRestrictions(initializes: storage) init { storage = newValue }
      get { storage }
      set { storage = newValue }
      _modify { yield &storage }
    }
    var title: String {
      get { storage }
      set { storage = newValue }
    }
    init() { name = "" }
  }

  fileprivate final class Author: Person {
    var penName: String { "" }
  }

  fileprivate final class Book: Keyed {
    var author: Author? { nil }
    var editor: Author? { nil }
    var address: Address { Address() }
  }

  private enum Genre: String { case poetry }

  private func only(_ keyPath: AnyKeyPath) throws -> KeyPathComponent {
    let components = try #require(keyPath.components)
    try #require(components.count == 1)
    return components[0]
  }

  private func isRequirement(_ keyPath: AnyKeyPath) throws -> Bool? {
    if case .computed(_, let isRequirement) = try only(keyPath) { isRequirement } else { nil }
  }

  private func inheritedName<R: Person>(_: R.Type) -> AnyKeyPath { \R.name }
  private func requiredName<T: Named>(_: T.Type) -> AnyKeyPath { \T.name }
  private func requiredTitle<T: Titled>(_: T.Type) -> AnyKeyPath { \T.title }
  private func requiredID<T: Identifiable>(_: T.Type) -> AnyKeyPath { \T.id }
  private func keyed<T: Keyed>(_: T.Type) -> (key: AnyKeyPath, id: AnyKeyPath) { (\T.key, \T.id) }
  private func requiredRawValue<T: RawRepresentable>(_: T.Type) -> AnyKeyPath { \T.rawValue }

  @Test func aPropertyIsTheSameFromEveryRoot() throws {
    let name = try only(\Person.name)
    #expect(try only(\Author.name) == name)
    #expect(try only(inheritedName(Author.self)) == name)
    #expect((\Book.author?.name).components == [try only(\Book.author), .optionalChain, name, .optionalWrap])
    #expect((\Book.author!.name).components == [try only(\Book.author), .optionalForce, name])
  }

  @Test func propertiesWithIdenticalGettersDiffer() throws {
    let keyPaths: [AnyKeyPath] = [
      \Author.name, \Author.title, \Author.penName, \Author.born, \Author.key, \Author.id, \Book.author, \Book.editor,
      requiredName(Author.self), requiredTitle(Author.self), requiredID(Author.self),
    ]
    #expect(Set(try keyPaths.map(only)).count == keyPaths.count)
  }

  @Test func storedPropertiesGiveTheirOffsets() throws {
    #expect(try only(\Author.born) == .stored(offset: StoredField.all(of: Person.self)[0].offset))
    let city = try #require(MemoryLayout<Address>.offset(of: \.city))
    #expect((\Book.address.city).components == [try only(\Book.address), .stored(offset: city)])
  }

  @Test func appendedKeyPathsReadAsLiteralOnes() throws {
    let literal = try #require((\Book.address.city.count).components)
    #expect((\Book.address).appending(path: \.city).appending(path: \.count).components == literal)
    let generic = try #require((\Book.author! as AnyKeyPath).appending(path: inheritedName(Author.self)))
    #expect(generic.components == [try only(\Book.author), .optionalForce, try only(\Person.name)])
  }

  @Test func identityHasNoComponents() {
    #expect((\Book.self).components == [])
  }

  @Test func subscriptsAndClosuresAreOther() throws {
    let name = try only(\Person.name)
    #expect((\[Person].[3].name).components == [.other, name])
    #expect((\[Bool: Person].[true]!.name).components == [.other, .optionalForce, name])
    #expect(try only(\Address.format) == .other)
  }

  @Test func requirementsAreToldFromConcreteProperties() throws {
    let requirements: [AnyKeyPath] = [
      requiredName(Author.self), requiredTitle(Author.self), \(any Named).name, requiredID(Book.self),
      requiredRawValue(Genre.self),
    ]
    #expect(try requirements.map(isRequirement) == requirements.map { _ in true })
    let concrete: [AnyKeyPath] = [
      \Person.name, inheritedName(Author.self), \Book.author, \Book.id, keyed(Book.self).key, \Genre.rawValue,
      \String.count,
    ]
    #expect(try concrete.map(isRequirement) == concrete.map { _ in false })
  }

  @Test func protocolExtensionMembersAreTheSameForAllTypes() throws {
    #expect(try only(\Book.key) == only(keyed(Person.self).key))
    #expect(try only(\Book.id) == only(\Person.id))
    // Written generically, `id` names the requirement and not the extension's property.
    #expect(try only(keyed(Book.self).id) == only(requiredID(Person.self)))
    #expect(try only(keyed(Book.self).id) != only(\Book.id))
  }

  @Test func collectionMembersAreTheSameForAllElements() throws {
    #expect(try only(\[Book].count) == only(\[Int].count))
    #expect(try only(\[Book].isEmpty) == only(\[Int].isEmpty))
    #expect(try only(\Set<String>.count) == only(\Set<Int>.count))
    #expect(try only(\Set<String>.isEmpty) == only(\Set<Int>.isEmpty))
    #expect(try only(\[Int].count) != only(\String.count))
  }
}
