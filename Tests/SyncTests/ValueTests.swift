#if Sync && SyncServer
  import Foundation
  import SwiftData
  import Testing

  @Suite struct ValueTests {
    struct Values: Codable, Equatable {
      var text: String
      var real: Double
      var when: Date?
    }

    @Model final class Sample {
      var text = "e\u{301}\0\u{1}\"\n NaN"
      var word = "NaN"
      var large = UInt64.max
      var small = Int8.min
      var zero = -0.0
      var nan = Double.nan
      var money = Decimal(string: "12345678901234567890.000000000001")!
      var when = Date(timeIntervalSinceReferenceDate: 0.1 + 0.2)
      var uuid = UUID()
      var url = URL(string: "b", relativeTo: URL(string: "https://example.com/a/"))!
      var empty = Data()
      var missing: String?
      var lookalike = ["$blob": "a", "$": "b"]
      var values = Values(text: "Infinity", real: .infinity, when: .distantPast)
      var list = [Values(text: "\u{212B}", real: 1, when: nil)]
      var long = String(repeating: "é\n", count: 50_000)

      init() {}

      var bytes: [String] {
        [
          "\(Array(text.utf8)) \(word) \(large) \(small) \(zero) \(nan) \(money) \(when.timeIntervalSinceReferenceDate) \(uuid)",
          "\(url.relativeString) \(url.absoluteString) \(empty.count) \(missing ?? "nil") \(lookalike.sorted(by: <)) \(values)",
          "\(list.map { Array($0.text.utf8) })", long,
        ]
      }
    }

    @Test func everyValueArrivesAsItWasSaved() throws {
      let schema = Schema([Sample.self])
      let (account, first, second) = (try TestAccount(schema), try TestDevice(schema), try TestDevice(schema))
      let sample = Sample()
      let expected = sample.bytes
      try first.save { $0.insert(sample) }
      for device in [first, second] { try device.sync(with: account) }
      for container in [first.container, second.container, account.container] {
        #expect(try ModelContext(container).all(Sample.self).map(\.bytes) == [expected])
        #expect(try container.faults() == [])
      }
    }
  }
#endif
