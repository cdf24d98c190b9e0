import Foundation
import SwiftData
import Testing

@Suite struct LocalizedStringTests {
  @Test func aStringWithoutATranslationIsItself() {
    #expect(String(localized: "100% of \(3) \("owls")", comment: "A count") == "100% of 3 owls")
  }

  @Test func aTranslationPlacesTheArguments() throws {
    let folder = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).resources")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    let table = #""Owl" = "Hibou"; "%lld%% of %@" = "%2$@ : %1$lld %%";"#
    try Data(table.utf8).write(to: folder.appending(path: "Birds.strings"))
    let bundle = try #require(Bundle(url: folder))
    #expect(String(localized: "Owl", table: "Birds", bundle: bundle) == "Hibou")
    #expect(String(localized: "\(5)% of \("nests")", table: "Birds", bundle: bundle) == "nests : 5 %")
  }
}
