import Testing

@testable import RoostStore
@testable import SwiftData

@Suite struct LayoutCheckTests {
  @Model final class Odd {
    let title: String
    // It has the name of the field that Roost would write the title to.
    // swift-format-ignore: AlwaysUseLowerCamelCase
    @Transient var _$stored_title = 0

    init(title: String) { self.title = title }
  }

  @Model final class Badge {
    let number: Int
    let issuer: String = "front desk"

    init(number: Int) { self.number = number }
  }

  @Test func thisToolchainPasses() {
    #expect(LayoutCheck.passes)
  }

  @Test(arguments: 0..<6) func aWrongOffsetIsNoticed(index: Int) {
    let passes = LayoutCheck.passes { type in
      StoredField.all(of: type).enumerated().map {
        StoredField(name: $1.name, offset: $1.offset + ($0 == index ? 8 : 0), type: $1.type)
      }
    }
    #expect(!passes)
  }

  @Test func missingFieldsAreNoticed() {
    #expect(!LayoutCheck.passes { _ in [] })
  }

  @Test func aFieldOfAnotherTypeRefusesTheContainer() {
    let error = #expect(throws: SwiftDataError.self) { try ModelContainer.inMemory(Odd.self) }
    #expect(error.map { SwiftDataError.loadIssueModelContainer ~= $0 } == true)
    #expect(error?.description.contains("toolchain") == true && error?.description.contains("Odd") == true)
  }

  /// The optimiser may take a `let` for unchanging, and Roost loads one through its address.
  @Test func constantsAreLoaded() throws {
    let container = try ModelContainer.inMemory(Badge.self)
    let context = container.quietContext()
    context.insert(Badge(number: 7))
    try context.save()
    #expect(try container.quietContext().all(Badge.self).map { "\($0.number) \($0.issuer)" } == ["7 front desk"])
  }
}
