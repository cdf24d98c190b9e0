import Testing
import UIKit

@Suite struct AssetTests {
  private let folder = Folder()

  private func color(_ components: String) -> String { #"{"colors": [{"color": {"components": {\#(components)}}}]}"# }

  @Test(arguments: [
    #""red": "1.000", "green": "0.200", "blue": "0.000""#, #""red": "255", "green": "51", "blue": "0""#,
    #""red": "0xFF", "green": "0x33", "blue": "0x00", "alpha": "1.000""#,
  ])
  func aColourIsReadInEachOfXcodesNotations(components: String) throws {
    try folder.write(color(components), to: "A.xcassets/Group/Brand.colorset/Contents.json")
    #expect(AssetCatalogs(in: [folder.url]).color(named: "Brand") == Paint(base: .rgb(1, 0.2, 0)))
  }

  @Test func aFolderMayBeANamespace() throws {
    try folder.write(#"{"properties": {"provides-namespace": true}}"#, to: "A.xcassets/my theme/Contents.json")
    try folder.write(color(#""white": "0.500""#), to: "A.xcassets/my theme/Ink.colorset/Contents.json")
    try folder.write(#"{"colors": [{"idiom": "universal"}]}"#, to: "A.xcassets/AccentColor.colorset/Contents.json")
    let catalogs = AssetCatalogs(in: [folder.url])
    #expect(catalogs.color(named: "my theme/Ink") == Paint(base: .rgb(0.5, 0.5, 0.5)))
    #expect(catalogs.color(named: "Ink") == nil && catalogs.color(named: "AccentColor") == nil)
  }

  @Test func theSharpestPictureForTheAppearanceIsTaken() throws {
    let contents = """
      {"images": [{"scale": "3x"}, {"filename": "a.png", "scale": "1x"}, {"filename": "b.png", "scale": "2x"},
        {"filename": "c.png", "appearances": [{"appearance": "luminosity", "value": "dark"}]}]}
      """
    try folder.write(contents, to: "A.xcassets/Logo.imageset/Contents.json")
    let pictures = [false, true].map { AssetCatalogs(in: [folder.url]).picture(named: "Logo", isDark: $0) }
    #expect(pictures.map { $0?.url.lastPathComponent } == ["b.png", "c.png"] && pictures.map { $0?.scale } == [2, 1])
  }
}
