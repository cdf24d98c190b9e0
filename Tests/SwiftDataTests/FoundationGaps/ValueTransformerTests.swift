import Foundation
import Testing

@testable import SwiftData

@Suite struct ValueTransformerTests {
  private final class Negating: ValueTransformer {
    override func transformedValue(_ value: Any?) -> Any? { (value as? Int).map { -$0 } }
  }

  private final class Overriding: ValueTransformer {
    let step: Int
    override init() {
      step = 7
      super.init()
    }
  }

  private final class Keyed: ValueTransformer {
    init(key: Int) { super.init() }
  }

  @Test func aRegisteredTransformerIsFoundUntilItIsRemoved() {
    let name = NSValueTransformerName("ValueTransformerTests.registered")
    let transformer = Keyed(key: 1)
    ValueTransformer.setValueTransformer(transformer, forName: name)
    #expect(ValueTransformer(forName: name) === transformer)
    #expect(Keyed.registeredOrNew() === transformer)
    #expect(ValueTransformer.valueTransformerNames().contains(name))
    ValueTransformer.setValueTransformer(nil, forName: name)
    #expect(ValueTransformer(forName: name) == nil)
  }

  @Test func anUnregisteredClassIsInstantiated() {
    let types: [ValueTransformer.Type] = [Negating.self, Overriding.self]
    let transformers = types.map { $0.registeredOrNew() }
    #expect(transformers[0] is Negating)
    #expect((transformers[1] as? Overriding)?.step == 7)
  }

  @Test func theReverseDefaultsToTheForwardTransformation() {
    #expect(Negating().reverseTransformedValue(3) as? Int == -3)
  }

  @Test func archivesRoundTrip() throws {
    let transformer = try #require(ValueTransformer(forName: .secureUnarchiveFromDataTransformerName))
    let data = try #require(transformer.reverseTransformedValue(["a", "b"]) as? Data)
    #expect(transformer.transformedValue(data) as? [String] == ["a", "b"])
    #expect(transformer.transformedValue(Data("not an archive".utf8)) == nil)
    #expect(transformer.reverseTransformedValue(nil) == nil)
  }

  @Test(arguments: [PropertyListSerialization.PropertyListFormat.binary, .xml])
  func aForbiddenClassIsNeverUnarchived(format: PropertyListSerialization.PropertyListFormat) {
    func archive(_ value: Any) -> Data {
      let archiver = NSKeyedArchiver(requiringSecureCoding: true)
      archiver.outputFormat = format
      archiver.encode(value, forKey: NSKeyedArchiveRootObjectKey)
      return archiver.encodedData
    }
    let (date, usual) = (Date(timeIntervalSinceReferenceDate: 1), NSSecureUnarchiveFromDataTransformer())
    #expect(DatesOnly().transformedValue(archive(["a"])) == nil)
    #expect(DatesOnly().transformedValue(archive(date)) as? Date == date)
    #expect(usual.transformedValue(archive(["a": [NSIndexSet(index: 1)]])) == nil)
    #expect(usual.transformedValue(archive(["a": NSMutableArray(array: [date])])) as? [String: [Date]] == ["a": [date]])
  }
}

private final class DatesOnly: NSSecureUnarchiveFromDataTransformer {
  override class var allowedTopLevelClasses: [AnyClass] { [NSDate.self] }
}
