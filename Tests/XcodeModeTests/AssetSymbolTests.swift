import SwiftUI
import Testing

@Suite struct AssetSymbolTests {
  @Test func aCatalogsColourHasTheSymbolThatXcodeWouldMake() {
    #expect(Color.brandOrange.cgColor?.components == [1, 0.5, 0, 1])
  }

  @Test func symbolsAreNamedAsXcodeNamesThem() {
    let symbols: [ColorResource] = [.brand, .darkBlue2, .BG, .bgDark, ._3D, .MyTheme.ink, .red]
    let names = ["BrandColor", "dark-blue 2", "BG", "BGDark", "3d", "my theme/Ink", "red"]
    #expect(symbols == names.map { ColorResource(name: $0, bundle: .main) })
    #expect(ImageResource.default == ImageResource(name: "default", bundle: .main))
  }
}
