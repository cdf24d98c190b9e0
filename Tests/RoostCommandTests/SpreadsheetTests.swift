import Foundation
import SwiftData
import Testing

@Suite struct SpreadsheetTests {
  @Model final class Entry {
    var text: String?
    var amount: Decimal = -1.5
    var serial = 0

    init(_ text: String?) { self.text = text }
  }

  @Model final class Reading {
    var share: Float = 0.1
    var dose = Decimal(string: "0.000000000000000012")!

    init() {}
  }

  let bench: Workbench

  init() throws { bench = try Workbench() }

  private func csv(_ store: String, _ model: String) throws -> [String] {
    let output = try bench.roost("export", store, "--model", model, "--format", "csv").output
    #expect(output.utf8.starts(with: [0xEF, 0xBB, 0xBF]))
    return String(output.unicodeScalars.dropFirst()).components(separatedBy: "\r\n").dropLast()
  }

  @Test func eachMemberSubclassAndToOneHasAColumn() throws {
    let store = try bench.library()
    let authors = try csv(store, "Author")
    #expect(authors[0].hasPrefix(#""_key","name","address.town","address.since""#))
    #expect(authors[1].hasPrefix(#"1,"Jane Austen","Chawton",1809-07-07 23:59:59.75"#))
    #expect(authors[2].hasPrefix(#"2,"Mark Twain",,"#))
    #expect(
      try csv(store, "Book") == [
        #""_key","_model","title","pages","author","maps""#, #"1,"Book","Emma",474,1,"#, #"2,"Book","Persuasion",0,1,"#,
        #"3,"Atlas","Rivers",0,2,"[""Mississippi""]""#,
      ])
  }

  @Test func textStaysText() throws {
    let marked = ["=1+1", "+49 30", "-x", "@SUM(A1)", " =1", "\t1", "'a", "007", "1e5", "1/2", "Mar 1", "true", "＝1"]
    let plain = ["", "a, \"b\"\nc", "Room 101", "e\u{301}", "a=b", "March"]
    let context = try Library.open(bench.path("entries"), [Entry.self])
    for text in marked + plain + [nil] { context.insert(Entry(text)) }
    try context.fetch(FetchDescriptor<Entry>())[0].serial = 1_234_567_890_123_456
    try context.save()
    let cells = (marked.map { "'" + $0 } + plain).map { "\"\($0.replacing("\"", with: "\"\""))\"" } + [""]
    let expected = cells.enumerated().map { "\($0 + 1),\($1),-1.5,\($0 == 0 ? "'1234567890123456" : "0")" }
    #expect(Array(try csv(bench.path("entries"), "Entry").dropFirst()) == expected)
  }

  @Test func aNumberHasItsOwnDigits() throws {
    let context = try Library.open(bench.path("readings"), [Reading.self])
    context.insert(Reading())
    try context.save()
    #expect(try csv(bench.path("readings"), "Reading")[1] == "1,0.1,0.000000000000000012")
  }

  @Test func itNeedsOneModelAndAKnownFormat() throws {
    try bench.expectFailure("export", bench.library(), "--format", "csv", status: 2, saying: "--model")
    try bench.expectFailure("export", bench.library(), "--format", "xlsx", status: 2, saying: "jsonl or csv")
  }
}
